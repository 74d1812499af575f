/* Reductions over a tile of cooperative groups, for the cpu backend and for AMD. The tiles, kgen's
 * or HIP's, are declared before this is read. */
#ifndef KGEN_DEVICE_GROUP_REDUCE_H
#define KGEN_DEVICE_GROUP_REDUCE_H

#include <kgen/hide_macros.h>

namespace cooperative_groups
{

#define KGEN_OPERATION(name, expression)                                                           \
    template <class T> struct name {                                                               \
        __device__ T operator()(T a, T b) const { return T(expression); }                          \
    };
KGEN_OPERATION(plus, a + b)
KGEN_OPERATION(less, b < a ? b : a)
KGEN_OPERATION(greater, a < b ? b : a)
KGEN_OPERATION(bit_and, (a & b))
KGEN_OPERATION(bit_or, (a | b))
KGEN_OPERATION(bit_xor, (a ^ b))
#undef KGEN_OPERATION

template <unsigned Size, class Parent, class T, class Combine>
__device__ T reduce(const thread_block_tile<Size, Parent> &tile, T value, Combine combine)
{
    for (unsigned bit = Size / 2; bit > 0; bit /= 2)
        value = combine(value, tile.shfl_xor(value, bit));
    return value;
}

} // namespace cooperative_groups

#include <kgen/restore_macros.h>

#endif
