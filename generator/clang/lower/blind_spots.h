/* Code that runs but is missing from libclang's tree. It counts as unseen. */
#ifndef KGEN_LOWER_BLIND_SPOTS_H
#define KGEN_LOWER_BLIND_SPOTS_H

#include "clang/lower/context.h"

/* Whether any `if` of the function begins with a statement, as in `if (init; condition)`. */
bool has_if_with_init(Lowering *lowering);
bool may_hide_statement(enum CXCursorKind kind);
bool has_cleanup(const Unit *unit, const Node *variable);
/* After the rest of the function. */
void add_blind_spots(Lowering *lowering);

#endif
