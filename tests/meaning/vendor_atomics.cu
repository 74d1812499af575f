// NOLINTFILE: atomics that nvcc lacks, and so every backend refuses.
// clang-format off
struct Cell { int a, b; };
__device__ float atomicXor(float *to, float value) { return atomicExch(to, value); }
template <class T> __device__ void lift(T *to) { atomicMax(to, T(1)); } // error: no atomicMax for 'float'

#pragma kgen team
void atomics(double *d, float *f, long *l, unsigned long *ul, unsigned long long *ull, int *n, volatile int *v,
             short *s, Cell *c)
{
    atomicMax(d, 1.0); // error: CUDA has no atomicMax for 'double'.*use kgen_atomic_max
    atomicMin_block(d, 1.0); // error: no atomicMin_block for 'double'.*use kgen_atomic_min
    atomicAdd(l, 1); // error: no atomicAdd for 'long'.*use kgen_atomic_add
    atomicOr(ul, 1); // error: no atomicOr for 'unsigned long'.*use kgen_atomic_or
    atomicSub(ull, 1); // error: no atomicSub for 'unsigned long long'.*negated
    atomicSub(f, 1); // error: no atomicSub for 'float'
    atomicExch(d, 1); // error: no atomicExch for 'double'.*kgen_atomic_exchange
    atomicCAS(f, 0, 1); // error: no atomicCAS for 'float'.*kgen_atomic_compare_exchange
    atomicInc(n, 1); // error: no atomicInc for 'int'.*unsigned
    atomicOr(v, 1); // error: no atomicOr for 'volatile int'.*kgen_atomic_or
    atomicAdd(s, 1); // error: no atomicAdd for 'short'.*omp atomic
    atomicExch(c, c[1]); // error: no atomicExch for 'Cell'.*member by member
    lift(f), lift(n), lift(ull);
    atomicAdd(d, 1), atomicExch(f, 1), atomicCAS(ull, 0, 1), atomicMax_system((long long *)ull, 1); // quiet
    atomicXor(f, 1.0f); // quiet
}
