/* Lets kgen edit the user's headers: for C's conversions, complex types and `omp simd`.
 *
 * kgen writes none of the user's files. libclang reads a changed header from memory. In the
 * generated source, its #include is replaced by the new text, between line markers, and so is the
 * #include of each header on the way to it. <complex.h> and <tgmath.h> may be replaced by kgen's.
 */
#ifndef KGEN_HEADER_COPIES_H
#define KGEN_HEADER_COPIES_H

#include "model.h"
#include "clang/unit.h"

/* Those that the compiler reads only by way of INPUT, not by -include or a library. */
UserHeaders editable_headers(Unit *unit);
/* NULL unless editable_headers() has listed it. */
UserHeader *find_header(const Unit *unit, CXFile file);
/* From the next parse on. Its lines must keep their numbers. */
void change_header(Unit *unit, UserHeader *header, const char *text);
/* Likewise, but the text keeps its offsets, so that its tokens serve until then. */
void blank_in_header(Unit *unit, UserHeader *header, Span span);
/* Decides which headers are copied. Call it after each parse. */
void choose_copies(Unit *unit);
bool is_copied(const Unit *unit, CXFile file);
void copy_headers(const Unit *unit, Module *module);

#endif
