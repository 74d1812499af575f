/* The analysis pass. It reads each kernel's IR, and fills in the fields of Kernel under "Found by
 * analyse/": effects, globals, memory accesses, cost and races. It reports nothing; check/ turns
 * its findings into messages. */
#ifndef KGEN_ANALYSE_H
#define KGEN_ANALYSE_H

#include "backends.h"
#include "model.h"

void analyse_module(Module *module, const Backend *backend);

#endif
