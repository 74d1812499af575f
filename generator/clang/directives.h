/* Finds the OpenMP and OpenACC directives in the user's files.
 *
 * Without -fopenmp libclang drops them, and reports only the first, so they are read from the
 * tokens: `#pragma` lines, `_Pragma` operators, and calls of macros that lead to one. */
#ifndef KGEN_DIRECTIVES_H
#define KGEN_DIRECTIVES_H

#include "clang/unit.h"

typedef struct {
    const char *name; /* such as "omp parallel for" */
    Strings words;    /* all that it says, from "omp" or "acc" on */
    Location where;
    Span span;   /* of the line, the operator or the macro call */
    size_t next; /* the offset of the code that follows */
    bool ends_block;
    bool needs_openmp; /* this parse skipped it, or its macro, under `#ifdef _OPENMP` or the like */
} ForeignDirective;

typedef LIST(ForeignDirective) ForeignDirectives;

/* The directives of one parse, by the path of their file. */
typedef struct {
    Map by_path;
    Map threadprivate; /* the names in such directives */
} DirectiveIndex;

DirectiveIndex index_directives(const Unit *unit);
/* Those in the text of a declaration, in order. */
ForeignDirectives directives_within(const DirectiveIndex *index, const Unit *unit, CXCursor cursor);
/* Whether these tokens hold no statement, not even in a #define. Under `#ifdef _OPENMP`, the index
 * then has their directives, so it does not matter which branch the compiler takes. */
bool holds_only_directives(const Source *source, size_t first, size_t end);

#endif
