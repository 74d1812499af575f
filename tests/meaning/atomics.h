#ifndef ATOMICS_H
#define ATOMICS_H

#include <stdbool.h>

enum { FORMS = 8, TICKETS = 2048, ROW = 64, ROWS = 4 };

struct State {
    long wide, next[FORMS];
    unsigned long long bits;
    double real, least;
    float single;
    int through_helper, steps, down, truncated, mirrored, chained, parity, shifted, divided;
    int bins[4], by_macro, guarded, greatest;
    unsigned product, mask;
    short shorts[2];
    unsigned char bytes[3];
    bool flag;
};

#endif
