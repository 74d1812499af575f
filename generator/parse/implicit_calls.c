/* The calls that no expression spells: destructors, the constructors of bases and fields, default
 * member initialisers, and the machinery of a range-based for.
 *
 * libclang lists the fields of an instantiated class but not its functions or bases. Those come
 * from a probe where the class can be named, and otherwise from its template, where whatever
 * depends on the arguments counts as unseen. */
#include "parse/call_graph.h"

#include "parse/probes.h"

#include <string.h>

enum { DEEPEST_BASES = 8 };

static CXSourceLocation at(CXCursor cursor)
{
    return clang_getCursorLocation(cursor);
}

/* Where the members are written: the class itself, or its template. */
static CXCursor written_class(CXCursor class_cursor)
{
    for (;;) {
        const CXCursor definition = clang_getCursorDefinition(class_cursor);
        class_cursor = is_null(definition) ? class_cursor : definition;
        const Cursors members = children_of(class_cursor);
        EACH(member, members)
            if (clang_isDeclaration(member->kind) || member->kind == CXCursor_CXXBaseSpecifier)
                return class_cursor;
        const CXCursor pattern = clang_getSpecializedCursorTemplate(class_cursor);
        if (is_null(pattern))
            return class_cursor;
        class_cursor = pattern;
    }
}

static bool performs(CXCursor member, Implicit implicit)
{
    if (!is_function(member) || clang_CXXMethod_isDefaulted(member) ||
        clang_getCursorAvailability(member) == CXAvailability_NotAvailable)
        return false;
    switch (implicit) {
    case IMPLICIT_CONSTRUCT:
        return clang_CXXConstructor_isDefaultConstructor(member);
    case IMPLICIT_COPY:
        return clang_CXXConstructor_isCopyConstructor(member) ||
               clang_CXXConstructor_isMoveConstructor(member) ||
               equal(name_of(member), "operator=");
    case IMPLICIT_INHERIT:
        return member.kind == CXCursor_Constructor;
    case IMPLICIT_DESTROY:
        return member.kind == CXCursor_Destructor;
    default:
        return false;
    }
}

/* Walks statements about `kgen_object`, a reference to the class. False if they do not compile. */
static bool walk_probe(Walk walk, const char *statements)
{
    const char *name = type_text(type_of(walk.function->cursor));
    if (strstr(name, "(lambda") || strstr(name, "(unnamed") || strstr(name, "type-parameter-"))
        return false;
    Unit *unit = walk.graph->unit;
    const Answer answer = ask(unit, end_of_input(unit),
                              format("using kgen_type = %s; kgen_type *kgen_pointer = nullptr; "
                                     "kgen_type &kgen_object = *kgen_pointer; { %s }",
                                     name, statements));
    if (answer.body)
        walk_node(walk, last_child(answer.body));
    return !answer.error;
}

static void walk_iteration(Walk walk)
{
    static const char loop[] = "auto at = %s; auto stop = %s; (void)(at != stop); ++at; (void)*at;";
    if (!walk_probe(walk, format(loop, "kgen_object.begin()", "kgen_object.end()")) &&
        !walk_probe(walk, format(loop, "begin(kgen_object)", "end(kgen_object)")))
        add_effects(walk, EFFECT(UNSEEN), "its iterators", at(walk.function->cursor));
}

void walk_implicit(Walk walk)
{
    static const char *const probes[] = {[IMPLICIT_CONSTRUCT] = "kgen_type made;",
                                         [IMPLICIT_COPY] =
                                             "kgen_type made(kgen_object); made = kgen_object;",
                                         [IMPLICIT_DESTROY] = "kgen_object.~kgen_type();"};
    const Implicit implicit = walk.function->implicit;
    const CXCursor class_cursor = walk.function->cursor;
    if (implicit == IMPLICIT_ITERATE) {
        walk_iteration(walk);
        return;
    }
    const CXCursor written = written_class(class_cursor);
    const bool is_instance = !equal(identity_of(written), identity_of(class_cursor));
    const Cursors members = children_of(written);
    bool is_user_provided = false;
    EACH(member, members) {
        if (!performs(*member, implicit))
            continue;
        is_user_provided = true;
        /* Libraries only fill in values when they construct or copy, and probes cost a parse. */
        if (is_instance && walk.function->is_library && implicit != IMPLICIT_DESTROY)
            break;
        if (is_instance && probes[implicit] && walk_probe(walk, probes[implicit]))
            break;
        add_call(walk, *member, at(*member));
    }
    if (!is_user_provided || is_instance)
        walk_parts(walk, implicit == IMPLICIT_INHERIT ? IMPLICIT_CONSTRUCT : implicit,
                   class_cursor);
}

/* Whether the constructor that is being walked names this field or base in its initialisers. */
static bool is_initialised(Walk walk, CXCursor part)
{
    if (!walk.function->tree)
        return false;
    EACH(child, walk.function->tree->children) {
        const CXCursor named = clang_getCursorReferenced((*child)->cursor);
        if (((*child)->kind == CXCursor_MemberRef || (*child)->kind == CXCursor_TypeRef) &&
            equal(identity_of(named), identity_of(part)))
            return true;
    }
    return false;
}

/* A base that depends on the template's arguments is its own template, or one of them. */
static void walk_dependent_base(Walk walk, Implicit implicit, CXCursor base, CXType derived)
{
    const CXCursor named = clang_getTypeDeclaration(clang_getCursorType(base));
    if (named.kind == CXCursor_ClassTemplate && !is_in_library(at(named))) {
        const Cursors members = children_of(written_class(named));
        EACH(member, members)
            if (performs(*member, implicit))
                add_call(walk, *member, at(base));
        if (walk.depth++ < DEEPEST_BASES)
            walk_parts(walk, implicit, named);
    }
    for (int n = 0; n < clang_Type_getNumTemplateArguments(derived); n++)
        add_implicit_call(
            walk, implicit,
            clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(derived, (unsigned)n)),
            at(base));
}

void walk_parts(Walk walk, Implicit implicit, CXCursor class_cursor)
{
    const CXType type = type_of(class_cursor);
    const bool constructs = implicit == IMPLICIT_CONSTRUCT;
    const Cursors members = children_of(written_class(class_cursor));
    Cursors fields = fields_of(type);
    EACH(member, members) {
        if (member->kind == CXCursor_FieldDecl && type.kind != CXType_Record)
            PUSH(fields, *member);
        if (member->kind != CXCursor_CXXBaseSpecifier)
            continue;
        const CXType base = type_of(*member);
        /* An inherited constructor bears the name of the base that it comes from. */
        const bool inherits = walk.function->cursor.kind == CXCursor_Constructor &&
                              !starts_with(name_of(walk.function->cursor), name_of(class_cursor));
        if (base.kind != CXType_Record)
            walk_dependent_base(walk, inherits ? IMPLICIT_INHERIT : implicit, *member, type);
        else if (!constructs || !is_initialised(walk, clang_getTypeDeclaration(base)))
            add_implicit_call(walk, inherits ? IMPLICIT_INHERIT : implicit, base, at(*member));
    }
    EACH(field, fields) {
        if (constructs && is_initialised(walk, *field))
            continue;
        const Node *initialiser = constructs ? last_child(tree_of(*field)) : NULL;
        if (initialiser && clang_isExpression(initialiser->kind))
            walk_node(walk, initialiser);
        add_implicit_call(walk, implicit, type_of(*field), at(*field));
    }
}
