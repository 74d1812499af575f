/* What the threads of a block vote on. */
#ifndef VOTES_H
#define VOTES_H

#include <kgen.h>

enum Predicate { ZERO, ONE, ODD, NEGATIVE, THREAD_ID, PREDICATE_COUNT };

/* Any value but 0 counts as true. */
KGEN_FUNCTION static inline int evaluate(enum Predicate predicate, int thread)
{
    switch (predicate) {
    case ONE:
        return 1;
    case ODD:
        return thread % 2;
    case NEGATIVE:
        return -1;
    case THREAD_ID:
        return thread;
    default:
        return 0;
    }
}

#endif
