/* Gives the names of declarations, and their code as libclang prints it. Printed code has its
 * macros expanded and no comments. */
#ifndef KGEN_CURSOR_NAMES_H
#define KGEN_CURSOR_NAMES_H

#include "clang/cursors.h"

/* Moves a libclang string into the arena. */
const char *take_string(CXString string);
const char *name_of(CXCursor cursor);
const char *printed(CXCursor cursor);
const char *printed_without_body(CXCursor cursor);
/* "::a::b::" for what is declared in a::b. */
const char *scope_of(CXCursor cursor);
/* "a::b" for the same declaration; NULL at file scope. */
const char *namespaces_of(CXCursor cursor);
bool has_c_linkage(CXCursor function);
bool is_constexpr(CXCursor declaration);
/* "<float, 4>", or "". Those of an explicit specialisation are as the user wrote them. */
const char *template_arguments(CXCursor function);
/* A name that calls the function from file scope, with its template arguments. */
const char *callable_name(CXCursor function);
/* "template <class T, int N>", or NULL if it is not a template. */
const char *template_head(CXCursor cursor, bool with_defaults);

#endif
