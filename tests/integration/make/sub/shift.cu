/* A CUDA input that CPPFLAGS can change. */
#ifndef SHIFT
#define SHIFT 1
#endif

#pragma kgen kernel
void shift(int i, int *x)
{
    x[i] += SHIFT;
}
