#ifndef WINDOWS_H
#define WINDOWS_H

#include <stdint.h>

struct Base {
    uint32_t word = 0;
    uint8_t byte = 0;
};

/* Its own member lies in the padding of its base. */
struct Derived : Base {
    uint8_t own;
};

struct Empty {
};

/* Its own member lies where its base does. */
struct Small : Empty {
    uint8_t own;
};

/* All the kernels have this form, so that one driver runs them. */
template <class Element>
using Function = void(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, Element *a);

#endif
