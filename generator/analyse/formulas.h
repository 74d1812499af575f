/* Turns the interpreter's polynomials and paths into the steps of a race table.
 *
 * A formula is exact or it is absent: NO_FORMULA stands for whatever a launch cannot compute, such
 * as a loaded integer, or the round of a loop that the access is not in. */
#ifndef KGEN_FORMULAS_H
#define KGEN_FORMULAS_H

#include "analyse/interpret/machine.h"

enum { NO_FORMULA = UINT16_MAX };

typedef uint16_t Formula;

typedef struct Memo Memo;

typedef struct {
    RaceTable *table;
    const Machine *machine;
    const Loop *loop;
    const Meaning **meanings; /* by the symbol's number */
    Memo *of_symbols, *of_paths, *of_possible_paths;
    size_t generation; /* of the memos that hold */
    size_t work;
} Formulas;

Formulas new_formulas(const Machine *machine, RaceTable *table);
/* The later formulas are for an access in this loop. */
void enter_loop(Formulas *formulas, const Loop *loop);
/* Takes back the steps after the first `count`. */
void drop_steps(Formulas *formulas, size_t count);

Formula formula_of(Formulas *formulas, Polynomial value);
Formula formula_of_path(Formulas *formulas, const Path *path);
/* 0 only if the call is sure not to come that way. */
Formula formula_of_possible_path(Formulas *formulas, const Path *path);
/* Whether a branch chose the first of two values; NO_FORMULA also if none did choose. */
Formula formula_of_choice(Formulas *formulas, const Value *value);
/* Of conditions, which are 0 or 1. */
Formula formula_of_both(Formulas *formulas, Formula a, Formula b);
Formula formula_of_either(Formulas *formulas, Formula a, Formula b);
Formula formula_of_opposite(Formulas *formulas, Formula a);
/* The bits that are set in either. */
Formula formula_of_union(Formulas *formulas, Formula a, Formula b);
/* In a tail table: whether the value is greater than the range's last index. */
Formula formula_of_past_last(Formulas *formulas, Polynomial value);
/* A global gets an address that no array can have. */
Formula formula_of_region(Formulas *formulas, const Region *region);
/* Of the loop at that depth around the access. */
Formula formula_of_last_round(Formulas *formulas, int depth);

#endif
