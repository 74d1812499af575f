/* The IR as text, for --dump-ir: one node to a line, with its operands indented below it. */
#ifndef KGEN_IR_PRINT_H
#define KGEN_IR_PRINT_H

#include "ir/ir.h"

const char *effect_name(Effect effect);
void print_function(Text *text, const Function *function);

#endif
