// The types that language.cpp's launchers take by value.
#ifndef LANGUAGE_HPP
#define LANGUAGE_HPP

#include <kgen.h>

namespace physics
{

template <class T> struct Vector {
    T x, y;
};

template <class T> KGEN_FUNCTION T dot(Vector<T> a, Vector<T> b)
{
    return a.x * b.x + a.y * b.y;
}

enum class Wall : char { absorbs, reflects };

struct Box {
    Vector<float> low, high;
    Wall wall;

    KGEN_FUNCTION float width() const { return high.x - low.x; }
};

} // namespace physics

enum class Step { add, multiply };

struct Ramp {
    int *out;
    int slope;

    KGEN_FUNCTION void operator()(int i) const { out[i] = slope * i; }
};

#endif
