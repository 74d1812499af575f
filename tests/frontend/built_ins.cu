// Built-ins that no libclang knows. A compiler gets them from the test.
// clang-format off
#if defined(KGEN_HIP)
#define HALVE __builtin_amdgcn_future_halve
#else
#define HALVE __future_halve
#endif

#pragma kgen symbol
float one = 1;

float twice(float x) { return 2 * x; }
template <class T> T same(T x) { return twice(HALVE(x)); }
auto deduced(float x) { return HALVE(x); }
struct Held { float value = HALVE(2.0F); explicit operator float() const { return value; } };

#pragma kgen kernel // warning: cannot see into '.*future_halve'.*-Wunseen-callee
void direct(int i, float *y) { y[i] = HALVE(y[i]); }

#pragma kgen kernel reduce(+: sum) instance(total_f: float) // warning: cannot see
template <class T> void total(int i, const T *y, T *sum) { *sum += HALVE(y[i]); }

#pragma kgen kernel instance(by_template_f: float) // warning: cannot see
template <class T> void by_template(int i, T *y) { y[i] = same(y[i]) + float(Held()); }

#pragma kgen kernel instance(in_template_f: float) // warning: cannot see
template <class T> void in_template(int i, T *y) { y[i] = twice(HALVE(y[i])) + one; }

#pragma kgen kernel // warning: cannot see
void by_auto(int i, float *y) { const auto half = deduced(y[i]); y[i] = twice(half) + 1; }

#pragma kgen team block(8) instance(whole_f: float) // quiet
template <class T> __global__ void whole(T *y) { y[threadIdx.x] = HALVE(y[threadIdx.x]); }

#pragma kgen kernel instance(atomic_total_f: float) // warning: cannot see
template <class T> void atomic_total(int i, T *sum)
{
#pragma omp atomic
    *sum += HALVE(T(i));
}

#pragma kgen kernel // plan: staged
void untouched(int i, float *y) { y[i] = twice(y[i]); }
