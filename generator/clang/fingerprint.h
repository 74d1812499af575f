/* A hash of a function and of the user's functions that it reaches, which tuning files store.
 *
 * It is taken from the printed code, so that comments and layout do not count and macros' values
 * do. The order is part of the format: breadth first, and within a function, that of the text,
 * except that a callee comes before its operands, and an operator after its first. */
#ifndef KGEN_FINGERPRINT_H
#define KGEN_FINGERPRINT_H

#include "clang/functions.h"

const char *fingerprint_of(const Unit *unit, const Definition *root,
                           const char *(*print)(CXCursor));

#endif
