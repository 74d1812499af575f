/* What each kernel's analysis assumes of the macros, which the compiler may see otherwise.
 *
 * Every #if and every outside macro that a kernel reaches becomes an Assumption. Where one does not
 * hold, a wrapper that assumes nothing of the function will do, unless the Assumption has an
 * obstacle: it decides the pragma, or a skipped branch needs kgen's help. The compiler then checks
 * the parameters' types and the clauses' values itself. */
#ifndef KGEN_MACROS_ASSUMPTIONS_H
#define KGEN_MACROS_ASSUMPTIONS_H

#include "model.h"
#include "clang/macros/reach.h"

/* For each of the module's kernels, from the unit's latest parse. */
RawSources *find_assumptions(const Unit *unit, Module *module);
/* All that the kernels can reach in any branch, and its words, separated by spaces. */
Reach reach_all_branches(RawSources *sources, const Module *module);
const char *find_reached_words(RawSources *sources, const Module *module);

#endif
