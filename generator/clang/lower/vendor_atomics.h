/* Refuses a call of atomicMax and its kin on a type that nvcc has no overload for. The cpu
 * backend's templates, which libclang reads, take any type. */
#ifndef KGEN_LOWER_VENDOR_ATOMICS_H
#define KGEN_LOWER_VENDOR_ATOMICS_H

#include "clang/lower/context.h"

void check_vendor_atomic(const Lowering *lowering, CXCursor callee, const Node *call);
/* The fix for libclang's own error about such a call, if it read the toolkit; otherwise NULL. */
const char *advice_for_atomic(const char *error);

#endif
