/* Ordinary C around kernels. The program prints what it prints without kgen.
 * NOLINTFILE: it is written in the many ways that people write C. */
#include "plain_c.h"

#include <kgen.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#if defined(KGEN_CPU) || defined(KGEN_CUDA) || defined(KGEN_HIP)
#include "plain_c.kgen.h"
#define RUN(f, rows, columns, ...)                                                                 \
    (void)(f##_launch(NULL, kgen_upto(rows), kgen_upto(columns), __VA_ARGS__) || kgen_sync(NULL))
#else
#define RUN(f, rows, columns, ...)                                                                 \
    for (int j = 0; j < (rows); j++)                                                               \
        for (int i = 0; i < (columns); i++)                                                        \
    f(j, i, __VA_ARGS__)
#endif

#define ARRAY(name, rows, columns) name[rows + 0][columns + 0]
enum { N = 8 };

int steps;
#pragma kgen symbol
int steps = 5;
#pragma kgen symbol
static double table[] = {[2] = 4, [0] = 1}, y1 = 3;

static const double gamma = 1.5;
const int lengths[2] = {3, 5};

typedef struct {
    float x, y, z;
} float3;

double max(double a, double b)
{
    return a > b ? a + 0.25 : b;
}

double twice(double this)
{
    return 2 * this;
}

#pragma kgen kernel index(j, i)
void mix(int j, int i, int n, int m, double ARRAY(old, n, m), double new[restrict n][m],
         const double x[static n], struct particle *class)
{
    const float3 point = {1, 2, 3};
    double small[2][3] = {{1, 2, 3}, {4, 5, 6}};
    new[j][i] = max(old[j][i], x[j]) * gamma + corner(n, m, old) + corner(2, 3, small) +
                class[j].class + steps + table[j % 3] + y1 + point.z + twice(lengths[1]) +
                sizeof(old[j]) / sizeof **old;
}

#pragma kgen kernel index(j, i)
void planes(int j, int i, int m, double *flat, double fixed[restrict N][N])
{
    double(*cube)[2][m] = (double(*)[2][m])flat, (*rows)[m] = cube[j / 2];
    rows += j % 2;
    (*rows)[i] += fixed[j][i] + (rows - cube[0]) + (rows < 1 + cube[0]) + (rows != NULL);
}

void report(int n, int m, double a[n][m])
{
    double sums[n];
    atomic_int threads = 0;
#pragma omp parallel num_threads(2)
    threads += omp_get_thread_num() + 1;
    memset(sums, 0, sizeof sums);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++)
            sums[j] += a[j][i] * (i + 1);
    printf("%g %g %d %s\n", sums[0], sums[n - 1], threads, _Generic(n, int : "int", default : ""));
}

static void *filled(size_t bytes)
{
    void *memory = NULL;
    kgen_malloc_managed(&memory, bytes);
    for (size_t n = 0; n < bytes / sizeof(double); n++)
        ((double *)memory)[n] = n % 11;
    return memory;
}

int main(void)
{
    const int n = 6, m = 7;
    double(*a)[m] = filled(sizeof *a * n), (*b)[m] = filled(sizeof *b * n);
    double *x = filled(sizeof(double[N][N]));
    struct particle *particles = filled(n * sizeof *particles);
    for (int j = 0; j < n; j++)
        particles[j] = (struct particle){.mass = 1, .class = j};
    for (; steps < 7; steps++, table[1]++, y1++)
        RUN(mix, n, m, n, m, a, b, x, particles);
    RUN(planes, n, m, m, &b[0][0], (double(*)[N])x);
    report(n, m, b);
    printf("%g %g %d %g\n", max(2, 1), twice(gamma), lengths[0], corner(n, m, a));
    free(new_integers(1));
    return kgen_free(a) || kgen_free(b) || kgen_free(x) || kgen_free(particles);
}
