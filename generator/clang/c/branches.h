/* Makes the kernels of a .c file take C's branches of `#ifdef __cplusplus` and
 * `#if __STDC_VERSION__`.
 *
 * Libraries must still see C++, so the macros cannot change. Instead their names are respelled in
 * the conditions that a kernel reaches, as KGEN_NO_CXX and KGEN_C_VERSION. */
#ifndef KGEN_C_BRANCHES_H
#define KGEN_C_BRANCHES_H

#include "model.h"
#include "clang/unit.h"

/* Whether the text has changed. With no `module`, the parse has errors and tells nothing of what
 * the kernels reach; `is_last_resort` then changes every condition. */
bool take_c_branches(Unit *unit, const Module *module, bool is_last_resort);

#endif
