/* What invented C++ kernels may use besides helpers.h. */
#ifndef HELPERS_HPP
#define HELPERS_HPP

#include "helpers.h"

enum class colour : unsigned char { red, green = 100, blue };

/* These assign only sometimes, or never, which the built-in operators cannot do. */
KGEN_FUNCTION inline void operator++(colour &hue)
{
    if (hue < colour::green)
        hue = colour::blue;
}

KGEN_FUNCTION inline void operator|=(colour &hue, colour other)
{
    if (other < hue)
        hue = other;
}

KGEN_FUNCTION inline void operator-=(colour & /*hue*/, unsigned &word)
{
    word++;
}

template <class T> struct Reference {
    T &target;
    KGEN_FUNCTION void add(int value) { target += value; }
};

template <class T> struct AddsAtEnd {
    T &target;
    KGEN_FUNCTION explicit AddsAtEnd(T &element) : target(element) {}
    KGEN_FUNCTION ~AddsAtEnd() { target += 1; }
};

template <class T> struct Neighbours {
    T first, second;
};

template <size_t Bytes> struct Size {
    static constexpr unsigned value = Bytes;
};

template <class T> struct Sized {
    unsigned size = sizeof(T);
    Sized() = default;
    KGEN_FUNCTION Sized(unsigned a, unsigned b) : size(a + b) {}
};

template <class T> struct View {
    T *data;
    int pitch;
    KGEN_FUNCTION T &operator[](long at) const { return data[at]; }
    KGEN_FUNCTION T &operator()(long row, long column) const { return data[row * pitch + column]; }
    KGEN_FUNCTION T *row(long number) const { return &(*this)(number, 0); }
    KGEN_FUNCTION View from(long at) const { return {data + at, pitch}; }
};

/* Its pointer is private, and belongs to a base class that does not come first. */
struct Origin {
    short origin;
};

template <class T> class Pointer
{
  public:
    KGEN_FUNCTION explicit Pointer(T *start) : start(start) {}
    KGEN_FUNCTION T *get() const { return start; }

  private:
    T *start;
};

template <class T> struct Field : Origin, Pointer<T> {
    KGEN_FUNCTION Field(T *start, short first) : Origin{first}, Pointer<T>(start) {}
    KGEN_FUNCTION T &operator[](long at) const { return this->get()[at - origin]; }
};

template <class T> struct Cursor {
    T *at;
    long gap;
    KGEN_FUNCTION T &operator*() const { return *at; }
    KGEN_FUNCTION void operator++() { at += gap; }
};

template <class T> struct Run {
    T *first;
    int length;
    KGEN_FUNCTION T *begin() const { return first; }
    KGEN_FUNCTION T *end() const { return first + length; }
};

/* Its operators do not mean what the built-in ones do. */
struct Backwards {
    long value;
    KGEN_FUNCTION Backwards operator+(long other) const { return {value - other}; }
    KGEN_FUNCTION operator long() const { return value; }
};

template <int Count, class Body> KGEN_FUNCTION void repeat(Body body)
{
    for (int counter = 0; counter < Count; counter++)
        body(counter);
}

KGEN_FUNCTION inline long displaced(long value, long by = 1)
{
    return value + by;
}

template <class Test> KGEN_FUNCTION bool all_true(bool first, Test second)
{
    return first && second();
}

template <class T> KGEN_FUNCTION void assign_if(bool condition, T &element, int value)
{
    if (condition)
        element = value;
}

template <class T> KGEN_FUNCTION T &itself(T &element)
{
    return element;
}

template <class T> KGEN_FUNCTION const T &constant(const T &element)
{
    return element;
}

template <class T> KGEN_FUNCTION T &larger(T &a, T &b)
{
    return a < b ? b : a;
}

template <class T> KGEN_FUNCTION void change_constant(const T &element)
{
    const_cast<T &>(element) += 1;
}

template <class T> KGEN_FUNCTION void change_through_alias(const T &element)
{
    using Writable = T &;
    Writable writable = Writable(element);
    writable += 1;
}

template <class T> KGEN_FUNCTION void advance(T &index, int steps)
{
    index += steps;
}

template <class T> KGEN_FUNCTION T element_after(const T &element)
{
    return (&element)[1];
}

template <class T> KGEN_FUNCTION Neighbours<T> pair_at(const T &element)
{
    using Both = const Neighbours<T> &;
    return {element, Both(element).second};
}

template <class T> KGEN_FUNCTION unsigned size_of()
{
    return sizeof(T);
}

template <class... T> KGEN_FUNCTION unsigned sum_of(const T &...values)
{
    return (... + unsigned(static_cast<long long>(values)));
}

template <class T, class Index> KGEN_FUNCTION bool all_of(int on, T *array, Index index)
{
    return on && array[index] > 0;
}

#endif
