// Half types take the fast path. NOLINTFILE
// clang-format off
#ifdef KGEN_HIP
#include <hip/hip_fp16.h>
using Other = __half;
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
using Other = __nv_bfloat16;
#endif

#pragma kgen kernel // plan: staged, 8 elements
void triad(long i, __half *a, const __half *b, const __half *c, __half s) { a[i] = b[i] + s * c[i]; }
#pragma kgen kernel // plan: staged, 8 elements
void other_triad(long i, Other *a, const Other *b, const Other *c, Other s) { a[i] = b[i] + s * c[i]; }
#pragma kgen kernel // plan: staged, 4 elements
void converted(long i, half *y, const float *x) { y[i] += __float2half(x[i]); }
#pragma kgen kernel // plan: conditional +conditional_kgen_staged_narrow: .*y\[i\] is accessed only under a condition
void conditional(long i, half *y, const half *x) { if (__half2float(x[i]) > 0) y[i] = x[i]; }
