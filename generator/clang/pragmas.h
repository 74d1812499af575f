/* Finds INPUT's kgen pragmas, parses them, and attaches each to the declaration or the `for` loop
 * that follows it. A pragma may be a `#pragma` line or a `_Pragma` operator, also inside a
 * macro. */
#ifndef KGEN_PRAGMAS_H
#define KGEN_PRAGMAS_H

#include "model.h"
#include "clang/unit.h"

typedef struct {
    Pragma pragma;
    Span span;    /* of the directive, or of the macro call that makes it */
    size_t order; /* among the pragmas of one macro call */
    bool is_directive;
    Phrases tokens;
    const Declaration *declaration; /* that follows it; for a loop, that holds the loop */
    size_t loop;                    /* for a loop: the offset of its `for` */
} PragmaSite;

typedef LIST(PragmaSite) PragmaSites;

typedef struct {
    Phrases tokens;
    CXSourceLocation start; /* of the first token */
} HeaderPragma;

typedef LIST(HeaderPragma) HeaderPragmas;

/* The kgen pragmas in the user's headers, not parsed. */
HeaderPragmas find_header_pragmas(const Unit *unit);
/* From a token between a lane loop's pragma and its `for`, steps over one directive, _Pragma or
 * skipped token. Returns `at` if it is anything else. */
size_t after_loop_pragma(const Unit *unit, size_t at, const PragmaSite *site);
/* Returns the valid pragmas of declarations, and adds those of loops to `loops`. Also adds the
 * edits that hide all of them from the compiler. */
PragmaSites find_pragmas(Unit *unit, Module *module, PragmaSites *loops);

#endif
