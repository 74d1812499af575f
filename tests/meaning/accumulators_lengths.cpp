// The N of p[0:N]. NOLINTFILE: these are wrong on purpose.
// clang-format off
#include <cuda_fp16.h>

#pragma kgen kernel reduce(+: p[0:n]) // error: the argument of 'reduce' is not an integer constant
void variable(int i, int n, int *p) {}
#pragma kgen kernel reduce(+: p[0:2 - 2]) // error: is 0; it must be from 1
void empty(int i, int *p) {}
#pragma kgen kernel reduce(+: p[0:4096], n) // error: take 16388 bytes
void large(int i, int *p, int *n) {}
#pragma kgen kernel reduce(+: p[0:4097]) // error: take 16388 bytes
void halves_count_as_floats(int i, __half *p) {}
#pragma kgen kernel reduce(+: p[0:2])
void reference(int i, int &p) {} // error: must be a pointer or an array
#pragma kgen kernel reduce(&: p)
void bits_of_a_half(int i, __half *p) {} // error: this operator cannot reduce 'p'
