/* Splits the definition of a __global__ function, so that device code can call its body.
 *
 *     __global__ void f(int *x) { BODY }
 *
 * keeps its head and its body where they are, and on the same lines:
 *
 *     static __device__ void kgen_body_f(int *x);
 *     __global__ void f(int *x) { kgen_body_f(x); }
 *     static __device__ void kgen_body_f(int *x) { BODY }
 */
#ifndef KGEN_SPLIT_DEFINITION_H
#define KGEN_SPLIT_DEFINITION_H

#include "model.h"
#include "clang/unit.h"

/* `written` is a function, a template or an explicit specialisation. Each gets a different name. */
const char *body_name(CXCursor written);
/* Adds the edits and returns NULL, or says why the definition cannot be split. The body takes the
 * parameters named in `by_reference` by reference. */
const char *split_definition(const Unit *unit, CXCursor written, Strings by_reference,
                             Module *module);

#endif
