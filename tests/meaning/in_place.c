/* Loops under `#pragma kgen for`. The program prints what it prints without kgen; its sums are
 * exact in any order. NOLINTFILE: it is written in the many ways that people write C. */
#include <kgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SECOND(a, b) b
#define COUNT SECOND(0, n)

enum { N = 1030, ROWS = 37 };

struct grid {
    int nx, ny;
    double *cells;
};

typedef struct {
    double low;
    int at;
} best;

static double scale = 2;
int shift;
static double *weights;
static const double taps[3] = {1, 2, 4};

#pragma kgen symbol
static double offset = 3;

static void *managed(size_t bytes)
{
    void *memory = NULL;
    if (kgen_malloc_managed(&memory, bytes) != KGEN_OK)
        abort();
    return memory;
}

static double *numbers(int count)
{
    double *x = (double *)managed(count * sizeof(double));
    for (int i = 0; i < count; i++)
        x[i] = i * 7 % 23 - 9;
    return x;
}

static void show(const char *name, const double *x, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * (i % 101 + 1);
    printf("%s %.17g\n", name, sum);
}

static double with_offset(double x)
{
    return x + offset;
}

static void halves(double x, double *low, double *high)
{
    *low = x / 2;
    *high = 2 * x;
}

static void steps(int n, int step)
{
    double *x = numbers(N);
#pragma kgen for
    for (int i = n - 1; i >= 3; --i)
        x[i] += i;
#pragma kgen for
    for (size_t i = 2; i <= (size_t)n - 3; i += 3)
        x[i] += (double)i;
#pragma kgen for
    for (long i = n - 8; - 7 < i; i -= step)
        x[i + 7] -= (double)i;
#pragma kgen for collapse(2)
    for (unsigned char j = 200; j != 190; j--)
        for (short i = 1; i < 90; i = i + step)
            x[(j - 191) * 100 + i] *= j;
#pragma kgen for collapse(2)
    for (int j = 0; j < 20; j += step)
        for (int step = 1; step < 3; step++)
            x[3 * j + step] += 1;
    int zero = 0;
#pragma kgen for collapse(2)
    for (int j = 0; j < zero; j++)
        for (int i = 0; i < n / zero; i++)
            x[j * n + i] = 0;
    show("steps", x, N);
    kgen_free(x);
}

static void privates(register int n)
{
    int i, s;
    double t, low, high, stencil[4], *x = numbers(N), *y = numbers(N), *near;
    best pair;
#pragma kgen for
    for (i = 0; i < n - 4; i++) {
        for (s = 0; s < 4; s++)
            stencil[s] = x[i + s];
        if (i % 3 == 0)
            t = stencil[0];
        else
            t = stencil[i % 4];
        if (t < -5)
            continue;
        near = x + i;
        pair.low = near[1];
        y[i] = t + pair.low + n;
    }
#pragma kgen for
    for (i = 0; i < COUNT; i++) {
        halves(y[i], &low, &high);
        switch (i % 3) {
        case 0:
            t = low;
            break;
        default:
            t = high;
        }
        stencil[1] = t;
        x[i] = stencil[1];
    }
    t = 0;
    for (i = 0; i < 3; i++)
        t += x[i];
    show("privates", x, N);
    printf("%g\n", t);
    kgen_free(x);
    kgen_free(y);
}

static void outer_names(const struct grid *grid)
{
    typedef float real;
    enum { WIDE = 2 };
    const int halo = WIDE - 1;
    const double local_taps[] = {8, 16, 32};
    const struct grid copy = *grid;
    static int calls;
    calls++;
#define AT(j, i) ((j)*copy.nx + (i))
#pragma kgen for collapse(2) block(32, 4) name(outer_kernel)
    for (int j = halo; j < grid->ny - halo; j++) {
        for (int i = halo; i < grid->nx - halo; i++) {
            const real part = (real)(taps[i % 3] + local_taps[j % 3]);
            copy.cells[AT(j, i)] +=
                with_offset(scale * weights[i] + part) + shift + calls + __LINE__;
        }
    }
#undef AT
}

static void reductions(int n)
{
    double *x = numbers(ROWS * N), *rows = numbers(ROWS), *columns = numbers(N);
    double sum = 100, most = 1000, least = 1000;
    int all = 1, bins[4] = {1, 2, 3, 4};
#pragma kgen for reduce(+: sum, bins[0:4]) reduce(max: most) reduce(min: least) reduce(&&: all)
    for (int i = 0; i < ROWS * n; i++) {
        sum += x[i];
        bins[i % 4] += x[i] > 0;
        most = fmax(most, x[i]);
        if (x[i] < least)
            least = x[i];
        all = all && x[i] < 20;
    }
#pragma kgen for reduce(+: scale)
    for (int i = n; i < 5; i++)
        scale += x[i];
#pragma kgen for collapse(2) reduce(+: rows[r])
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < n; c++)
            rows[r] += x[r * n + c];
#pragma kgen for collapse(2) reduce(+: columns[c])
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < n; c++)
            columns[c] += x[r * n + c] * rows[r];
    printf("%g %g %g %d %d %d %g\n", sum, most, least, all, bins[0], bins[3], scale);
    show("columns", columns, N);
    kgen_free(x);
    kgen_free(rows);
    kgen_free(columns);
}

static void lanes_and_atomics(int rows, int n, double a[rows][n], double counts[3])
{
    int c;
    const int width = n;
    n = 1; /* The rows keep their length. */
    kgen_stream stream = NULL;
    kgen_status status = KGEN_OK;
    kgen_stream_create(&stream);
#pragma kgen for stream(stream) status(status)
    for (int r = 0; r < rows; r += 2) {
        double sum = 0;
#pragma kgen lanes reduce(+: sum)
        for (c = 0; c < width; c++)
            sum += a[r][c];
#pragma omp atomic
        counts[r % 3] += sum * n;
    }
    kgen_sync(stream);
    kgen_stream_destroy(stream);
    printf("%d %g %g %g\n", (int)status, counts[0], counts[1], counts[2]);
}

static void products(int n, double a[n][n], double c[n][n], double fixed[][2][3])
{
#pragma kgen for collapse(3) reduce(+: c[i][j])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i][j] += a[i][k] * a[k][j];
#pragma kgen for collapse(2) reduce(max: fixed[i][1][2])
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            fixed[i][1][2] = fmax(fixed[i][1][2], c[i][k]);
    show("products", &fixed[0][0][0], 6 * n);
}

struct cloud {
    int count; /* at the address of the whole */
    double *mass, charge[N];
};

struct medium {
    double density;
};

static double weighed(const struct medium *medium, double volume)
{
    return medium != NULL ? medium->density * volume : volume;
}

static void mark(struct cloud *cloud, int i)
{
    cloud->mass[i] += i;
}

static void bounds_in_structs(double *mass)
{
    void *memory = NULL;
    kgen_malloc_managed(&memory, sizeof(struct cloud));
    struct cloud *cloud = (struct cloud *)memory;
    cloud->count = N;
    cloud->mass = mass;
    struct medium water = {2}, air = {0.5};
#pragma kgen for
    for (int i = 0; i < cloud->count; i++) {
        const struct medium *medium = i % 3 ? &water : &air;
        cloud->mass[i] = medium->density + weighed(&water, i);
    }
#pragma kgen for
    for (int i = 0; i < cloud->count; i++)
        mark(cloud, i);
#pragma kgen for
    for (int i = 0; i < cloud->count; i++)
        cloud->charge[(int)mass[i] * 0 + i] = mass[i];
    show("cloud", cloud->charge, N);
    kgen_free(cloud);
}

int main(void)
{
    steps(N, 5);
    privates(N);
    struct grid grid = {N, ROWS, numbers(ROWS * N)};
    weights = numbers(N);
    for (shift = 0; shift < 2; shift++, scale++, offset++)
        outer_names(&grid);
    show("outer", grid.cells, ROWS * N);
    reductions(N);
    lanes_and_atomics(ROWS, N, (double(*)[N])grid.cells, weights);
    products(ROWS, (double(*)[ROWS])grid.cells, (double(*)[ROWS])(grid.cells + 2 * N),
             (double(*)[2][3])weights);
    bounds_in_structs(weights);
    kgen_free(grid.cells);
    kgen_free(weights);
    return 0;
}
