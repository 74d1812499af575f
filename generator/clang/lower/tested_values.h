/* Records where INPUT's text has a TestedValue (ir/ir.h), so that an edit can wrap it. */
#ifndef KGEN_TESTED_VALUES_H
#define KGEN_TESTED_VALUES_H

#include "clang/lower/context.h"

/* Does nothing for any other node, or for a test that a header or a macro spells. */
void note_tested_value(Lowering *lowering, const Node *node, Lowered lowered);

#endif
