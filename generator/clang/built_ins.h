/* Built-in functions, types and constants that the vendor's compiler has and libclang does not.
 *
 * kgen leaves such a name to the compiler, and counts the code that uses it as unseen:
 *
 *     void f(int i, float *y) { y[i] = __new_tanhf(y[i]); }    the plain wrapper, and a warning
 *
 * First it declares the name as a function with no body, and parses again. The result's type is a
 * guess: that of the first argument, or of what that points to. libclang's tree is then whole.
 *
 * If a function does not compile with a guess, kgen drops that guess and tolerates the errors. The
 * tree of a function with such an error is partial (see clang/lower/partial_trees.h). A template or
 * a function that returns `auto` would have no tree at all, so there the error stands. */
#ifndef KGEN_BUILT_INS_H
#define KGEN_BUILT_INS_H

#include "clang/compiler_errors.h"

/* Sets each error's `built_in`, and gives ERROR_UNKNOWN_BUILT_IN to those that can be tolerated. */
void find_unknown_built_ins(Unit *unit, CompilerErrors errors);
/* After a parse. True if the guesses have changed, so that INPUT must be parsed again. */
bool revise_guesses(Unit *unit, bool has_errors);
bool is_guessed(const Unit *unit, const char *name);
/* The guessed built-ins that the function's text names. */
Strings guesses_in(const Unit *unit, CXCursor function);
/* The first tolerated error in the function, or NULL if its tree is whole. */
const CompilerError *tolerated_error(const Unit *unit, CXCursor function);

#endif
