/* Makes the code of a .c file take C's branches of `#ifdef __cplusplus` and
 * `#if __STDC_VERSION__`.
 *
 * Libraries must still see C++, so the macros cannot change. Instead their names are respelled in
 * the conditions that the code reaches, as KGEN_NO_CXX and KGEN_C17_VERSION. A C branch that turns
 * out to be no valid C++ is given up again: its author wrote the other branch for that very reason.
 */
#ifndef KGEN_C_BRANCHES_H
#define KGEN_C_BRANCHES_H

#include "model.h"
#include "clang/unit.h"

/* True if the text has changed. `module` is NULL if the parse has errors, so that it is not known
 * what kernels reach; `is_last_resort` then changes every condition. */
bool take_c_branches(Unit *unit, const Module *module, bool is_last_resort);
/* Goes back to the C++ branches of the groups that this parse's errors point to. True if there are
 * any. With `is_parsed`, only an error inside a branch or its macros counts. */
bool restore_cxx_branches(Unit *unit, bool is_parsed);

#endif
