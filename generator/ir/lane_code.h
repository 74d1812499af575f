/* A kernel's function that has lane loops (`#pragma kgen lanes`). Several threads, the lanes, run
 * one call together. They divide the iterations of those loops among them. They all run the code
 * around the loops, with the same values.
 *
 * A store outside the loops, such as `y[r] = sum`, must take effect only once. So one lane
 * evaluates that expression, and hands the others the local variables that it has changed. The
 * function is cut into "parts" for this: the loops, their headers, and the expressions around them.
 *
 * If that cannot be arranged, the function has an obstacle, and one thread runs it as written. */
#ifndef KGEN_IR_LANE_CODE_H
#define KGEN_IR_LANE_CODE_H

#include "ir/accesses.h"

/* Offsets in INPUT. */
typedef struct {
    size_t start, end;
} TextRange;

typedef LIST(const Variable *) Variables;

/* for (start; counter < limit; counter += amount) body */
typedef struct {
    TextRange start, limit, amount, body; /* `amount` is empty for ++ and -- */
    const char *comparison;               /* with the counter on its left */
    bool subtracts, descends, has_unit_step;
} LoopForm;

/* A conversion from bfloat16 to float. In a call, the operand is the text after the name. */
typedef struct {
    size_t start;
    TextRange operand;
} Widening;

typedef struct {
    LoopForm form;
    bool keeps_counter; /* the counter is declared before the loop */
    bool has_reference; /* its body uses a local reference from outside, which rules out a window */
    LIST(TextRange) pragmas;  /* all that stand before it */
    LIST(Widening) widenings; /* of its body, in order */
    const Variable *counter;
    Variables accumulators;
    /* The body as a kernel of its own: the counter is its index, and the variables from outside
     * are its parameters. */
    struct Kernel *iteration;
} LaneLoop;

typedef enum {
    PART_LOOP,
    PART_HEADER,    /* the condition or the step of such a loop */
    PART_STATEMENT, /* outside the loops, that must stay whole: a macro, or an OpenMP atomic */
    PART_EFFECT,    /* an expression outside the loops, whose value is not used */
    PART_VALUE      /* the same, but its value, a number or a pointer, is used */
} PartKind;

enum { MOST_CHANGED_VARIABLES = 8 };

typedef struct {
    PartKind kind;
    TextRange text;
    Location where;
    const Ir *node;
    LaneLoop *loop; /* of a loop or its header */

    /* Found by analyse/interpret/lane_parts.c */
    bool has_effect;     /* on anything but the call's own variables */
    bool is_conditional; /* some calls may skip it, or repeat it */
    bool indexes_local;  /* it loads from a local array by a subscript that is not constant */
    const Variable *changed[MOST_CHANGED_VARIABLES];
    int changed_count;
    bool has_private_change; /* it changes something that a lane cannot hand to the others */
} LanePart;

typedef struct {
    LIST(LanePart) parts; /* in the order of the text */
    Location where;       /* of the first pragma */
    Reason obstacle;
    struct {
        const Variable *variable; /* NULL for an effect in a header */
        const LanePart *part;     /* NULL if there is no such store */
        Location where;
        const char *result; /* the name of the kernel's reduction, if the store is to one */
    } stray_store;

    /* For the copy of the function that the lanes run */
    const char *template_parameters, *scope, *template_arguments;
    TextRange parameters, body;
    Strings changed_macros; /* that the body redefines, so they must be restored before the copy */
} LaneCode;

#endif
