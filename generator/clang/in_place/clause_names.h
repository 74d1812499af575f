/* Checks the names in the clauses of `#pragma kgen for`. The clauses move to the loop's kernel,
 * which is outside the host function, so they cannot use its local constants. A name in reduce()
 * must be a variable that the body uses. */
#ifndef KGEN_IN_PLACE_CLAUSE_NAMES_H
#define KGEN_IN_PLACE_CLAUSE_NAMES_H

#include "clang/in_place/nests.h"

/* The brackets after the variable in reduce(); NULL if no reduce() names it. */
const Brackets *reduction_of(const Nest *nest, const char *name);
/* Call it after find_captures(). */
void check_clause_names(const HostFunction *function, const Nest *nest);

#endif
