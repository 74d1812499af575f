// What an unknown built-in must not hide.
// clang-format off
struct Fence { __device__ void operator()() const { __syncthreads(); } };
#pragma kgen kernel instance(waits_f: float) // error: reaches a block barrier
template <class T> void waits(int i, T *y) { y[i] = __future_halve(y[i]); Fence()(); }

#pragma kgen kernel instance(innocent_f: float) // quiet
template <class T> void innocent(int i, T *y) { y[i] = __future_halve(y[i]) + __future_load(y) + __future_count(); }

template <class T> void put(T *y, int *n, T x) { y[(*n)++] = __future_halve(x); } // error: running value of the reduction's 'n'
#pragma kgen kernel reduce(+: n)
void packs(int i, float *y, int *n) { put(y, n, 1.0F); }
