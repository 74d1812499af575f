// Arrays of the element types that both vendors have; see dumps.sh. NOLINTFILE
// clang-format off
#ifdef KGEN_HIP
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#else
#include <cuda_fp16.h>
#endif

// Halves

#pragma kgen kernel
void copied(int i, __half *a, const __half *b) { a[i] = b[i]; }
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void updated(int i, __half *a, const __half *b) { a[i] += -b[i] * b[i]; }
//> certain load a[i]
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void converted(int i, __half *a, const __half *b) { a[i] = __saturatef(__fdividef(tanhf(b[i]), rsqrtf(__expf(__half2float(b[i]))))); }
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void chosen(int i, __half *a, const __half *b) { a[i] = __hgt(b[i], b[i + 1]) ? b[i] : b[i + 1]; }
//> certain store a[i]
//> certain load b[i]
//> certain load b[i + 1]
#pragma kgen kernel
void chosen_operand(int i, __half *a, const __half *b) { a[i] = hexp(b[i]) * (a[i] > b[i] ? b[i - 1] : b[i + 1]); }
//> certain load a[i]
//> certain store a[i]
//> certain load b[i]
//> possible load b[i - 1]
//> possible load b[i + 1]
#pragma kgen kernel
void chosen_object(int i, float *a, const __half *b) { a[i] = float(a[i] > 0 ? b[i] : b[i + 1]); }
//> certain load a[i]
//> certain store a[i]
//> possible load b[i]
//> possible load b[i + 1]
#pragma kgen kernel
void chosen_target(int i, __half *a, const __half *b) { __half spare = 0.f; (__hisnan(b[i]) ? spare : a[i]) = b[i]; }
//> certain load b[i]
//> possible store a[i]
#pragma kgen kernel
void pairs(int i, __half2 *a, const __half2 *b) { a[i] = __hfma2(b[i], h2exp(b[i]), __hadd2(a[i], b[i])); }
//> certain load a[i]
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void one_of_a_pair(int i, __half2 *a, const __half2 *b) { a[i].x = b[i].y; }
//> certain store bytes 0 to 1 of a[i]
//> certain load bytes 2 to 3 of b[i]

// Vectors

#pragma kgen kernel
void made(int i, uchar4 *a, const uchar3 *b) { const uchar3 p = b[i]; a[i] = make_uchar4(p.x, p.y, p.z, 255); }
//> certain store a[i]
//> certain load b[i]
#pragma kgen kernel
void one_channel(int i, uchar4 *a, const int2 *b) { a[i].w = b[i].x; }
//> certain store bytes 3 to 3 of a[i]
//> certain load bytes 0 to 3 of b[i]
#pragma kgen kernel
void cast_to_pairs(int i, uint4 *a, const uint4 *b) { uint4 v = b[i]; __half2 *h = (__half2 *)&v; h[1] = h[0] * h[1]; a[i] = v; }
//> certain store a[i]
//> certain load b[i]

// Structs of them

struct Pairs { __half2 pair[4]; };
#pragma kgen kernel
void packed(int i, Pairs *a, const Pairs *b) { Pairs v = b[i]; v.pair[0] *= v.pair[1]; a[i] = v; }
//> certain store a[i]
//> certain load b[i]
struct Halved { __half2 pair; Halved &operator=(const Halved &from) { pair.x = from.pair.x; return *this; } };
struct Holder { Halved inner; };
#pragma kgen kernel
void own_assignment(int i, Holder *a, const Holder *b) { a[i] = b[i]; }
//> unknown: kgen does not follow 'Halved::operator=', which copies a member
#pragma kgen kernel
void decoded(int i, float *y) { const unsigned short bits = i; __half h; __builtin_memcpy(&h, &bits, 2); y[i] = h; }
//> used as a value: i
