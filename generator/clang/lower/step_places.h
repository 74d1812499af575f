/* Finds volatile accesses, and the places in INPUT's text where the emulator's steps can go. */
#ifndef KGEN_LOWER_STEP_PLACES_H
#define KGEN_LOWER_STEP_PLACES_H

#include "clang/lower/context.h"

/* Gives `lowered` its StepPlace, if the node is a volatile access, a loop or a statement. */
void note_step_place(Lowering *lowering, const Node *node, Ir *lowered);

#endif
