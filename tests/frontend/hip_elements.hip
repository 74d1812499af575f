// Arrays of the element types that only HIP has; see dumps.sh. NOLINTFILE
// clang-format off
#include <hip/hip_runtime.h>
#include <hip/hip_bfloat16.h>

// Operators and built-in functions

#pragma kgen kernel
void brain(int i, hip_bfloat16 *a, const hip_bfloat16 *b) { a[i] += hip_bfloat16(2.f) * hip_bfloat16(tanhf(float(b[i]))); }
//> certain load a[i]
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void vectors(int i, float4 *a, const float4 *b) { a[i] += b[i] * 2.f; }
//> certain load a[i]
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void built_in(int i, float *a, const float *b) { a[i] = __builtin_amdgcn_rcpf(__builtin_amdgcn_rsqf(b[i])); }
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void read_only_load(int i, float *a, const float *b) { a[i] = __ldg(b + i); }
//> certain store a[i]
//> certain load b[i]
//> used as a value: i
//> used as a value: b
