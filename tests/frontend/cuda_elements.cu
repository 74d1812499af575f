// Arrays of the element types that only CUDA has; see dumps.sh. NOLINTFILE
// clang-format off
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>

// bfloat16

#pragma kgen kernel
void brain(int i, __nv_bfloat16 *a, const __nv_bfloat16 *b) { a[i] -= __hmax(hexp(b[i]), b[i]); }
//> certain load a[i]
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void brain_pairs(int i, __nv_bfloat162 *a, const __nv_bfloat162 *b) { const float2 v = __bfloat1622float2(b[i]); a[i] = __floats2bfloat162_rn(v.y, v.x); }
//> certain store a[i]
//> certain load b[i]

// fp8

#pragma kgen kernel
void quantised(int i, __nv_fp8_e4m3 *a, const __nv_bfloat16 *b) { a[i] = __nv_fp8_e4m3(b[i]); }
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void raw_bits(int i, __nv_fp8_e4m3 *a, const __nv_fp8_e5m2 *b) { a[i].__x = __nv_cvt_float_to_fp8(float(b[i]), __NV_SATFINITE, __NV_E4M3); }
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void fours(int i, __nv_fp8x4_e4m3 *a, const __nv_fp8x2_e5m2 *b) { const float2 v = float2(b[i]); a[i] = __nv_fp8x4_e4m3(make_float4(v.x, v.y, 0, 0)); }
//> certain store a[i]
//> certain load b[i]

// Complex numbers

#pragma kgen kernel
void product(int i, cuFloatComplex *a, const cuFloatComplex *b) { a[i] = cuCmulf(a[i], b[i]); }
//> certain load a[i]
//> certain store a[i]
//> certain load b[i]
