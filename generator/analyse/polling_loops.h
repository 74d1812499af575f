/* Recognises a loop that only another thread can end, such as `while (!*flag) {}`. */
#ifndef KGEN_POLLING_LOOPS_H
#define KGEN_POLLING_LOOPS_H

#include "ir/ir.h"

typedef enum {
    ENDS_BY_COUNTER, /* what a round computes from the rounds before it may end it */
    ENDS_BY_MEMORY,  /* nothing but memory can, and the loop stores to none */
    ENDS_BY_OWN_STORES_OR_MEMORY
} LoopEnd;

/* `loop` is an IR_LOOP. */
LoopEnd find_loop_end(const Ir *loop);

#endif
