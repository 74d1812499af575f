/* What a launch must check before it takes a window or a tile, such as "n is a multiple of 4" or "c
 * is aligned to 16 bytes". If a condition fails, the launch takes a later wrapper.
 * <kgen/conditions.h> evaluates them. */
#ifndef KGEN_PLAN_CONDITIONS_H
#define KGEN_PLAN_CONDITIONS_H

#include "model.h"

/* A limit so large that it stands for no limit. */
#define WIDEST_BOUND (INT64_C(1) << 61)

typedef enum {
    CONDITION_WITHIN,   /* the value is from `low` to `high`, over the whole range */
    CONDITION_MULTIPLE, /* it is a multiple of `unit` */
    CONDITION_ALIGNED   /* so is pointer + value + stride * x, for the first call of each thread */
} ConditionKind;

typedef struct {
    ConditionKind kind;
    Polynomial value;
    int64_t low, high;
    int64_t unit, stride;
    const Array *array; /* whose pointer is meant; NULL for none */
} Condition;

typedef LIST(Condition) Conditions;

/* Each adds a condition, and returns false if no launch could meet it. */
bool require_within(Conditions *conditions, Polynomial value, int64_t low, int64_t high);
bool require_multiple(Conditions *conditions, Polynomial value, int64_t unit);
bool require_aligned(Conditions *conditions, const Array *array, Polynomial value, int64_t stride,
                     int64_t unit);

#endif
