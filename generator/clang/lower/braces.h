/* libclang shows the braces that fill a struct or an array as they are written, without the
 * constructors and conversions that turn items into parts. This pairs them up as C++ does. */
#ifndef KGEN_LOWER_BRACES_H
#define KGEN_LOWER_BRACES_H

#include "clang/lower/context.h"

Lowered lower_braces(Lowering *lowering, const Node *list);

#endif
