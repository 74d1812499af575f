/* The same work as loops in place; bodies.kgen.h declares it as kernels. */
#ifndef KGEN_BENCH_BODIES_H
#define KGEN_BENCH_BODIES_H

#ifdef __cplusplus
extern "C" {
#endif

void saxpy_in_place(void *stream, int n, float a, const float *x, float *y);
void smooth_in_place(void *stream, int rows, int width, const float *in, float *out);
void heat_in_place(void *stream, int n, const double *in, double *out);
void row_sums_in_place(void *stream, int rows, int width, const float *a, float *y);

#ifdef __cplusplus
}
#endif

#endif
