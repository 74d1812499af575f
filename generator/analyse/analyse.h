/* The analyses, in order: call graph, effects, and then accesses and cost. All read the IR alone.
 */
#ifndef KGEN_ANALYSE_H
#define KGEN_ANALYSE_H

#include "backends.h"
#include "model.h"

void analyse_module(Module *module, const Backend *backend);

#endif
