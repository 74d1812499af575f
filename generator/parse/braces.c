/* libclang shows the braces that fill a struct or an array as they are written, without the
 * constructors and conversions that turn items into parts. This pairs them up as C++ does. */
#include "parse/call_graph.h"

typedef struct {
    Walk walk;
    const Node *list;
    size_t next;
} Filling;

static bool has_member(CXType type, enum CXCursorKind kind)
{
    if (type.kind != CXType_Record)
        return false;
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members)
        if ((member->kind == kind || clang_getTemplateCursorKind(*member) == kind) &&
            !clang_CXXMethod_isDefaulted(*member))
            return true;
    return false;
}

static bool may_have_member(CXType type, enum CXCursorKind kind)
{
    return has_member(type, kind) || has_member(type, CXCursor_CXXBaseSpecifier);
}

static bool is_same_class(CXType a, CXType b)
{
    return a.kind == CXType_Record &&
           clang_equalCursors(clang_getTypeDeclaration(a), clang_getTypeDeclaration(b));
}

/* False if the item cannot become the part, and so begins the part's own list. */
static bool convert(Walk walk, CXType part, const Node *item)
{
    const CXSourceLocation where = clang_getCursorLocation(item->cursor);
    const CXType type = type_of(item->cursor);
    Types arguments = {0};
    if (item->kind == CXCursor_InitListExpr && type.kind == CXType_Void) {
        EACH(child, item->children)
            PUSH(arguments, type_of((*child)->cursor));
    } else if (item->kind == CXCursor_InitListExpr || (is_array(part) && is_array(type))) {
        return true;
    } else if (is_same_class(part, type)) {
        add_implicit_call(walk, IMPLICIT_COPY, part, where);
        return true;
    } else if (may_have_member(part, CXCursor_Constructor) ||
               may_have_member(type, CXCursor_ConversionFunction)) {
        PUSH(arguments, type);
    } else {
        return part.kind != CXType_Record && !is_array(part);
    }
    if (!is_array(part) && walk_construction(walk, part, arguments))
        return true;
    if (item->kind != CXCursor_InitListExpr && !has_member(part, CXCursor_Constructor) &&
        (part.kind == CXType_Record || is_array(part)))
        return false;
    add_effects(walk, EFFECT(UNSEEN), "a constructor that braces call", where);
    return true;
}

/* As in `.x = 1` and `[2] = 1`. */
static bool is_designated(const Node *item)
{
    return item->kind == CXCursor_UnexposedExpr && item->children.count > 1 &&
           type_of(item->cursor).kind == CXType_Void;
}

static void fill(Filling *filling, CXType whole);

static bool has_items_left(const Filling *filling)
{
    return filling->next < filling->list->children.count &&
           !is_designated(filling->list->children.items[filling->next]);
}

static void fill_part(Filling *filling, CXType part)
{
    if (!has_items_left(filling))
        return;
    const size_t before = filling->next;
    if (!convert(filling->walk, part, filling->list->children.items[before]))
        fill(filling, part);
    filling->next += filling->next == before;
}

static void fill(Filling *filling, CXType whole)
{
    for (long long n = 0; n < clang_getArraySize(whole) && has_items_left(filling); n++)
        fill_part(filling, clang_getCanonicalType(clang_getArrayElementType(whole)));
    if (whole.kind != CXType_Record)
        return;
    const Cursors members = members_of(clang_getTypeDeclaration(whole));
    EACH(member, members) {
        if (member->kind != CXCursor_CXXBaseSpecifier || !has_items_left(filling))
            continue;
        if (type_of(*member).kind != CXType_Record)
            add_effects(filling->walk, EFFECT(UNSEEN), "a base that braces fill",
                        clang_getCursorLocation(filling->list->cursor));
        fill_part(filling, type_of(*member));
    }
    const Cursors fields = fields_of(whole);
    EACH(field, fields)
        fill_part(filling, type_of(*field));
}

void walk_braces(Walk walk, const Node *list)
{
    const CXType type = type_of(list->cursor);
    const CXSourceLocation where = clang_getCursorLocation(list->cursor);
    add_implicit_call(walk, IMPLICIT_CONSTRUCT, type, where);
    add_implicit_call(walk, IMPLICIT_DESTROY, type, where);
    Filling filling = {walk, list, 0};
    if (list->children.count == 1 && is_same_class(type, type_of(last_child(list)->cursor)))
        fill_part(&filling, type);
    fill(&filling, type);
    EACH(item, list->children) {
        if (!is_designated(*item))
            continue;
        const Node *designator = (*item)->children.items[(*item)->children.count - 2];
        const CXType part = designator->kind == CXCursor_MemberRef
                                ? type_of(clang_getCursorReferenced(designator->cursor))
                                : innermost_element(type);
        convert(walk, part, last_child(*item));
    }
}
