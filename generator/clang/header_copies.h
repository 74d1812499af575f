/* Brings changed headers (clang/complex.h, clang/lower/omp_simd.h) into the generated source.
 *
 * kgen writes none of the user's files. So the #include of a changed header is replaced by that
 * header's new text, between line markers, and so is the #include of each header on the way to it.
 * <complex.h> and <tgmath.h> are replaced by kgen's own. */
#ifndef KGEN_HEADER_COPIES_H
#define KGEN_HEADER_COPIES_H

#include "model.h"
#include "clang/unit.h"

/* The user's headers that the compiler reads only by way of INPUT, not by -include or a library. */
UserHeaders editable_headers(const Unit *unit);
/* Decides which headers are copied. Call it after each parse. */
void choose_copies(Unit *unit);
bool is_copied(const Unit *unit, CXFile file);
void copy_headers(const Unit *unit, Module *module);

#endif
