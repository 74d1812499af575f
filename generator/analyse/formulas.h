/* Compiles the interpreter's polynomials and paths into the steps of a race table, a small
 * straight-line program that a launch evaluates (see <kgen/races.h>). A Formula is the number of
 * the step that has a value. `j*n + i` takes two steps, a product and a sum.
 *
 * A formula is exact or it is absent. NO_FORMULA stands for whatever a launch cannot compute, such
 * as a loaded integer, or the iteration number of a loop that the access is not in. */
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
    const Definition **definitions; /* by the symbol's number */
    Memo *of_symbols, *of_paths, *of_possible_paths;
    size_t generation; /* only memos of this generation are valid */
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
/* The condition under which a branch chose the first of two values. NO_FORMULA if no branch chose
 * the value. */
Formula formula_of_choice(Formulas *formulas, const Value *value);
/* Logical and, or and not, of conditions that are 0 or 1. */
Formula formula_of_both(Formulas *formulas, Formula a, Formula b);
Formula formula_of_either(Formulas *formulas, Formula a, Formula b);
Formula formula_of_opposite(Formulas *formulas, Formula a);
/* The bits that are set in either. */
Formula formula_of_union(Formulas *formulas, Formula a, Formula b);
/* In a tail table: whether the value is greater than the range's last index. */
Formula formula_of_past_last(Formulas *formulas, Polynomial value);
/* The address of an array. A global gets one that no array can have. */
Formula formula_of_region(Formulas *formulas, const Region *region);
/* The number of the last iteration of the loop at that depth around the access. */
Formula formula_of_last_iteration(Formulas *formulas, int depth);

#endif
