/* Lets kgen edit the user's headers.
 *
 * kgen writes none of the user's files. libclang reads a changed header from memory. In the
 * generated source, its #include is replaced by the new text, between line markers, and so is the
 * #include of each header on the way to it. <complex.h> and <tgmath.h> may be replaced by kgen's.
 *
 * C's conversions, complex types and `omp simd` change the text that libclang reads. An Edit, as
 * for an atomic, only goes into the copy, so it changes no IR and no fingerprint. */
#ifndef KGEN_HEADER_COPIES_H
#define KGEN_HEADER_COPIES_H

#include "model.h"
#include "clang/unit.h"

/* The headers that the compiler reads only through INPUT, and not through -include or a library. */
UserHeaders editable_headers(Unit *unit);
/* NULL unless editable_headers() has listed it. */
UserHeader *find_header(const Unit *unit, CXFile file);
/* Replaces the header's text, from the next parse on. Its lines must keep their numbers. */
void change_header(Unit *unit, UserHeader *header, const char *text);
/* Replaces a header's text before the first parse. */
void replace_header(Unit *unit, Source source);
/* Overwrites the span with spaces. Offsets do not move, so the header's tokens stay valid. */
void blank_in_header(Unit *unit, UserHeader *header, Span span);
/* Changes the header by making these insertions. */
void insert_in_header(Unit *unit, UserHeader *header, Edits insertions);

/* The text of INPUT or of an editable header; NULL for any other file. */
const Source *editable_source(Unit *unit, CXFile file);
/* A token of INPUT or of an editable header. `source` is NULL for any other file. */
typedef struct {
    const Source *source;
    size_t index;
} TokenPlace;
TokenPlace editable_token(Unit *unit, CXSourceLocation location);
/* Adds an EDIT_INSERT or an EDIT_REMOVE. A header's first edit counts as a change. */
void add_edit(Unit *unit, const Source *source, Edit edit);
/* Adds an edit that inserts a mark before the token. */
void add_mark(Unit *unit, TokenPlace place, EditKind mark);
bool has_header_edits(const Unit *unit);

/* Decides which headers are copied. Call it after each parse. */
void choose_copies(Unit *unit);
bool is_copied(const Unit *unit, CXFile file);
void copy_headers(Unit *unit, Module *module);

#endif
