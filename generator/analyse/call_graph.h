/* The call graph, read off the IR. A function's edges are the nodes of its body that call or name
 * another function, or that have effects. */
#ifndef KGEN_CALL_GRAPH_H
#define KGEN_CALL_GRAPH_H

#include "ir/ir.h"

/* One function that a search has reached, and how. */
typedef struct Visit {
    Function *function;
    const struct Visit *caller; /* NULL for the root */
    const Ir *call;
} Visit;

typedef LIST(const Visit *) Visits;

void find_edges(Function *function);
/* Follows live edges breadth first, so the `caller` links give a shortest chain of calls. */
Visits reachable_from(Function *root);
bool may_recurse(Function *root);

#endif
