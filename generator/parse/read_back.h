/* Finds EFFECT_READ_BACK, on which it depends whether `restrict` is safe with nvcc. */
#ifndef KGEN_READ_BACK_H
#define KGEN_READ_BACK_H

#include "parse/call_graph.h"

/* Of a variable with static storage, or what it points to. */
bool may_be_read_back(CXCursor variable);
/* Through the function's parameters. */
void find_read_back(const Function *function, Kernel *kernel);

#endif
