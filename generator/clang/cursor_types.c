#include "clang/cursor_types.h"

#include "clang/cursor_names.h"

CXType type_of(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

const char *type_text(CXType type)
{
    return without(take_string(clang_getTypeSpelling(type)), "(anonymous namespace)::");
}

CXType referred(CXType type)
{
    return is_reference(type) ? clang_getPointeeType(type) : type;
}

CXType innermost_element(CXType type)
{
    type = clang_getCanonicalType(type);
    return is_array(type) ? innermost_element(clang_getArrayElementType(type)) : type;
}

static enum CXVisitorResult add_field(CXCursor cursor, CXClientData list)
{
    PUSH(*(Cursors *)list, cursor);
    return CXVisit_Continue;
}

Cursors fields_of(CXType type)
{
    Cursors fields = {0};
    clang_Type_visitFields(type, add_field, &fields);
    return fields;
}

bool has_mutable_field(CXType type)
{
    type = innermost_element(type);
    if (type.kind != CXType_Record)
        return false;
    const Cursors fields = fields_of(type);
    EACH(field, fields)
        if (clang_CXXField_isMutable(*field) || has_mutable_field(type_of(*field)))
            return true;
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier && has_mutable_field(type_of(*member)))
            return true;
    return false;
}

bool is_integer(CXType type)
{
    return type.kind >= CXType_Bool && type.kind <= CXType_Int128;
}

bool is_floating(CXType type)
{
    return (type.kind >= CXType_Float && type.kind <= CXType_LongDouble) ||
           type.kind == CXType_Float16;
}

bool is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

bool has_variable_length(CXType type)
{
    if (type.kind == CXType_Pointer)
        return has_variable_length(clang_getPointeeType(type));
    return type.kind == CXType_VariableArray ||
           (is_array(type) && has_variable_length(clang_getArrayElementType(type)));
}

bool is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

bool is_pointer_like(CXType type)
{
    return type.kind == CXType_Pointer || is_array(type);
}

CXType pointee_of(CXType type)
{
    return clang_getCanonicalType(is_array(type) ? clang_getArrayElementType(type)
                                                 : clang_getPointeeType(type));
}

bool is_same_class(CXType a, CXType b)
{
    return a.kind == CXType_Record && b.kind == CXType_Record &&
           is_same_entity(clang_getTypeDeclaration(a), clang_getTypeDeclaration(b));
}

bool has_bases(CXType type)
{
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier)
            return true;
    return false;
}

bool is_similar(CXType a, CXType b)
{
    if (a.kind != b.kind)
        return false;
    if (is_pointer_like(a))
        return is_similar(pointee_of(a), pointee_of(b));
    return (a.kind != CXType_Record && a.kind != CXType_Enum) ||
           is_same_entity(clang_getTypeDeclaration(a), clang_getTypeDeclaration(b));
}
