/* Lists what each kernel's analysis assumes about macros, because the real compiler may have other
 * macros than libclang had. This is the entry to the folder.
 *
 * Every #if and every outside macro that a kernel reaches becomes an Assumption, which the
 * generated source tests with the preprocessor. For `#ifdef FAST` in a kernel, it tests that FAST
 * is still undefined.
 *
 * If an Assumption fails, the source uses a wrapper that relies on no analysis, and asserts the
 * parameters' types and the clauses' values. It stops with an #error if the Assumption has an
 * obstacle: the condition decides the pragma itself, or a skipped branch needs kgen's edits. */
#ifndef KGEN_MACROS_ASSUMPTIONS_H
#define KGEN_MACROS_ASSUMPTIONS_H

#include "model.h"
#include "clang/macros/reach.h"

/* Sets the assumptions of each of the module's kernels, from the unit's latest parse. */
RawSources *find_assumptions(const Unit *unit, Module *module);
/* All that the kernels can reach in any branch, and its words, separated by spaces. */
Reach reach_all_branches(RawSources *sources, const Module *module);
const char *find_reached_words(RawSources *sources, const Module *module);

#endif
