#include "clang/prepare/declarators.h"

#include "clang/types.h"

#include <string.h>

/* An array's qualifiers belong to its elements, but libclang shows them on the array. */
static const char *qualifiers_of(CXType type)
{
    return format("%s%s", clang_isConstQualifiedType(type) ? "const " : "",
                  clang_isVolatileQualifiedType(type) ? "volatile " : "");
}

static const char *declare(CXType type, const char *outer_qualifiers, const char *inner)
{
    type = clang_getCanonicalType(type);
    const char *qualifiers = *qualifiers_of(type) ? qualifiers_of(type) : outer_qualifiers;
    if (type.kind == CXType_Pointer)
        return declare(clang_getPointeeType(type), "", format("*%s%s", qualifiers, inner));
    if (is_array(type)) {
        const long long length = clang_getArraySize(type);
        return declare(clang_getArrayElementType(type), qualifiers,
                       format(strchr("*&", *inner) && *inner ? "(%s)[%s]" : "%s[%s]", inner,
                              length < 0 ? "" : format("%lld", length)));
    }
    if (type.kind == CXType_Complex)
        return format("%s%s _Complex %s", qualifiers, type_text(clang_getElementType(type)), inner);
    return format("%s%s %s", qualifiers, plain_type_text(type), inner);
}

const char *declared_as(CXType type, const char *inner)
{
    return declare(type, "", inner);
}

Rows rows_of(CXType pointer)
{
    pointer = clang_getCanonicalType(pointer);
    Rows rows = {.qualifiers = is_array(pointer) ? qualifiers_of(pointer) : ""};
    for (rows.element = pointee_of(pointer);; rows.element = pointee_of(rows.element)) {
        rows.qualifiers = *rows.qualifiers ? rows.qualifiers : qualifiers_of(rows.element);
        if (!is_array(rows.element))
            return rows;
        rows.rank++;
        rows.is_variable |= rows.element.kind == CXType_VariableArray;
    }
}

const char *element_pointer_declared_as(CXType pointer, const char *inner)
{
    const Rows rows = rows_of(pointer);
    return declare(rows.element, rows.qualifiers, format("*%s", inner));
}

const char *pointer_declared_as(CXType pointer, const char *inner)
{
    const Rows rows = rows_of(pointer);
    return rows.is_variable ? element_pointer_declared_as(pointer, inner)
                            : declare(pointee_of(clang_getCanonicalType(pointer)), rows.qualifiers,
                                      format("*%s", inner));
}

const char *empty_rows(Rows rows, Strings lengths)
{
    return format("kgen_rows<%s, %d>{nullptr, {(long)(%s)}}",
                  declare(rows.element, rows.qualifiers, ""), rows.rank,
                  join(lengths, "), (long)("));
}

const char *block_with_rows(const char *name, Rows rows, Strings lengths)
{
    return format("auto kgen_rows_%s = %s = %s; { __attribute__((__unused__)) auto %s = "
                  "kgen_rows_%s; ",
                  name, empty_rows(rows, lengths), name, name, name);
}
