/* Built-in functions, types and constants that the vendor's compiler has and libclang does not.
 *
 * libclang rejects the code that uses one, and leaves it out of its tree. Inside a function's body,
 * kgen lets the compiler judge such a name, and counts the function as unseen code:
 *
 *     void f(int i, float *y) { y[i] = __new_tanhf(y[i]); }    the plain wrapper, and a warning
 *
 * libclang may also give up on a whole instance of a template, or on a function that returns
 * `auto`. It then drops the calls to it with no error, so every function that names such a function
 * is unseen too. */
#ifndef KGEN_BUILT_INS_H
#define KGEN_BUILT_INS_H

#include "clang/compiler_errors.h"

/* Gives those errors FAULT_OF_BUILT_IN, and notes the functions that they damage. */
void find_unknown_built_ins(Unit *unit, CompilerErrors errors);
/* The error that may have cost the function a part of its tree, or NULL. */
const CompilerError *damage_to(const Unit *unit, CXCursor function);
/* The declaration that holds the function's text: its own, or its template's. */
CXCursor text_holder(CXCursor function);

#endif
