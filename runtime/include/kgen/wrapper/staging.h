/* Staging: a thread loads a run of each array in one instruction, calls the function on the
 * copies in its registers, and stores the runs that it wrote.
 *
 * The generator has proved that the function uses its index only in p[i] and is certain to touch
 * what is loaded and to assign what is stored. The runtime has checked alignment and overlap. */
#ifndef KGEN_WRAPPER_STAGING_H
#define KGEN_WRAPPER_STAGING_H

#include <kgen/wrapper/reduce.h>

namespace kgen
{

template <class T, bool Loaded, bool Stored> struct staged_array {
    T *elements;
};

template <class T> KGEN_DEVICE_INLINE staged_array<T, true, false> reads(T *elements)
{
    return {elements};
}

template <class T> KGEN_DEVICE_INLINE staged_array<T, false, true> writes(T *elements)
{
    return {elements};
}

template <class T> KGEN_DEVICE_INLINE staged_array<T, true, true> updates(T *elements)
{
    return {elements};
}

/* Compilers move these in one instruction, which they do not for an array of small elements. */
template <size_t Bytes> struct word_of;
template <> struct word_of<2> {
    using type = uint16_t;
};
template <> struct word_of<4> {
    using type = uint32_t;
};
template <> struct word_of<8> {
    using type = uint2;
};
template <> struct word_of<16> {
    using type = uint4;
};

template <class T> struct unqualified {
    using type = T;
};
template <class T> struct unqualified<const T> {
    using type = T;
};

/* `Rounds` runs of `Vector` elements, `Stride` elements apart. */
template <unsigned Vector, unsigned Rounds, unsigned Stride, class T, bool Loaded, bool Stored>
struct stage {
    using word = typename word_of<Vector * sizeof(T)>::type;

    T *first;
    typename unqualified<T>::type copies[Rounds][Vector];

    __device__ __forceinline__ explicit stage(T *elements) : first(elements)
    {
        KGEN_UNROLL
        for (unsigned round = 0; Loaded && round < Rounds; round++) {
#if defined(KGEN_ON_HOST)
            __builtin_memcpy(static_cast<void *>(copies[round]),
                             __builtin_assume_aligned(first + round * Stride, sizeof(word)),
                             sizeof(word));
#else
            const word loaded = *reinterpret_cast<const word *>(first + round * Stride);
            __builtin_memcpy(static_cast<void *>(copies[round]), &loaded, sizeof(word));
#endif
        }
    }

    __device__ __forceinline__ void store() const
    {
        if constexpr (Stored) {
            KGEN_UNROLL
            for (unsigned round = 0; round < Rounds; round++) {
#if defined(KGEN_ON_HOST)
                __builtin_memcpy(__builtin_assume_aligned(first + round * Stride, sizeof(word)),
                                 copies[round], sizeof(word));
#else
                word stored;
                __builtin_memcpy(static_cast<void *>(&stored), copies[round], sizeof(word));
                *reinterpret_cast<word *>(first + round * Stride) = stored;
#endif
            }
        }
    }
};

template <unsigned Vector, unsigned Rounds, class Types, class Body, class Totals, class... Stages>
KGEN_DEVICE_INLINE void call_on_copies(Types types, Body &body, Totals &totals, const place &at,
                                       Stages &&...stages)
{
    const kgen_piece from_zero = {};
    KGEN_UNROLL
    for (unsigned round = 0; round < Rounds; round++) {
        KGEN_UNROLL
        for (unsigned element = 0; element < Vector; element++)
            call(types, body, totals, at, from_zero, offsets(), offsets(),
                 &stages.copies[round][element]...);
    }
    (stages.store(), ...);
}

template <class Tiling, unsigned Vector, class Body, class Results, class... T, bool... Loaded,
          bool... Stored>
KGEN_DEVICE_INLINE void for_each_staged(const kgen_piece &piece, Body body, Results results,
                                        staged_array<T, Loaded, Stored>... arrays)
{
    constexpr unsigned rounds = Tiling::item_count / Vector;
    constexpr unsigned stride = Tiling::item_step * Vector;
    constexpr unsigned span = (rounds - 1) * stride + Vector - 1;
    const typename Tiling::index_types types;
    const place at = Tiling::own_place(piece);
    typename Results::totals totals;
    for_each_tile<Tiling>(piece, [&](uint3 tile) {
        const uint32_t first = Tiling::first_item(piece, tile, Vector).along[0];
        if (first < piece.count[0] && first + span < piece.count[0]) {
            call_on_copies<Vector, rounds>(types, body, totals, at,
                                           stage<Vector, rounds, stride, T, Loaded, Stored>(
                                               arrays.elements + (piece.origin[0] + first))...);
            return;
        }
        KGEN_DO_NOT_UNROLL
        for (unsigned item = 0; item < Tiling::item_count; item++) {
            const offsets one = {{first + item / Vector * stride + item % Vector, 0, 0}};
            if (one.along[0] < piece.count[0])
                call(types, body, totals, at, piece, one, offsets(), arrays.elements...);
        }
    });
    finish<Tiling>(piece, totals, results);
}

} // namespace kgen

#endif
