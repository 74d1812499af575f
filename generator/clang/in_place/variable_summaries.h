/* Summarises what a whole host function does with one variable: where it names it, whether it may
 * change it, and whether its address escapes. Each summary is computed once, for all the function's
 * loops. */
#ifndef KGEN_IN_PLACE_VARIABLE_SUMMARIES_H
#define KGEN_IN_PLACE_VARIABLE_SUMMARIES_H

#include "clang/in_place/nests.h"

typedef struct {
    Nodes mentions;
    bool is_complete; /* the next two are set */
    bool may_change;
    const Node *escape; /* the first use outside the loops that may keep its address */
    enum { SCRATCH_UNKNOWN, SCRATCH, NOT_SCRATCH } scratch; /* for outer_arrays.c */
} VariableSummary;

/* Empty, if the function has not been seen to name it. */
VariableSummary *summary_of(const HostFunction *function, CXCursor variable);
/* Call these two only after all the nests are read. */
bool is_never_changed(const HostFunction *function, CXCursor variable);
const Node *escape_of(const HostFunction *function, CXCursor variable);
/* Whether a pointer or a reference may lead to it. */
bool is_exposed(const HostFunction *function, CXCursor variable);

#endif
