/* Decides whether an asm statement only computes: whether each of its instructions is on a list of
 * PTX or AMD arithmetic, and names nothing but the statement's operands, its own registers and
 * numbers. `ex2.approx.f32 %0, %1;` does; `mov.u32 %0, %%clock;` and `ld.f32 %0, [%1];` do not. */
#ifndef KGEN_INSTRUCTIONS_H
#define KGEN_INSTRUCTIONS_H

#include "support/text.h"

/* A bit for each operand of a statement, by its number. */
typedef uint64_t OperandSet;

typedef struct {
    const char *name; /* as in [name], or "" */
    const char *constraint;
    OperandSet sources; /* the operands whose values before the statement make its value after */
} AsmOperand;

typedef struct {
    const char *code;          /* its template, with the escapes of the string literal decoded */
    LIST(AsmOperand) operands; /* the outputs come first */
    size_t output_count;
    const char *reductions; /* those that its instructions may perform, for is_one_of */
} AsmStatement;

/* 0 if the statement may do anything but compute its outputs from its inputs. Otherwise, it
 * also fills in the reductions and the operands' sources. */
int count_pure_instructions(AsmStatement *statement);

#endif
