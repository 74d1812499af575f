#ifndef RANKS_H
#define RANKS_H

#include <kgen.h>

// Of a tensor, from its last index outwards.
struct Sizes {
    int of[6];
};

#endif
