/* Makes a function use the device's copy of a plain symbol; <kgen/wrapper/globals.h> has the
 * macros.
 *
 * A name in INPUT's own text gets KGEN_GLOBAL around it. One in a macro's definition cannot, so the
 * function starts with a reference of that name, which hides the variable. */
#ifndef KGEN_LOWER_SYMBOL_USES_H
#define KGEN_LOWER_SYMBOL_USES_H

#include "clang/lower/context.h"

/* `name` is an expression that names `variable`, whose symbol has the name `symbol`. */
void redirect_to_copy(Lowering *lowering, CXCursor variable, const char *symbol, const Node *name);
bool is_plain_symbol(const FunctionTable *table, CXCursor variable);
/* Looks only at the function's own definition, not at its callees. */
bool names_plain_symbol(const FunctionTable *table, CXCursor function);

#endif
