/* The calls of a kernel that reduces along some axes, for GPUs and the host alike. <kgen/axes.h>
 * defines the terms. */
#ifndef KGEN_WRAPPER_AXIS_CALLS_H
#define KGEN_WRAPPER_AXIS_CALLS_H

#include <kgen/axes.h>
#include <kgen/wrapper/loans.h>
#include <kgen/wrapper/totals.h>

namespace kgen
{

/* A call's indices, by axis. */
struct coordinates {
    int64_t along[KGEN_MAX_INDICES];
};

template <class Types, unsigned Kept> struct axis_sets {
    using types = Types;
    static constexpr int rank = Types::index_count;
    static constexpr bool keeps_x = Kept & 1;
    /* A bit for each axis other than x. */
    static constexpr unsigned kept = Kept & ~1U;
    static constexpr unsigned combined = ((1U << rank) - 1) & ~Kept & ~1U;

    static __device__ __forceinline__ coordinates first(const kgen_axes_piece &piece)
    {
        coordinates at = {};
        KGEN_UNROLL
        for (int axis = 0; axis < rank; axis++)
            at.along[axis] = piece.origin[axis];
        return at;
    }

    /* Sets the indices of `Axes` from `number`, which counts with the innermost fastest. */
    template <unsigned Axes>
    static __device__ __forceinline__ coordinates moved(const kgen_axes_piece &piece,
                                                        coordinates at, uint64_t number)
    {
        KGEN_UNROLL
        for (int axis = 1; axis < rank; axis++) {
            if (!(Axes >> axis & 1))
                continue;
            const uint64_t outer = Axes >> axis == 1 ? 0 : number / piece.count[axis];
            at.along[axis] = piece.origin[axis] + int64_t(number - outer * piece.count[axis]);
            number = outer;
        }
        return at;
    }
};

/* As in index_at(), `ahead` is added in the index's own type. */
template <class Index, int Axis> KGEN_DEVICE_INLINE Index index_in(const coordinates &at, int ahead)
{
    const auto base = Index(at.along[Axis]);
    return Axis ? base : Index(base + decltype(+base)(ahead));
}

/* Calls body(place, indices..., arrays..., accumulators...) for the index `ahead` of `at` along x.
 * The accumulators are `fresh`, for the reductions with a subscript, and then new ones for the
 * others. */
template <class... Index, int... Axis, class Body, class Totals, class Scalars, class... Arrays>
KGEN_DEVICE_INLINE void call_with(typed_axes<axis_of<Index, Axis>...> /*types*/, Body &body,
                                  Totals &fresh, Totals &totals, Scalars &scalars,
                                  const coordinates &at, int ahead, Arrays... arrays)
{
    Scalars fresh_scalars;
    auto with_scalars = [&](auto... arguments) { fresh_scalars.pass_to(body, arguments...); };
    fresh.pass_to(with_scalars, place(), index_in<Index, Axis>(at, ahead)..., arrays...);
    totals.merge(fresh);
    scalars.merge(fresh_scalars);
}

template <class Types, class Body, class Totals, class... Others>
KGEN_DEVICE_INLINE void call_at(Types types, Body &body, Totals &totals, Others &&...others)
{
    Totals fresh;
    kgen::call_with(types, body, fresh, totals, others...);
}

/* locate(indices...) gives the results of a call. */
template <class... Index, int... Axis, class Locate, class Totals>
KGEN_DEVICE_INLINE void store_at(typed_axes<axis_of<Index, Axis>...> /*types*/, Locate &locate,
                                 const coordinates &at, int ahead, const Totals &totals)
{
    locate(index_in<Index, Axis>(at, ahead)...).store(totals);
}

} // namespace kgen

#endif
