/* Chooses the parameters that the body of a split __global__ function (split_definition.h) takes by
 * reference.
 *
 * A copy of a large argument can end up in local memory, where the original would have been read in
 * place. A reference to the __global__ function's own parameter means the same as the parameter,
 * except to decltype and in a constant expression. */
#ifndef KGEN_REFERENCE_PARAMETERS_H
#define KGEN_REFERENCE_PARAMETERS_H

#include "clang/unit.h"

/* Returns their names. `function` is a definition, and not a template. */
Strings reference_parameters(const Unit *unit, CXCursor function);

#endif
