/* C's arithmetic on the numbers of a trial. A result has the type void if it is undefined, or if
 * kgen cannot compute it. */
#ifndef KGEN_TRIAL_NUMBERS_H
#define KGEN_TRIAL_NUMBERS_H

#include "ir/ir.h"

typedef struct {
    Type type;
    int64_t integer; /* or an address */
    double real;
} Number;

/* Wrapped, or rounded, into the type. A half is as precise as a float, as its reduction is. */
Number integer_number(Type type, int64_t integer);
Number real_number(Type type, double real);
double real_of(Number number);
uint64_t bits_of(Number number);

/* An integer must not lose bits: made-up data overflows where real data would not. */
Number converted_number(Number number, Type type);
Number number_as(Type type, double real);
/* With one operand, `right` is the same as `left`. */
Number computed_number(Operator operation, Type type, Number left, Number right);
/* A function of <math.h>, under any of its names. */
Number maths_result(const char *name, Type type, const Number *arguments, size_t count);

#endif
