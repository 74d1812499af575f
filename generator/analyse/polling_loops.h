/* Recognises a loop that only another thread can end, such as `while (!*flag) {}`. */
#ifndef KGEN_POLLING_LOOPS_H
#define KGEN_POLLING_LOOPS_H

#include "ir/ir.h"

/* `loop` is an IR_LOOP. True if nothing but memory can end it, and it stores to none. */
bool only_memory_ends(const Ir *loop);

#endif
