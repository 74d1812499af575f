// The host's file has its own copy of each of these, which the kernel must not get. NOLINTFILE
#ifndef ATOMICS_HELPERS_HPP
#define ATOMICS_HELPERS_HPP

#include "atomics_helpers.h"

KGEN_FUNCTION inline int *count_down(int *sum, int times);

KGEN_FUNCTION inline int *count_down(int *sum, int times)
{
#ifdef _OPENMP
#pragma omp atomic
#endif
    *sum = *sum + weight;
    return times > 1 ? count_down(sum, times - 1) : sum;
}

template <class T> KGEN_FUNCTION T take_ticket(T &counter)
{
    T ticket;
    _Pragma("omp atomic capture") ticket = counter++;
    return ticket;
}

template <class T> struct Tally {
    T *sums;
    KGEN_FUNCTION void add(int cell) const;
    KGEN_FUNCTION void operator()() const
    {
        add(1);
        take_ticket(sums[2]);
        count_down(sums + 3, 1);
    }
};

template <class T> KGEN_FUNCTION void Tally<T>::add(int cell) const
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#pragma omp atomic
    sums[cell] -= -weight;
#else
    deposit(sums, cell);
#endif
}

#endif
