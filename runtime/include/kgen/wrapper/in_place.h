/* What the kernel of a `#pragma kgen for` needs beyond an ordinary one: reductions that include the
 * variable's earlier value, and tests of whether that value allows a parallel reduction. */
#ifndef KGEN_WRAPPER_IN_PLACE_H
#define KGEN_WRAPPER_IN_PLACE_H

#include <kgen/wrapper/totals.h>

namespace kgen
{

/* Results that keep their earlier value: each total is combined into what is there. */
template <class... Operations> struct results_onto : results<Operations...> {
    using base = results<Operations...>;
    using totals = typename base::totals;

    template <class... Pointers>
    __device__ __forceinline__ explicit results_onto(Pointers... pointers) : base(pointers...)
    {
    }

    __device__ __forceinline__ void store(const totals &from) const
    {
        totals all;
        base::load(all);
        all.merge(from);
        base::store(all);
    }

    /* An earlier piece's total is in the results already. */
    __device__ __forceinline__ void load(totals & /*into*/) const {}
};

template <class T> static inline const T &value_at(const volatile void *address)
{
    return *static_cast<const T *>(const_cast<const void *>(address));
}

/* If a minimum or a maximum starts as a NaN, a serial loop's result depends on how it compares:
 * fmax drops the NaN, and `?:` may keep it. */
template <class T> static bool is_number(const volatile void *address)
{
    return double(value_at<T>(address)) == double(value_at<T>(address));
}

/* If `ok` starts as 2, `ok = ok && test` gives 1, but `if (!test) ok = 0` gives 2. */
template <class T> static bool is_truth_value(const volatile void *address)
{
    return double(value_at<T>(address)) == 0 || double(value_at<T>(address)) == 1;
}

} // namespace kgen

#endif
