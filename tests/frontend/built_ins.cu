// Built-ins that no libclang knows. A compiler gets them from the test.
// clang-format off
#if defined(KGEN_HIP)
#define HALVE __builtin_amdgcn_future_halve
#else
#define HALVE __future_halve
#endif

float twice(float x) { return 2 * x; }
float halved(float x) { return HALVE(x); }
template <class T> T same(T x) { return twice(HALVE(x)); }
auto deduced(float x) { return HALVE(x); }

#pragma kgen kernel // warning: a built-in that libclang does not know .*future_halve.*-Wunseen-callee
void direct(int i, float *y) { y[i] = HALVE(y[i]); }

#pragma kgen kernel reduce(+: sum) instance(total_f: float) // warning: does not know
template <class T> void total(int i, const T *y, T *sum) { *sum += halved(y[i]); }

#pragma kgen kernel instance(by_template_f: float) // warning: does not know
template <class T> void by_template(int i, T *y) { y[i] = same(y[i]) + 1; }

#pragma kgen kernel instance(in_template_f: float) // warning: does not know
template <class T> void in_template(int i, T *y) { y[i] = twice(HALVE(y[i])) + 1; }

#pragma kgen kernel // warning: does not know
void by_auto(int i, float *y) { const auto half = deduced(y[i]); y[i] = twice(half) + 1; }

#pragma kgen team block(8) instance(whole_f: float) // quiet
template <class T> __global__ void whole(T *y) { y[threadIdx.x] = HALVE(y[threadIdx.x]); }

#pragma kgen kernel // plan: staged
void untouched(int i, float *y) { y[i] = twice(y[i]); }
