/* Prints a function as libclang 16 does. A fingerprint is a hash of printed code, and should not
 * depend on the version of libclang. Later versions print some constructs differently, so this
 * undoes the differences that common kernels meet. */
#ifndef KGEN_PRINTING_H
#define KGEN_PRINTING_H

#include "clang/cursors.h"

const char *printed_as_by_16(CXCursor function);

#endif
