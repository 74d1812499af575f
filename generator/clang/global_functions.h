/* A marked __global__ function. Device code cannot call one, and host code may still launch it
 * with <<<>>>, so it stays as it is and the wrapper calls a __device__ copy of its text. */
#ifndef KGEN_GLOBAL_FUNCTIONS_H
#define KGEN_GLOBAL_FUNCTIONS_H

#include "clang/reading.h"

/* Returns the name to call. */
const char *copy_global_function(Reader *reader, CXCursor function, Location pragma);
/* The clauses that its own __launch_bounds__ stand for, added where the pragma has none. */
void inherit_launch_bounds(const Unit *unit, const Declaration *declaration, Pragma *pragma);

#endif
