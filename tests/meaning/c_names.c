/* Ordinary C, which must also compile without a warning. NOLINTFILE */
#include <math.h>
#include <stdlib.h>

#include "c_names.h"

#ifdef KGEN_CUDA
#include <cuda_fp16.h>
#endif

enum axis { X, Y, Z };
#define QUOTING(value) ((value) + sizeof #value)

#pragma kgen kernel
void grow(int i, int n, const float *x, double *y, float log)
{
    for (enum axis axis = 0; axis <= Z; axis++)
        if (n < axis)
            y[i] += axis - 1;
    y[i] += QUOTING(exp(x[i]) + growth(x[i])) + x[abs(log)];
}

float call_member(struct methods methods, float x)
{
    return methods.exp(x);
}
