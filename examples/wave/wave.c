/*
 * A wave passes through a double slit. The program solves the damped wave equation
 *
 *     u_tt + 2 damping u_t = u_xx + u_yy
 *
 * with leapfrog steps, prints the energy as it goes, and draws the last step. Lengths are in cells.
 * It is plain C99: `cc wave.c -lm` builds it too. kgen adds only the pragmas and the allocator.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(KGEN_CUDA) || defined(KGEN_HIP) || defined(KGEN_CPU)
#include <kgen.h>
/* The loops on the device and the host's code use managed memory through the same pointers. */
static void *allocate(size_t bytes)
{
    void *memory;
    return kgen_malloc_managed(&memory, bytes) == KGEN_OK ? memory : NULL;
}
#define release kgen_free
#else
#define allocate malloc
#define release free
#endif

static const double pi = 3.14159265358979323846;
static const double dt = 0.5; /* the steps are stable up to 1 / sqrt(2) */

/* The scene scales with the grid: ny rows are 20 wavelengths. */
static double wavelength(int ny)
{
    return ny / 20.0;
}

/* The wall runs from top to bottom. Its slits are 0.8 wavelengths wide and 4 apart. */
static int in_wall(int ny, int j, int i)
{
    const double x = i / wavelength(ny), y = (j - (ny - 1) / 2.0) / wavelength(ny);
    return fabs(x - 7) < 0.21 && fabs(fabs(y) - 2) > 0.4;
}

/* Damping rises gently towards the edges, because a sudden rise would reflect the wave.
 * The wall is a sudden rise, so it reflects. */
static void set_up(int ny, int nx, double damping[ny][nx], double now[ny][nx], double old[ny][nx])
{
    const double layer = 2.5 * wavelength(ny);
#pragma kgen for collapse(2)
    for (int j = 0; j < ny; j++)
        for (int i = 0; i < nx; i++) {
            const double to_edge = fmin(fmin(i, nx - 1 - i), fmin(j, ny - 1 - j));
            const double depth = fmax(0, 1 - to_edge / layer);
            damping[j][i] = in_wall(ny, j, i) ? 1e30 : 8 / layer * depth * depth;
            now[j][i] = old[j][i] = 0;
        }
}

/* The next field replaces the old one, of which each cell needs only its own value. */
static void advance(int ny, int nx, double damping[ny][nx], double now[ny][nx], double old[ny][nx])
{
#pragma kgen for collapse(2)
    for (int j = 1; j < ny - 1; j++)
        for (int i = 1; i < nx - 1; i++) {
            const double laplacian =
                now[j - 1][i] + now[j + 1][i] + now[j][i - 1] + now[j][i + 1] - 4 * now[j][i];
            const double loss = damping[j][i] * dt;
            old[j][i] = (2 * now[j][i] - (1 - loss) * old[j][i] + dt * dt * laplacian) / (1 + loss);
        }
}

/* A line source to the left of the wall swells and fades, to make a pulse of plane waves. */
static void drive(int ny, int nx, double u[ny][nx], double periods, double duration)
{
    const int source = (int)(3 * wavelength(ny));
    const double envelope = sin(pi * periods / duration);
    const double force = 4 * pi / wavelength(ny) * envelope * sin(2 * pi * periods);
#pragma kgen for
    for (int j = 1; j < ny - 1; j++)
        u[j][source] += dt * dt * force;
}

/* Leapfrog steps conserve this form of the energy: only the source and the damping change it. */
static double energy(int ny, int nx, double now[ny][nx], double old[ny][nx])
{
    double sum = 0;
#pragma kgen for collapse(2) reduce(+: sum)
    for (int j = 0; j < ny - 1; j++)
        for (int i = 0; i < nx - 1; i++) {
            const double speed = (now[j][i] - old[j][i]) / dt;
            const double across = (now[j][i + 1] - now[j][i]) * (old[j][i + 1] - old[j][i]);
            const double down = (now[j + 1][i] - now[j][i]) * (old[j + 1][i] - old[j][i]);
            sum += (speed * speed + across + down) / 2;
        }
    return sum;
}

/* Crests are orange, troughs blue and the wall white. tanh keeps the weak waves visible. */
static int write_picture(const char *path, int ny, int nx, double u[ny][nx])
{
    static const double crest[] = {255, 150, 40}, trough[] = {40, 140, 255};
    FILE *file = fopen(path, "wb");
    if (!file)
        return 0;
    fprintf(file, "P6\n%d %d\n255\n", nx, ny);
    for (int j = 0; j < ny; j++)
        for (int i = 0; i < nx; i++) {
            const double *colour = u[j][i] > 0 ? crest : trough;
            const double brightness = tanh(3 * fabs(u[j][i]));
            for (int channel = 0; channel < 3; channel++)
                fputc(in_wall(ny, j, i) ? 255 : (int)lround(brightness * colour[channel]), file);
        }
    const int failed = ferror(file);
    return fclose(file) == 0 && !failed;
}

int main(int argc, char **argv)
{
    const long rows = argc > 1 ? strtol(argv[1], NULL, 10) : 400;
    const char *picture = argc > 2 ? argv[2] : "wave.ppm";
    if (argc > 3 || rows < 100 || rows > 20000) {
        fprintf(stderr, "usage: wave [ROWS [PICTURE.ppm]], with 100 to 20000 rows\n");
        return EXIT_FAILURE;
    }
    const int ny = (int)rows, nx = ny * 3 / 2;
    double(*grids)[ny][nx] = allocate(3 * sizeof *grids);
    if (!grids) {
        fprintf(stderr, "wave: cannot allocate %d x %d cells\n", nx, ny);
        return EXIT_FAILURE;
    }
    double(*damping)[nx] = grids[0], (*now)[nx] = grids[1], (*old)[nx] = grids[2];
    set_up(ny, nx, damping, now, old);

    const int steps = 3 * ny;   /* 30 periods, in which the front crosses the grid */
    const double duration = 26; /* of the pulse, in periods */
    for (int step = 1; step <= steps; step++) {
        advance(ny, nx, damping, now, old);
        double(*next)[nx] = old;
        old = now;
        now = next;
        const double periods = step * dt / wavelength(ny);
        if (periods < duration)
            drive(ny, nx, now, periods, duration);
        if (step % (steps / 10) == 0)
            printf("step %5d: energy %.6g\n", step, energy(ny, nx, now, old));
    }

    const int written = write_picture(picture, ny, nx, now);
    if (!written)
        perror(picture);
    release(grids);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
