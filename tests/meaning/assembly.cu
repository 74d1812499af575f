/* Assembly that only computes, in kernels that may then get a fast wrapper. NOLINTFILE */
/* clang-format off */
#ifdef KGEN_ON_AMD
#define REGISTER "v"
#define FIELD "v_bfe_u32 %0, %1, 4, 8"
#define SWAP "v_mov_b32 %0, %3\n v_mov_b32 %1, %2"
#define RAISE "v_max_u32 %0, %0, %1"
#else
#define REGISTER "r"
#define FIELD "bfe.u32 %0, %1, 4, 8;"
#define SWAP "mov.b32 %0, %3; mov.b32 %1, %2;"
#define RAISE "{ .reg .pred p; setp.gt.u32 p, %1, %0; @p mov.b32 %0, %1; }"
#endif

static __device__ unsigned field_of(unsigned x) { unsigned y; asm(FIELD : "=" REGISTER(y) : REGISTER(x)); return y; }

#pragma kgen kernel
__device__ void fields(int i, unsigned *y, const unsigned *x) { y[i] = field_of(x[i]); }
#pragma kgen kernel
__device__ void with_index(int i, unsigned *y, const unsigned *x) { y[i] = x[i] + field_of(i); }
#pragma kgen kernel
__device__ void looked_up(int i, unsigned *y, const unsigned *x) { y[i] = x[field_of(x[i])]; }
#pragma kgen kernel
__device__ void neighbours(int i, unsigned *y, const unsigned *x) { y[i] = field_of(x[i - 1]) + field_of(x[i + 1]); }
#pragma kgen kernel
__device__ void raised(int i, unsigned *y, const unsigned *x) { asm volatile(RAISE : "+" REGISTER(y[i]) : REGISTER(x[i])); }
#pragma kgen kernel
__device__ void swapped(int i, unsigned *y, unsigned *x) { asm(SWAP : "=&" REGISTER(y[i]), "=&" REGISTER(x[i]) : REGISTER(y[i]), REGISTER(x[i])); }
#pragma kgen kernel reduce(+: sum)
__device__ void summed(int i, const unsigned *x, unsigned *sum) { *sum += field_of(x[i]); }
#pragma kgen kernel reduce(max: most)
__device__ void greatest(int i, const unsigned *x, unsigned *most) { asm(RAISE : "+" REGISTER(*most) : REGISTER(x[i])); }
