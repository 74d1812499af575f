/* Every kind of launcher and parameter that --fortran describes, under names that Fortran lacks. */
#include <kgen.h>

#pragma kgen symbol
__device__ int offsets[2];

#pragma kgen kernel
void scalars(int i, bool b, signed char c, short s, unsigned u, long l, size_t z, float f, double d,
             kgen_status status, double *out)
{
    const double values[] = {double(b), double(c), double(s), double(u),     double(l),
                             double(z), f,         d,         double(status)};
    out[i] = values[i];
}

#pragma kgen kernel index(row, column) reduce(+: sum)
void names(int row, int column, int n, int N, int _hidden, int stream, int c_int, int Kgen_Range,
           int names_launch, long &sum)
{
    sum += (row * 10 + column) * (n + N + _hidden + stream + c_int + Kgen_Range + names_launch);
}

#pragma kgen team block(4)
void add_offset(int grid, int *out)
{
    out[blockIdx.x * blockDim.x + threadIdx.x] = grid + offsets[blockIdx.x];
}

/* These have no Fortran interface, and must not spoil the module. */
#pragma kgen kernel
void by_value(int i, kgen_dim3 size, long *out)
{
    out[i] = size.x;
}

#pragma kgen kernel
void _private(int i, int *out)
{
    out[i] = i;
}

#pragma kgen kernel
void a_name_that_is_too_long_for_fortran_once_the_suffix_is_added(int i, int *out)
{
    out[i] = i;
}

#pragma kgen kernel
void SCALARS(int i, int *out)
{
    out[i] = i;
}
