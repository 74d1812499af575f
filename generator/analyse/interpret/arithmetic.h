/* Operators and conversions on abstract values.
 *
 * Signed overflow is undefined, so signed arithmetic is exact. Unsigned arithmetic and narrowing
 * are right only up to a multiple of 2^width. That is enough for +, - and *, so a value is wrapped
 * into its type only when something else needs it. */
#ifndef KGEN_INTERPRET_ARITHMETIC_H
#define KGEN_INTERPRET_ARITHMETIC_H

#include "analyse/interpret/machine.h"

/* `right` is NULL for a unary operator. */
const Value *operate(Machine *machine, Operator operation, Type type, const Value *left,
                     const Value *right);
const Value *convert(Machine *machine, const Value *value, Type type);
/* pointer + index * stride + offset; `index` may be NULL. */
const Value *advance(Machine *machine, const Value *pointer, const Value *index, int64_t stride,
                     int64_t offset);

#endif
