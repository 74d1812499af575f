/* Finds INPUT's kgen pragmas and the declaration that each stands before. */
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
    const Declaration *declaration; /* that it marks; of a lane loop, that holds it */
    size_t loop;                    /* of a lane loop: the offset of its `for` */
} PragmaSite;

typedef LIST(PragmaSite) PragmaSites;

typedef struct {
    Phrases tokens;
    CXSourceLocation start; /* of the first token */
} HeaderPragma;

typedef LIST(HeaderPragma) HeaderPragmas;

/* Those in the user's headers, unparsed. */
HeaderPragmas find_header_pragmas(const Unit *unit);
/* From a token between a lane loop's pragma and its `for`, steps over one directive, _Pragma or
 * skipped token. Returns `at` if it is anything else. */
size_t after_loop_pragma(const Unit *unit, size_t at, const PragmaSite *site);
/* Those that are well formed; the ones before loops go to `loops`. Also adds the edits that keep
 * all from the next compiler. */
PragmaSites find_pragmas(Unit *unit, Module *module, PragmaSites *loops);

#endif
