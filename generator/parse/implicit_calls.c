/* The calls that no expression spells: destructors, the constructors of bases and fields, default
 * member initialisers, and the machinery of a range-based for.
 *
 * libclang lists the fields of an instantiated class but not its functions or bases. Those come
 * from a probe where the class can be named, and otherwise from its template, where whatever
 * depends on the arguments counts as unseen. */
#include "parse/call_graph.h"

#include "parse/probes.h"

#include <string.h>

static CXSourceLocation at(CXCursor cursor)
{
    return clang_getCursorLocation(cursor);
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
               clang_CXXConstructor_isMoveConstructor(member);
    case IMPLICIT_ASSIGN:
        return equal(name_of(member), "operator=");
    default:
        return member.kind == CXCursor_Destructor;
    }
}

/* Declares the type `kgen_typeN` and `kgen_objectN`, a reference to it. */
static const char *declare_object(CXType type, size_t number)
{
    return format("using kgen_type%zu = %s; kgen_type%zu *kgen_pointer%zu = nullptr; "
                  "kgen_type%zu &kgen_object%zu = *kgen_pointer%zu; ",
                  number, type_text(type), number, number, number, number, number);
}

static Answer ask_about(Walk walk, const char *declarations, const char *statements)
{
    if (strstr(declarations, "(lambda") || strstr(declarations, "(unnamed") ||
        strstr(declarations, "type-parameter-"))
        return (Answer){.error = "it has no name"};
    Unit *unit = walk.graph->unit;
    return ask(unit, end_of_input(unit), format("%s{ %s }", declarations, statements));
}

/* False if the statements do not compile. */
static bool walk_probe(Walk walk, const char *declarations, const char *statements)
{
    const Answer answer = ask_about(walk, declarations, statements);
    if (answer.body)
        walk_node(walk, last_child(answer.body));
    return !answer.error;
}

bool walk_construction(Walk walk, CXType type, Types arguments)
{
    Text declarations = {0};
    Strings names = {0};
    text_put(&declarations, format("using kgen_made = %s; ", type_text(type)));
    EACH(argument, arguments) {
        text_put(&declarations, declare_object(*argument, names.count));
        PUSH(names, format("kgen_object%zu", names.count));
    }
    const char *list = join(names, ", ");
    return walk_probe(walk, text_string(&declarations),
                      format(names.count ? "kgen_made made(%s);" : "kgen_made made{%s};", list)) ||
           (names.count > 1 &&
            walk_probe(walk, text_string(&declarations), format("kgen_made made{%s};", list)));
}

static void walk_iteration(Walk walk, const char *object)
{
    static const char loop[] = "auto at = %s; auto stop = %s; (void)(at != stop); ++at; (void)*at;";
    if (!walk_probe(walk, object, format(loop, "kgen_object0.begin()", "kgen_object0.end()")) &&
        !walk_probe(walk, object, format(loop, "begin(kgen_object0)", "end(kgen_object0)")))
        add_effects(walk, EFFECT(UNSEEN), "its iterators", at(walk.function->cursor));
}

void walk_implicit(Walk walk)
{
    static const char *const probes[] = {[IMPLICIT_CONSTRUCT] = "kgen_type0 made;",
                                         [IMPLICIT_COPY] = "kgen_type0 made(kgen_object0);",
                                         [IMPLICIT_ASSIGN] = "kgen_object0 = kgen_object0;",
                                         [IMPLICIT_DESTROY] = "kgen_object0.~kgen_type0();"};
    const Implicit implicit = walk.function->implicit;
    const CXCursor class_cursor = walk.function->cursor;
    const char *object = declare_object(type_of(class_cursor), 0);
    if (implicit == IMPLICIT_ITERATE) {
        walk_iteration(walk, object);
        return;
    }
    const Cursors members = members_of(class_cursor);
    bool is_complete = false;
    EACH(member, members) {
        if (!performs(*member, implicit))
            continue;
        const bool is_instance =
            !equal(identity_of(clang_getCursorSemanticParent(*member)), identity_of(class_cursor));
        /* Libraries only fill in values when they construct or copy, and probes cost a parse. */
        if (is_instance && walk.function->is_library && implicit != IMPLICIT_DESTROY)
            break;
        is_complete = is_instance && walk_probe(walk, object, probes[implicit]);
        if (is_complete)
            break;
        add_call(walk, *member, at(*member));
        is_complete = !is_instance;
    }
    if (!is_complete)
        walk_parts(walk, implicit, class_cursor);
}

/* Whether the constructor that is being walked names this field or base in its initialisers. */
static bool is_initialised(Walk walk, CXCursor part)
{
    if (!walk.function->tree)
        return false;
    EACH(child, walk.function->tree->children) {
        const CXCursor named = clang_getCursorReferenced((*child)->cursor);
        const bool is_type = (*child)->kind == CXCursor_TypeRef;
        if ((is_type || (*child)->kind == CXCursor_MemberRef ||
             (*child)->kind == CXCursor_TemplateRef) &&
            (equal(identity_of(named), identity_of(pattern_of(part))) ||
             equal(identity_of(is_type ? clang_getTypeDeclaration(type_of(named)) : named),
                   identity_of(part))))
            return true;
    }
    return false;
}

/* `using Base::Base` gives constructors that bear the base's name and take its arguments. */
static bool walk_inherited(Walk walk, CXType base, CXSourceLocation where)
{
    const CXCursor constructor = walk.function->cursor;
    const char *name = name_of(constructor);
    if (constructor.kind != CXCursor_Constructor ||
        !equal(slice(name, strcspn(name, "<")), name_of(clang_getTypeDeclaration(base))) ||
        equal(slice(name, strcspn(name, "<")), name_of(clang_getCursorSemanticParent(constructor))))
        return false;
    Types arguments = {0};
    for (unsigned n = 0; (int)n < clang_Cursor_getNumArguments(constructor); n++)
        PUSH(arguments, referred(type_of(clang_Cursor_getArgument(constructor, n))));
    if (!walk_construction(walk, base, arguments))
        add_effects(walk, EFFECT(UNSEEN), "an inherited constructor", where);
    return true;
}

static void walk_base(Walk walk, Implicit implicit, CXType base, CXSourceLocation where)
{
    if (implicit != IMPLICIT_CONSTRUCT || !(walk_inherited(walk, base, where) ||
                                            is_initialised(walk, clang_getTypeDeclaration(base))))
        add_implicit_call(walk, implicit, base, where);
}

static void walk_template_arguments(Walk walk, Implicit implicit, CXType type,
                                    CXSourceLocation where)
{
    for (int n = 0; n < clang_Type_getNumTemplateArguments(type); n++)
        walk_base(walk, implicit,
                  clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, (unsigned)n)),
                  where);
}

/* A base that depends on the template's arguments is one of them, or is found by its own name
 * inside the class. A library's bases do nothing but hold the arguments. */
static void walk_dependent_base(Walk walk, Implicit implicit, CXCursor base, CXType derived)
{
    const CXCursor named = clang_getTypeDeclaration(type_of(base));
    const char *text = type_text(type_of(base));
    const bool is_argument = starts_with(text, "type-parameter-") && !strpbrk(text, ":<");
    if (is_argument || is_in_library(at(base)) || (!is_null(named) && is_in_library(at(named)))) {
        walk_template_arguments(walk, implicit, derived, at(base));
        return;
    }
    const Answer answer =
        named.kind != CXCursor_ClassTemplate
            ? (Answer){.error = "it is computed"}
            : ask_about(walk, declare_object(derived, 0),
                        format("struct kgen_type0::%s *kgen_base;", name_of(named)));
    if (answer.error)
        add_effects(walk, EFFECT(UNSEEN), "a base class", at(base));
    if (answer.body)
        walk_base(
            walk, implicit,
            clang_getPointeeType(type_of(last_child(last_child(last_child(answer.body)))->cursor)),
            at(base));
}

void walk_parts(Walk walk, Implicit implicit, CXCursor class_cursor)
{
    const CXType type = type_of(class_cursor);
    const bool constructs = implicit == IMPLICIT_CONSTRUCT;
    const Cursors members = members_of(class_cursor);
    EACH(member, members) {
        if (member->kind == CXCursor_CXXBaseSpecifier && type_of(*member).kind == CXType_Record)
            walk_base(walk, implicit, type_of(*member), at(*member));
        else if (member->kind == CXCursor_CXXBaseSpecifier)
            walk_dependent_base(walk, implicit, *member, type);
    }
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        if (constructs && is_initialised(walk, *field))
            continue;
        const Node *initialiser = constructs ? last_child(tree_of(*field)) : NULL;
        if (initialiser && clang_isExpression(initialiser->kind))
            walk_node(walk, initialiser);
        add_implicit_call(walk, implicit, type_of(*field), at(*field));
    }
}

void walk_namesakes(Walk walk, const char *name, CXSourceLocation where)
{
    EACH(function, walk.graph->unit->parsed.functions)
        if (equal(without(name_of(*function), "[]"), name))
            add_call(walk, *function, where);
}

void walk_deletion(Walk walk, CXType type, CXSourceLocation where)
{
    add_implicit_call(walk, IMPLICIT_DESTROY, type, where);
    walk_namesakes(walk, "operator delete", where);
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members)
        if (clang_CXXMethod_isVirtual(*member) ||
            (member->kind == CXCursor_CXXBaseSpecifier && !clang_isPODType(type)))
            add_effects(walk, EFFECT(UNSEEN), "an override of the destructor", where);
}
