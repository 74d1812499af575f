/* A function's code as libclang 16 prints it. Fingerprints hash printed code, and later versions
 * print some things otherwise, so this undoes the changes that everyday kernels meet. */
#ifndef KGEN_PRINTING_H
#define KGEN_PRINTING_H

#include "clang/cursors.h"

const char *printed_as_by_16(CXCursor function);

#endif
