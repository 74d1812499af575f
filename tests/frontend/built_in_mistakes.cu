// What an unknown built-in must not hide.
// clang-format off
#pragma kgen kernel instance(waits_f: float) // error: reaches a block barrier
template <class T> void waits(int i, T *y) { y[i] = __future_halve(y[i]); __syncthreads(); }

#pragma kgen kernel reduce(+: n) instance(packs_f: float)
template <class T> void packs(int i, T *y, int *n) { y[(*n)++] = __future_halve(y[i]); } // error: cannot find the uses of the reduction's 'n'.*not a template

#pragma kgen kernel reduce(+: n)
void counts(int i, float *y, int *n) { __future_t at = (*n)++; y[at] = 1; } // error: cannot find the uses of the reduction's 'n'

#pragma kgen kernel instance(adds_f: float)
template <class T> void adds(int i, T *y, T *sum) // error: cannot find '#pragma omp atomic'
{
#pragma omp atomic
    *sum += __future_halve(y[i]);
}

#pragma kgen kernel
void misspelt(int i, float *y) { y[i] = halve_it_now(y[i]); } // error: undeclared identifier 'halve_it_now'

#pragma kgen kernel
void takes(int i, __future_t *y) {} // error: unknown type name '__future_t'
