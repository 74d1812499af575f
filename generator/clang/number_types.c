#include "clang/number_types.h"

#include "clang/cursor_names.h"
#include "clang/cursor_types.h"
#include "clang/layout.h"
#include "clang/lower/halves.h"
#include "clang/types.h"

#include <string.h>

/* A struct with more members than this, nested ones included, counts as plain bytes. */
enum { MOST_MEMBERS = 256 };

static const char *name_of_number(CXType type)
{
    const Type scalar = ir_type_of(type);
    const int bits = 8 * (int)scalar.size;
    const CXType part = complex_part(type);
    if (is_half_class(type))
        return strstr(name_of(clang_getTypeDeclaration(type)), "bfloat") ? "bfloat16" : "float16";
    if (part.kind == CXType_Float || part.kind == CXType_Double)
        return part.kind == CXType_Float ? "complex64" : "complex128";
    if (scalar.kind == TYPE_BOOL)
        return "bool";
    if (scalar.kind == TYPE_SIGNED || scalar.kind == TYPE_UNSIGNED)
        return format("%sint%d", scalar.kind == TYPE_SIGNED ? "" : "u", bits);
    return scalar.kind == TYPE_FLOAT && bits <= 64 ? format("float%d", bits) : NULL;
}

static const char *common_number(CXType type, int *members)
{
    type = innermost_element(type);
    if (equal(name_of(clang_getTypeDeclaration(type)), "HIP_vector_type"))
        return common_number(clang_Type_getTemplateArgumentAsType(type, 0), members);
    const char *common = name_of_number(type);
    if (common || type.kind != CXType_Record || has_bases(type))
        return common;
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        const char *own = ++*members > MOST_MEMBERS || clang_Cursor_isBitField(*field)
                              ? NULL
                              : common_number(type_of(*field), members);
        if (!own || (common && !equal(own, common)))
            return NULL;
        common = own;
    }
    return common;
}

NumberType number_type_of(CXType type)
{
    type = clang_getCanonicalType(type);
    const long long alignment = clang_Type_getAlignOf(innermost_element(type));
    int members = 0;
    return (NumberType){.name = common_number(type, &members),
                        .is_single = name_of_number(type) != NULL,
                        .alignment = alignment > 0 ? alignment : 1};
}
