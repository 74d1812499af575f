/* Shows the chain of calls that leads to an effect, as notes to the latest message. */
#ifndef KGEN_CALL_CHAIN_H
#define KGEN_CALL_CHAIN_H

#include "model.h"

/* A name in quotes, or a description as it is. */
const char *shown_callee(const Step *step);
void show_call_chain(const Kernel *kernel, Effect effect);
/* Whether the callee is a function that the user could define, and not a built-in. */
bool is_definable(const Step *step);

#endif
