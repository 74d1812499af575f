/* The table in which the generator describes a kernel's accesses, so that a launch can check for
 * races. Programs do not use it. runtime/core/formulas.c evaluates it.
 *
 * It lists each access that a call is sure to make under a known condition. Addresses and
 * conditions are formulas in the call's indices, the launch's arguments, and the rounds (iteration
 * numbers, from 0) of the loops around the access. All formulas share one list of steps, and each
 * step computes an integer from earlier ones. For `y[i + 1]` on floats, one step loads the pointer
 * y, another computes 4*i, and the access adds 4 to their sum. */
#ifndef KGEN_RACES_H
#define KGEN_RACES_H

#include <stdint.h>

enum { KGEN_MAX_INDICES = 6 };

/* A value is known by its number. The first few are given, and each step adds one. */
enum {
    KGEN_VALUE_ZERO,
    KGEN_VALUE_ONE,
    KGEN_VALUE_INDEX,                        /* three, by axis; any others are steps */
    KGEN_VALUE_ROUND = KGEN_VALUE_INDEX + 3, /* three, from 0, the outermost loop's first */
    KGEN_VALUE_LAST = KGEN_VALUE_ROUND,      /* in a tail table: the last index along axis 0 */
    KGEN_FIRST_STEP = KGEN_VALUE_ROUND + 3,
    KGEN_MAX_VALUES = 512,
    KGEN_MAX_ACCESSES = 128,
    KGEN_MAX_SOURCES = 4
};

/* `a`, `b` and `c` are the step's operands. A result that does not fit 64 bits is unknown. */
typedef enum kgen_operation {
    /* The integer or pointer `number` bytes into argument `a`, whose use is `b`. These are first.
     */
    KGEN_STEP_ARGUMENT,
    KGEN_STEP_SUM, /* a + b * number */
    KGEN_STEP_PRODUCT,
    KGEN_STEP_QUOTIENT,
    KGEN_STEP_FLOOR_QUOTIENT,
    KGEN_STEP_REMAINDER,
    KGEN_STEP_POWER_OF_TWO,
    KGEN_STEP_AND,
    KGEN_STEP_OR,
    KGEN_STEP_XOR,
    KGEN_STEP_WRAP,         /* a, converted to the step's type */
    KGEN_STEP_CHECK,        /* a, but unknown unless b fits the step's type */
    KGEN_STEP_NOT_NEGATIVE, /* a >= 0 */
    KGEN_STEP_CHOICE,       /* a ? b : c */
    KGEN_STEP_INDEX         /* along the axis `number` */
} kgen_operation;

/* How the table uses an argument. A pointer that is tested has both uses. */
enum { KGEN_USE_AS_BASE = 1, KGEN_USE_AS_NUMBER = 2 };

typedef struct kgen_step {
    uint8_t operation;
    int8_t bits; /* of its type; negative if that is signed */
    uint16_t a, b, c;
    int64_t number;
} kgen_step;

/* The sum of two values and a number. */
typedef struct kgen_place {
    uint16_t base, offset;
    int64_t more;
} kgen_place;

enum kgen_access_flags {
    KGEN_ACCESS_STORE = 1,
    KGEN_ACCESS_WHOLE = 2,    /* it loads a struct, of which the call may use only a part */
    KGEN_ACCESS_COMPLETE = 4, /* the stored value depends on nothing but its sources */
    KGEN_ACCESS_EXACT = 8, /* its one source is the stored value, or the bits of that as a double */
    KGEN_ACCESS_COPY = 16, /* its one source is the address of the stored value */
    KGEN_ACCESS_MAY_KEEP = 32, /* it may store what is there, so it races only with stores */
    KGEN_ACCESS_ADDS = 64      /* it adds to its element, so two such stores lose an update */
};

typedef struct kgen_access {
    const char *array, *where; /* as "a" and "scan.c:7" */
    uint32_t element_size, size;
    kgen_place address;     /* whose base is the array's pointer */
    uint16_t condition;     /* the access is made if this is 1 */
    uint16_t last_round[3]; /* of the loops around it; 0 if only the first is certain */
    uint8_t flags;
    /* What a stored value is computed from: integers, and the addresses of loads. */
    uint8_t source_count;
    kgen_place sources[KGEN_MAX_SOURCES];
} kgen_access;

typedef struct kgen_race_table {
    uint64_t identity;       /* a hash of its steps and accesses */
    uint16_t argument_count; /* of the steps */
    uint16_t step_count, access_count;
    const kgen_step *steps;
    const kgen_access *accesses; /* the stores first */
} kgen_race_table;

/* Tells whether the last calls of a range (its tail) shuffle, or make a store that must not be
 * repeated. Only then do KGEN_VARIANT_WHOLE_WARPS and KGEN_VARIANT_WHOLE_TILES refuse a launch. */
typedef struct kgen_tail_table {
    kgen_race_table formulas; /* with no accesses */
    uint16_t condition;       /* 0 if the call makes no such shuffle or store */
    uint16_t lanes;           /* the bits in which the lanes of one shuffle may differ */
} kgen_tail_table;

#endif
