/* plate.c: heat spreads into a square plate from its hot top edge. */
#include <kgen.h>
#include <stdio.h>
#include <stdlib.h>

static float *new_plate(int n)
{
    void *memory = NULL;
    if (kgen_malloc_managed(&memory, sizeof(float) * n * n) != KGEN_OK) {
        fprintf(stderr, "%s\n", kgen_last_error());
        exit(EXIT_FAILURE);
    }
    float *t = (float *)memory;
#pragma kgen for collapse(2)
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            t[j * n + i] = j == 0 ? 100 : 20;
    return t;
}

static void relax(int n, const float *in, float *out)
{
#pragma kgen for collapse(2)
    for (int j = 1; j < n - 1; j++)
        for (int i = 1; i < n - 1; i++) {
            const int at = j * n + i;
            out[at] = (in[at - n] + in[at + n] + in[at - 1] + in[at + 1]) / 4;
        }
}

static double mean(int n, const float *t)
{
    double sum = 0;
#pragma kgen for reduce(+: sum)
    for (int at = 0; at < n * n; at++)
        sum += t[at];
    return sum / n / n;
}

int main(int argc, char **argv)
{
    const long size = argc > 1 ? strtol(argv[1], NULL, 10) : 512;
    if (size < 3 || size > 40000) {
        fprintf(stderr, "usage: plate [SIZE], from 3 to 40000\n");
        return EXIT_FAILURE;
    }
    const int n = (int)size;
    float *a = new_plate(n), *b = new_plate(n);
    for (int step = 0; step < 100; step++) {
        relax(n, a, b);
        relax(n, b, a);
    }
    printf("mean temperature %.4f\n", mean(n, a));
    kgen_free(a);
    kgen_free(b);
    return EXIT_SUCCESS;
}
