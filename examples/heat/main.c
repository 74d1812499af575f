/* Heat spreading in a cube, on any number of MPI ranks with one device each.
 *
 * The start is a sum of standing waves. Each step shrinks each wave by a known factor, so the
 * program can check every cell. The checksum is the same for any number of ranks. */
#include "picture.h"
#include "solver.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 4096, REPORTS = 10, WAVES = 3 };

static const double pi = 3.14159265358979323846;

/* Half-periods along z, y and x, and the height. */
static const struct {
    int periods[3];
    double height;
} waves[WAVES] = {{{1, 1, 1}, 1.0}, {{1, 3, 2}, 0.4}, {{2, 2, 5}, 0.2}};

static double *allocate(size_t count)
{
    double *values = calloc(count, sizeof *values);
    if (!values)
        fail("out of memory");
    return values;
}

/* The stored box after `steps` steps: exact on the owned cells, and zero around them. */
static double *exact_field(const Solver *solver, int n, int steps)
{
    const Box owned = solver->owned;
    double *field = allocate(box_cells(solver->stored));
    for (int wave = 0; wave < WAVES; wave++) {
        static double sine[3][MOST_CELLS + 1];
        double factor = 0.25;
        for (int axis = 0; axis < 3; axis++) {
            const double angle = pi * waves[wave].periods[axis] / (n + 1);
            factor += cos(angle) / 4;
            for (int index = 1; index <= n; index++)
                sine[axis][index] = sin(angle * index);
        }
        const double height = waves[wave].height * pow(factor, steps);
        for (int k = owned.begin[0]; k < owned.end[0]; k++)
            for (int j = owned.begin[1]; j < owned.end[1]; j++)
                for (int i = owned.begin[2]; i < owned.end[2]; i++)
                    field[box_offset(solver->stored, k, j, i)] +=
                        height * sine[0][k] * sine[1][j] * sine[2][i];
    }
    return field;
}

typedef struct {
    double error;
    uint64_t checksum;
    double *slice; /* n by n, a third of the way along z */
} Summary;

/* Of the whole cube, on every rank. */
static Summary summarize(const Solver *solver, int n, int steps)
{
    const Box owned = solver->owned, cube = {{1, 1, 1}, {n + 1, n + 1, n + 1}};
    Summary summary = {.slice = allocate((size_t)n * (size_t)n)};
    double *field = allocate(box_cells(solver->stored)), *exact = exact_field(solver, n, steps);
    solver_download(solver, field);
    for (int k = owned.begin[0]; k < owned.end[0]; k++) {
        for (int j = owned.begin[1]; j < owned.end[1]; j++) {
            for (int i = owned.begin[2]; i < owned.end[2]; i++) {
                const long at = box_offset(solver->stored, k, j, i);
                const double error = fabs(field[at] - exact[at]);
                uint64_t bits = 0;
                memcpy(&bits, &field[at], sizeof bits);
                summary.checksum += bits * (2 * (uint64_t)box_offset(cube, k, j, i) + 1);
                summary.error = isnan(error) ? HUGE_VAL : fmax(summary.error, error);
                if (k == 1 + n / 3)
                    summary.slice[box_offset(cube, 1, j, i)] = field[at];
            }
        }
    }
    free(field);
    free(exact);
    MPI_Allreduce(MPI_IN_PLACE, &summary.error, 1, MPI_DOUBLE, MPI_MAX, solver->ranks);
    MPI_Allreduce(MPI_IN_PLACE, &summary.checksum, 1, MPI_UINT64_T, MPI_SUM, solver->ranks);
    MPI_Allreduce(MPI_IN_PLACE, summary.slice, n * n, MPI_DOUBLE, MPI_SUM, solver->ranks);
    return summary;
}

static void run(Solver *solver, int n, int steps, bool prints_progress)
{
    double *start = exact_field(solver, n, 0);
    solver_upload(solver, start);
    free(start);

    const int interval = (steps + REPORTS - 1) / REPORTS;
    const double began = MPI_Wtime();
    for (int step = 1; step <= steps; step++) {
        solver_step(solver);
        if (step % interval != 0 && step != steps)
            continue;
        const double residual = solver_residual(solver);
        if (prints_progress) {
            printf("step %d of %d: residual %.6e, %.0f million cells a second\n", step, steps,
                   residual, 1e-6 * n * n * n * step / (MPI_Wtime() - began));
            fflush(stdout);
        }
    }
}

static int number(const char *text, long most)
{
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    if (*end || value < 1 || value > most)
        fail("usage: heat [CELLS (1 to 4096) [STEPS [PICTURE.ppm]]]");
    return (int)value;
}

int main(int argc, char **argv)
{
    int rank = 0, threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int n = argc > 1 ? number(argv[1], MOST_CELLS) : 128;
    const int steps = argc > 2 ? number(argv[2], 1000000000) : 500;
    const char *picture = argc > 3 ? argv[3] : "heat.ppm";

    Solver solver = solver_create(n);
    run(&solver, n, steps, rank == 0);
    const Summary summary = summarize(&solver, n, steps);
    solver_destroy(&solver);

    if (rank == 0) {
        printf("largest error %.1e\nchecksum %016" PRIx64 "\n", summary.error, summary.checksum);
        if (summary.error > 1e-10)
            fail("the field differs from the exact solution");
        if (!write_picture(picture, summary.slice, n))
            fail(strerror(errno));
        printf("wrote %s\n", picture);
    }
    free(summary.slice);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
