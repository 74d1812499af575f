// Built-ins whose types kgen cannot guess.
// clang-format off
float2 plain(float x) { const float2 both = __future_pair(x); return both; }
#pragma kgen kernel // quiet
void spreads(int i, float2 *y) { y[i] = plain(1); }

#pragma kgen kernel // error: reaches a block barrier
__device__ void waits(int i) { const __future_t count = __syncthreads_count(1); }

#pragma kgen kernel reduce(+: n)
void counts(int i, float *y, int *n) { __future_t at = (*n)++; y[at] = 1; } // error: cannot find the uses of the reduction's 'n'

template <class T> float2 generic(T x) { return __future_pair(x); } // error: undeclared identifier '__future_pair'.*not a template
#pragma kgen kernel
void lost(int i, float2 *y) { y[i] = generic(1.0F); }

#pragma kgen kernel
void misspelt(int i, float *y) { y[i] = halve_it_now(y[i]); } // error: undeclared identifier 'halve_it_now'

#pragma kgen kernel
void takes(int i, __future_t *y) {} // error: unknown type name '__future_t'

#pragma kgen kernel instance(unharmed_f: float) // quiet
template <class T> void unharmed(int i, T *y) { y[i] = __future_halve(y[i]); }

using flag_t = decltype(__future_test(1.0F)); // error: undeclared identifier '__future_test'
