/* The passes ask for edits to INPUT's text in any order, and may ask for one several times. This
 * puts them in the order in which emit/ applies them. */
#ifndef KGEN_EDITS_H
#define KGEN_EDITS_H

#include "model.h"

/* Sorts them, and drops those that repeat or overlap an earlier one. */
void settle_edits(Module *module);

#endif
