/* Accounts for code that runs but is missing from libclang's tree, such as the first clause of
 * `switch (init; x)` or a statement with an error. Each adds the effect UNSEEN, so no analysis
 * trusts the function. */
#ifndef KGEN_LOWER_BLIND_SPOTS_H
#define KGEN_LOWER_BLIND_SPOTS_H

#include "clang/lower/context.h"

/* Whether any `if` of the function begins with a statement, as in `if (init; condition)`. */
bool has_if_with_init(Lowering *lowering);
bool may_hide_statement(enum CXCursorKind kind);
bool has_cleanup(const Unit *unit, const Node *variable);
/* Call it after the rest of the function is lowered. */
void add_blind_spots(Lowering *lowering);

#endif
