#include "clang/device_types.h"

#include "clang/types.h"

static const char *in_template_arguments(Unit *unit, CXType type)
{
    const char *found = NULL;
    for (int n = 0; !found && n < clang_Type_getNumTemplateArguments(type); n++)
        found = long_double_in(unit, clang_Type_getTemplateArgumentAsType(type, (unsigned)n));
    return found;
}

/* libclang shows an instance's bases as its template wrote them, so a base that depends on the
 * arguments counts as holding them. */
static const char *in_bases(Unit *unit, CXType type)
{
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members) {
        if (member->kind != CXCursor_CXXBaseSpecifier)
            continue;
        const CXType base = type_of(*member);
        const char *found = base.kind == CXType_Record ? long_double_in(unit, base)
                                                       : in_template_arguments(unit, type);
        if (found)
            return found;
    }
    return NULL;
}

/* Searches the class's bases, and its fields before `end`, which may be the null cursor. */
static const char *in_parts(Unit *unit, CXType type, CXCursor end)
{
    const char *found = in_bases(unit, type);
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        if (found || clang_equalCursors(*field, end))
            break;
        found = long_double_in(unit, type_of(*field));
        if (found && innermost_element(type_of(*field)).kind != CXType_Record &&
            complex_part(type).kind == CXType_Invalid)
            found = format("%s (the member '%s' of '%s')", found, name_of(*field),
                           plain_type_text(type));
    }
    return found;
}

const char *long_double_in(Unit *unit, CXType type)
{
    type = innermost_element(type);
    if (type.kind == CXType_Complex || type.kind == CXType_Vector)
        type = clang_getCanonicalType(clang_getElementType(type));
    if (type.kind != CXType_Record)
        return type.kind == CXType_LongDouble ? "long double" : NULL;
    const CXCursor declaration = clang_getTypeDeclaration(type);
    const char *found = cursor_map_get(&unit->parsed.long_doubles, declaration);
    if (!found) {
        /* This ends the recursion if a template's argument is the class that derives from it. */
        cursor_map_put(&unit->parsed.long_doubles, declaration, "");
        found = in_parts(unit, type, clang_getNullCursor());
        if (found)
            cursor_map_put(&unit->parsed.long_doubles, declaration, (void *)found);
    }
    return found && *found ? found : NULL;
}

const char *long_double_before(Unit *unit, CXCursor field)
{
    CXCursor owner = clang_getCursorSemanticParent(field);
    if (!clang_Cursor_isAnonymousRecordDecl(owner))
        return owner.kind != CXCursor_UnionDecl && long_double_in(unit, type_of(owner))
                   ? in_parts(unit, type_of(owner), field)
                   : NULL;
    while (clang_Cursor_isAnonymousRecordDecl(owner))
        owner = clang_getCursorSemanticParent(owner);
    return is_class(owner) ? long_double_in(unit, type_of(owner)) : NULL;
}
