/* Lowers a braced initialiser, such as `Cell c = {1, {2, 3}}`, to stores into a temporary.
 *
 * libclang shows the braces as they are written, without the constructors and conversions that turn
 * items into fields and elements. So this file pairs them up by the rules of C++. */
#ifndef KGEN_LOWER_BRACES_H
#define KGEN_LOWER_BRACES_H

#include "clang/lower/context.h"

Lowered lower_braces(Lowering *lowering, const Node *list);

#endif
