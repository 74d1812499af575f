/* The names in a loop's clauses, which mean something else before the kernel's function. */
#ifndef KGEN_IN_PLACE_CLAUSE_NAMES_H
#define KGEN_IN_PLACE_CLAUSE_NAMES_H

#include "clang/in_place/nests.h"

/* What follows the variable in reduce(); NULL if it is not there. */
const Brackets *reduction_of(const Nest *nest, const char *name);
/* The nest has its captures. */
void check_clause_names(const HostFunction *function, const Nest *nest);

#endif
