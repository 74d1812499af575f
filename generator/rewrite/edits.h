/* The order in which edits are applied to INPUT's text. */
#ifndef KGEN_EDITS_H
#define KGEN_EDITS_H

#include "model.h"

/* Sorts them, and drops those that repeat or overlap an earlier one. */
void settle_edits(Module *module);

#endif
