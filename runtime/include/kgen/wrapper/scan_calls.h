/* The two calls that a scan makes for an index. The first learns the index's contribution, and the
 * final one gets the combination of all earlier indices. Each runs
 * body(at, index, extras..., is_final, accumulators...). */
#ifndef KGEN_WRAPPER_SCAN_CALLS_H
#define KGEN_WRAPPER_SCAN_CALLS_H

#include <kgen/wrapper/totals.h>

namespace kgen
{

template <class Index>
KGEN_DEVICE_INLINE Index scan_index(typed_axes<axis_of<Index, 0>> /*types*/,
                                    const kgen_piece &piece, uint32_t first, uint32_t ahead)
{
    return index_at<Index>(piece, 0, {{first}}, {{ahead}});
}

/* A scan's function takes no parameter that could ask for its place. */
KGEN_DEVICE_INLINE place no_place()
{
    return {};
}

/* `contribution` holds the identity before, and the index's contribution after. */
template <class Totals> struct first_call {
    Totals &contribution;

    template <class Body, class... Arguments>
    __device__ __forceinline__ void operator()(Body &body, Arguments... arguments) const
    {
        contribution.pass_to(body, no_place(), arguments..., false);
    }
};

template <class T> struct uninitialised {
    union {
        T value;
    };

    __device__ __forceinline__ uninitialised() {} // NOLINT(modernize-use-equals-default)
};

/* The function gets copies of the running totals, in the types of the results. What it leaves in
 * them is dropped, so a compiler drops the work for that too. */
template <class Totals> struct final_call;

template <class... Operations> struct final_call<accumulators<Operations...>> {
    const accumulators<Operations...> &running;

    template <class Body, class... Arguments>
    __device__ __forceinline__ void operator()(Body &body, Arguments... arguments) const
    {
        auto call_on = [&](auto &&...copies) {
            results<Operations...>(&copies.value...).store(running);
            body(no_place(), arguments..., true, &copies.value...);
        };
        call_on(uninitialised<typename results<Operations>::type>()...);
    }
};

} // namespace kgen

#endif
