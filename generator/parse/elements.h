/* Proves, where it can, that a function of one index i touches nothing but elements p[i]. */
#ifndef KGEN_ELEMENTS_H
#define KGEN_ELEMENTS_H

#include "parse/call_graph.h"

/* Sets the kernel's two doubts and each pointer's access. Its effects must be known. */
void find_element_accesses(const Unit *unit, const Function *function, Kernel *kernel);

#endif
