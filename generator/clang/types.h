/* Spells a parameter's type so that it means the same in the generated header as in INPUT.
 *
 * The header does not include INPUT. So typedefs are resolved, and each struct needs a
 * prerequisite: a forward declaration such as `struct grid;`, or an #include of the header that
 * defines it. */
#ifndef KGEN_TYPES_H
#define KGEN_TYPES_H

#include "model.h"
#include "clang/unit.h"

typedef struct {
    const Unit *unit;
    const Parameter *parameter; /* that errors are about */
    bool is_for_source;         /* the header does not name it, so it may be INPUT's own */
    bool needs_cxx;
    LIST(Prerequisite) prerequisites;
} TypeNaming;

/* Drops the type's outermost qualifiers. An array becomes the pointer that it decays to. */
Declarator name_type(TypeNaming *naming, CXType type);
/* Turns `double *` into `double (*)[*]`, which only a prototype in C can have. */
Declarator pointer_to_rows(Declarator pointer, int rank);
/* The canonical type without qualifiers. It is valid in the generated source, but maybe not in the
 * header. */
const char *plain_type_text(CXType type);
/* As in `typedef struct { ... } name;`, which cannot be declared ahead. */
bool lacks_tag(CXCursor declaration);
/* "struct", "union", "class" or "enum". */
const char *tag_of(CXCursor declaration);
/* The real type behind a complex one, built in or respelled; CXType_Invalid for any other. */
CXType complex_part(CXType type);
/* NULL if Fortran has no such type. */
const char *fortran_type(CXType type);

#endif
