/* An #if inside a function may go the other way under the real compiler, which has other built-in
 * macros and perhaps other flags. Nothing is proved of such a function. */
#ifndef KGEN_LOWER_CONDITIONS_H
#define KGEN_LOWER_CONDITIONS_H

#include "clang/lower/context.h"

void add_unsure_conditions(Lowering *lowering);

#endif
