// Parameters of every kind, for the generated header to name.
#include "colour.hpp"
#include "shapes.h"

#include <cstdint>

typedef double real;
using counts = std::uint16_t *;
struct Tree;
struct Node {
    int key;
};

namespace paint
{
class Brush
{
};
} // namespace paint

#pragma kgen kernel
void scalars(long, bool, real, std::size_t, unsigned char) {}

#pragma kgen kernel
void pointers(int, counts, const real *__restrict__, const void *, float (*)[3], const int *const *)
{
}

#pragma kgen kernel
void structs(int, interval, const box &, axis, Tree *, const Node *, float4) {}

#pragma kgen team
void clashes([[maybe_unused]] int stream, [[maybe_unused]] int grid, [[maybe_unused]] box *box) {}

#pragma kgen kernel
void only_cxx(int, paint::Colour<float, 3>, paint::Brush *) {}

#pragma kgen symbol
__constant__ float table[4];
