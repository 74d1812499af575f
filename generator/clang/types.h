/* Spells a parameter's type so that it means the same in the generated header as in INPUT. */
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

/* Without its outermost qualifiers; an array is the pointer that it decays to. */
Declarator name_type(TypeNaming *naming, CXType type);
/* From a pointer to their elements: `double (*)[*]`, which only a prototype in C can have. */
Declarator pointer_to_rows(Declarator pointer, int rank);
/* Canonical and unqualified, for the generated source alone. */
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
