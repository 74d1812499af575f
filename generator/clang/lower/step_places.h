/* Finds volatile accesses, and the places in INPUT's text where the emulator's steps can go. A step
 * makes the lanes of a warp wait for each other, as code that relies on lockstep needs.
 * rewrite/lockstep.c decides which places get one. */
#ifndef KGEN_LOWER_STEP_PLACES_H
#define KGEN_LOWER_STEP_PLACES_H

#include "clang/lower/context.h"

/* Gives `lowered` its StepPlace, if the node is a volatile access, a loop or a statement. */
void note_step_place(Lowering *lowering, const Node *node, Ir *lowered);

#endif
