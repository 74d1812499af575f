#include "clang/layout.h"

#include "clang/cursor_names.h"

#include <inttypes.h>

enum { MOST_MEMBERS = 256, LONGEST_LISTED_ARRAY = 32 };

static int64_t size_of(CXType type)
{
    const long long size = clang_Type_getSizeOf(type);
    return size > 0 ? size : 0;
}

Type ir_type_of(CXType type)
{
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Enum)
        return ir_type_of(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    if (type.kind == CXType_Bool)
        return BOOL_TYPE;
    if (type.kind == CXType_Pointer || type.kind == CXType_NullPtr || is_reference(type))
        return POINTER_TYPE;
    if (is_integer(type) && size_of(type) <= OFFSET_TYPE.size)
        return (Type){type.kind >= CXType_Char_S ? TYPE_SIGNED : TYPE_UNSIGNED, size_of(type)};
    if (is_floating(type))
        return (Type){TYPE_FLOAT, size_of(type)};
    if (is_array(type))
        return (Type){TYPE_ARRAY, size_of(type)};
    /* Asking for the size of what has none, such as a set of overloads, crashes libclang. */
    const bool has_size = is_integer(type) || type.kind == CXType_Record ||
                          type.kind == CXType_Complex || type.kind == CXType_Vector ||
                          type.kind == CXType_ExtVector || type.kind == CXType_MemberPointer;
    return type.kind == CXType_Void || type.kind == CXType_Invalid
               ? VOID_TYPE
               : (Type){TYPE_OBJECT, has_size ? size_of(type) : 0};
}

Type decayed_type_of(CXType type)
{
    const Type plain = ir_type_of(type);
    return plain.kind == TYPE_ARRAY ? POINTER_TYPE : plain;
}

static int64_t in_bytes(long long bits)
{
    return bits < 0 ? UNKNOWN_OFFSET : bits / 8;
}

int64_t offset_of_field(CXType holder, CXCursor field)
{
    CXCursor owner = clang_getCursorSemanticParent(field);
    const bool is_bit_field = clang_Cursor_isBitField(field);
    if (is_same_class(holder, type_of(owner)))
        return is_bit_field ? 0 : in_bytes(clang_Cursor_getOffsetOfField(field));
    if (is_bit_field)
        return offset_of_base(holder, type_of(owner));
    while (clang_Cursor_isAnonymousRecordDecl(owner) && !is_same_class(holder, type_of(owner)))
        owner = clang_getCursorSemanticParent(owner);
    return is_class(owner) && offset_of_base(holder, type_of(owner)) == 0
               ? in_bytes(clang_Type_getOffsetOf(type_of(owner), name_of(field)))
               : UNKNOWN_OFFSET;
}

static Types bases_of(CXType type, bool *has_virtual_base)
{
    Types bases = {0};
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members) {
        if (member->kind != CXCursor_CXXBaseSpecifier)
            continue;
        PUSH(bases, type_of(*member));
        *has_virtual_base |= clang_isVirtualBase(*member) != 0;
        if (type_of(*member).kind == CXType_Record)
            bases_of(type_of(*member), has_virtual_base);
    }
    return bases;
}

static bool declares_virtual_method(CXType type)
{
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members)
        if (clang_CXXMethod_isVirtual(*member))
            return true;
    return false;
}

/* Bases lie before a class's own fields, so one that fills all that room must start it. */
static bool fills_room_for_bases(CXType derived, CXType base)
{
    const Cursors fields = fields_of(derived);
    if (!fields.count)
        return size_of(derived) <= size_of(base);
    const CXType first = type_of(fields.items[0]);
    const int64_t room = in_bytes(clang_Cursor_getOffsetOfField(fields.items[0]));
    /* An empty field may share its place with a base. */
    return !(first.kind == CXType_Record && size_of(first) <= 1) && room >= 0 &&
           room <= size_of(base);
}

int64_t offset_of_base(CXType derived, CXType base)
{
    if (is_same_class(derived, base))
        return 0;
    bool has_virtual_base = false;
    const Types bases = bases_of(derived, &has_virtual_base);
    /* A cast asks both ways, so `base` may be the class that is derived. */
    if (!bases.count || has_virtual_base || base.kind != CXType_Record ||
        size_of(base) > size_of(derived))
        return UNKNOWN_OFFSET;
    /* An only base comes first, unless a pointer to a table of virtual methods does. */
    if (bases.count == 1 && bases.items[0].kind == CXType_Record &&
        !declares_virtual_method(derived))
        return offset_of_base(bases.items[0], base);
    return fills_room_for_bases(derived, base) ? 0 : UNKNOWN_OFFSET;
}

static int64_t end_of_data(CXType type)
{
    int64_t end = 0;
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        const long long bits = clang_Cursor_isBitField(*field)
                                   ? clang_getFieldDeclBitWidth(*field)
                                   : 8 * ir_type_of(type_of(*field)).size;
        const int64_t own = in_bytes(clang_Cursor_getOffsetOfField(*field) + bits + 7);
        end = own > end ? own : end;
    }
    bool has_virtual_base = false;
    const Types bases = bases_of(type, &has_virtual_base);
    /* Fields follow the bases, but an empty one may lie among them. */
    if (!bases.count ||
        (fields.count && !has_virtual_base && end > size_of(type) - OFFSET_TYPE.size))
        return end;
    return !fields.count && bases.count == 1 && bases.items[0].kind == CXType_Record &&
                   offset_of_base(type, bases.items[0]) == 0
               ? end_of_data(bases.items[0])
               : size_of(type);
}

int64_t padding_at_end(CXType type)
{
    return type.kind == CXType_Record && size_of(type) ? size_of(type) - end_of_data(type) : 0;
}

static void add_members(Members *members, CXType type, const char *name, int64_t offset)
{
    const Type plain = ir_type_of(type);
    if (members->count == MOST_MEMBERS)
        return;
    if (plain.kind == TYPE_POINTER || is_integer_type(plain)) {
        const CXType element = pointee_of(type);
        PUSH(*members, {name, offset, ir_type_of(element).size, padding_at_end(element),
                        clang_isRestrictQualifiedType(type), clang_isConstQualifiedType(element)});
    }
    const int64_t length = clang_getArraySize(type);
    for (int64_t n = 0; n < length && length <= LONGEST_LISTED_ARRAY; n++)
        add_members(members, pointee_of(type), format("%s[%" PRId64 "]", name, n),
                    offset + n * (plain.size / length));
    if (type.kind != CXType_Record)
        return;
    bool has_virtual_base = false;
    const Types bases = bases_of(type, &has_virtual_base);
    EACH(base, bases)
        if (offset_of_base(type, *base) == 0)
            add_members(members, *base, name, offset);
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        const char *own = name_of(*field);
        const int64_t place = offset_of_field(type, *field);
        if (place != UNKNOWN_OFFSET && !clang_Cursor_isBitField(*field))
            add_members(members, type_of(*field),
                        is_identifier(own) ? format("%s%s%s", name, *name ? "." : "", own) : name,
                        offset + place);
    }
}

Members members_within(CXType type, const char *prefix)
{
    Members members = {0};
    if (type.kind == CXType_Record)
        add_members(&members, type, prefix, 0);
    return members;
}
