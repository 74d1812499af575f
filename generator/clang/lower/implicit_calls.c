#include "clang/lower/implicit_calls.h"

#include "clang/lower/calls.h"
#include "clang/lower/expressions.h"
#include "clang/lower/indirect_calls.h"
#include "clang/lower/names.h"
#include "clang/probes.h"

#include <string.h>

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

static Answer ask_about(Lowering *lowering, const char *declarations, const char *statements)
{
    if (strstr(declarations, "(lambda") || strstr(declarations, "(unnamed") ||
        strstr(declarations, "type-parameter-"))
        return (Answer){.error = "it has no name"};
    Unit *unit = lowering->table->unit;
    return ask(unit, end_of_input(unit), format("%s{ %s }", declarations, statements));
}

/* False if the statements do not compile. */
static bool add_probe(Lowering *lowering, const char *declarations, const char *statements)
{
    const Answer answer = ask_about(lowering, declarations, statements);
    if (answer.body)
        add_ir(lowering, lower(lowering, last_child(answer.body)).ir);
    return !answer.error;
}

bool add_construction(Lowering *lowering, CXType type, Types arguments, CXCursor at)
{
    /* The probe has stand-ins for the arguments. */
    add_effects(lowering, NOT_FOLLOWED, "a constructor that is called implicitly", at);
    Text declarations = {0};
    Strings names = {0};
    text_put(&declarations, format("using kgen_made = %s; ", type_text(type)));
    EACH(argument, arguments) {
        text_put(&declarations, declare_object(*argument, names.count));
        PUSH(names, format("kgen_object%zu", names.count));
    }
    const char *list = join(names, ", ");
    return add_probe(lowering, text_string(&declarations),
                     format(names.count ? "kgen_made made(%s);" : "kgen_made made{%s};", list)) ||
           (names.count > 1 &&
            add_probe(lowering, text_string(&declarations), format("kgen_made made{%s};", list)));
}

static void add_iteration(Lowering *lowering, const char *object)
{
    static const char loop[] = "auto at = %s; auto stop = %s; (void)(at != stop); ++at; (void)*at;";
    if (!add_probe(lowering, object, format(loop, "kgen_object0.begin()", "kgen_object0.end()")) &&
        !add_probe(lowering, object, format(loop, "begin(kgen_object0)", "end(kgen_object0)")))
        add_effects(lowering, EFFECT(UNSEEN), "the iterators of a range-based 'for'",
                    lowering->definition->cursor);
}

void add_implicit_body(Lowering *lowering)
{
    static const char *const probes[] = {[IMPLICIT_CONSTRUCT] = "kgen_type0 made;",
                                         [IMPLICIT_COPY] = "kgen_type0 made(kgen_object0);",
                                         [IMPLICIT_ASSIGN] = "kgen_object0 = kgen_object0;",
                                         [IMPLICIT_DESTROY] = "kgen_object0.~kgen_type0();"};
    const Implicit implicit = lowering->definition->implicit;
    const CXCursor class_cursor = lowering->definition->cursor;
    const char *object = declare_object(type_of(class_cursor), 0);
    if (implicit == IMPLICIT_ITERATE) {
        add_iteration(lowering, object);
        return;
    }
    const Cursors members = members_of(class_cursor);
    bool is_complete = false;
    EACH(member, members) {
        if (!performs(*member, implicit))
            continue;
        /* __half2 and its kin write out what a plain copy does. */
        if (lowering->definition->function->kind == FUNCTION_IMPLICIT_COPY &&
            lowering->definition->function->is_library && is_known_arithmetic(*member)) {
            mention_function(lowering, *member);
            is_complete = true;
            continue;
        }
        const bool is_instance =
            !is_same_entity(clang_getCursorSemanticParent(*member), class_cursor);
        /* Libraries only fill in values when they construct or copy, and probes cost a parse. */
        if (is_instance && lowering->definition->function->is_library &&
            implicit != IMPLICIT_DESTROY) {
            if (implicit != IMPLICIT_CONSTRUCT)
                add_effects(lowering, NOT_FOLLOWED, lowering->definition->function->name, *member);
            break;
        }
        is_complete = is_instance && add_probe(lowering, object, probes[implicit]);
        if (is_complete)
            break;
        add_call(lowering, *member, *member);
        is_complete = !is_instance;
    }
    if (is_complete)
        return;
    const Initialisers defaults = add_parts(lowering, implicit, class_cursor);
    EACH(initialiser, defaults)
        add_ir(lowering, initialiser->ir);
}

/* Whether the constructor that is being lowered names this field in its initialisers. */
static bool is_initialised(Lowering *lowering, CXCursor field)
{
    if (!lowering->definition->tree)
        return false;
    EACH(child, lowering->definition->tree->children)
        if ((*child)->kind == CXCursor_MemberRef &&
            is_same_entity(clang_getCursorReferenced((*child)->cursor), field))
            return true;
    return false;
}

/* Whether the constructor initialises the base. It compares types, because several bases may be
 * instances of one template. */
static bool is_base_initialised(Lowering *lowering, CXType base)
{
    const Node *tree = lowering->definition->tree;
    for (size_t n = 1; tree && n < tree->children.count; n++)
        if (clang_isExpression(tree->children.items[n]->kind) &&
            tree->children.items[n - 1]->kind != CXCursor_MemberRef &&
            is_same_class(type_of(tree->children.items[n]->cursor), base))
            return true;
    return false;
}

/* `using Base::Base` gives constructors that bear the base's name and take its arguments. */
static bool add_inherited(Lowering *lowering, CXType base, CXCursor at)
{
    const CXCursor constructor = lowering->definition->cursor;
    const char *name = name_of(constructor);
    if (constructor.kind != CXCursor_Constructor ||
        !equal(slice(name, strcspn(name, "<")), name_of(clang_getTypeDeclaration(base))) ||
        equal(slice(name, strcspn(name, "<")), name_of(clang_getCursorSemanticParent(constructor))))
        return false;
    Types arguments = {0};
    for (unsigned n = 0; (int)n < clang_Cursor_getNumArguments(constructor); n++)
        PUSH(arguments, referred(type_of(clang_Cursor_getArgument(constructor, n))));
    if (!add_construction(lowering, base, arguments, at))
        add_effects(lowering, EFFECT(UNSEEN), "an inherited constructor", at);
    return true;
}

static void add_base(Lowering *lowering, Implicit implicit, CXType base, CXCursor at)
{
    if (implicit != IMPLICIT_CONSTRUCT ||
        !(add_inherited(lowering, base, at) || is_base_initialised(lowering, base)))
        add_implicit_call(lowering, implicit, base, at);
}

static void add_template_arguments(Lowering *lowering, Implicit implicit, CXType type, CXCursor at)
{
    for (int n = 0; n < clang_Type_getNumTemplateArguments(type); n++)
        add_base(lowering, implicit,
                 clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, (unsigned)n)),
                 at);
}

/* The base as it is written, in a template with the same parameters and arguments. */
static Answer ask_written_base(Lowering *lowering, CXCursor base, CXType derived)
{
    const CXCursor instance = clang_getTypeDeclaration(derived);
    const CXCursor pattern = pattern_of(instance);
    const char *arguments = strchr(take_string(clang_getCursorDisplayName(instance)), '<');
    if (pattern.kind != CXCursor_ClassTemplate || !arguments || strchr(arguments, '('))
        return (Answer){.error = "its arguments have no names"};
    Unit *unit = lowering->table->unit;
    ProbeScope scope = end_of_input(unit);
    scope.template_head = template_head(pattern, false);
    scope.template_arguments = slice(arguments + 1, strlen(arguments) - 2);
    const char *written = take_string(clang_getTypeSpelling(clang_getCursorType(base)));
    return ask(
        unit, scope,
        format("%s static_assert(__is_base_of(%s, %s)); { %s *kgen_base; }",
               namespaces_of(pattern) ? format("using namespace %s;", namespaces_of(pattern)) : "",
               written, type_text(derived), written));
}

/* A base that depends on the template's arguments is one of them, or is found by its own name
 * inside the class. A library's bases do nothing but hold the arguments. */
static void add_dependent_base(Lowering *lowering, Implicit implicit, CXCursor base, CXType derived)
{
    const CXCursor named = clang_getTypeDeclaration(type_of(base));
    const char *text = type_text(type_of(base));
    const bool is_argument = starts_with(text, "type-parameter-") && !strpbrk(text, ":<");
    if (is_argument || is_library_cursor(base) || (!is_null(named) && is_library_cursor(named))) {
        add_template_arguments(lowering, implicit, derived, base);
        return;
    }
    /* Its name is no help if the class itself, or another base, comes from the same template. */
    Answer answer = {.error = "it is computed"};
    if (named.kind == CXCursor_ClassTemplate &&
        !equal(name_of(named), name_of(clang_getTypeDeclaration(derived))))
        answer = ask_about(lowering, declare_object(derived, 0),
                           format("struct kgen_type0::%s *kgen_base;", name_of(named)));
    if (answer.error)
        answer = ask_written_base(lowering, base, derived);
    if (answer.error)
        add_effects(lowering, EFFECT(UNSEEN), "a base class", base);
    if (answer.body)
        add_base(
            lowering, implicit,
            clang_getPointeeType(type_of(last_child(last_child(last_child(answer.body)))->cursor)),
            base);
}

static bool uses_own_object(const Node *node)
{
    EACH(child, node->children)
        if (uses_own_object(*child))
            return true;
    return node->kind == CXCursor_CXXThisExpr ||
           (node->kind == CXCursor_MemberRefExpr && !node->children.count);
}

Initialiser lower_field_initialiser(Lowering *lowering, CXCursor field, const Node *value)
{
    if (!lowering->self && uses_own_object(value))
        add_effects(lowering, NOT_FOLLOWED, "a default initialiser that uses other members", field);
    const int64_t offset = offset_of_field(class_of_this(lowering), field);
    if (offset == UNKNOWN_OFFSET)
        add_effects(lowering, NOT_FOLLOWED, "a member at an unknown offset", field);
    /* A bit-field's value is not followed. */
    if (clang_Cursor_isBitField(field))
        return (Initialiser){offset, new_conversion(VOID_TYPE, lower_value(lowering, value))};
    Ir *address = new_member_address(lower_this(lowering), offset);
    return (Initialiser){offset, lower_initialiser(lowering, address, type_of(field), value)};
}

/* The member of a union that a constructor names is the only one that is initialised. */
static bool initialises_any(Lowering *lowering, Cursors fields)
{
    EACH(field, fields)
        if (is_initialised(lowering, *field))
            return true;
    return false;
}

/* The last child may also be a bit-field's width or an array's length. */
static bool is_initialiser_of(const Node *node, CXCursor field)
{
    const CXType type = type_of(field);
    if (!node || !clang_isExpression(node->kind) || clang_Cursor_isBitField(field))
        return false;
    const Type wanted = ir_type_of(referred(type));
    return is_same_type(ir_type_of(type_of(node->cursor)), wanted) &&
           strstr(printed(field), node->kind == CXCursor_InitListExpr ? "{" : "=");
}

Initialisers add_parts(Lowering *lowering, Implicit implicit, CXCursor class_cursor)
{
    Initialisers defaults = {0};
    const CXType type = type_of(class_cursor);
    const bool constructs = implicit == IMPLICIT_CONSTRUCT;
    const Cursors members = members_of(class_cursor);
    EACH(member, members) {
        if (member->kind == CXCursor_CXXBaseSpecifier && type_of(*member).kind == CXType_Record)
            add_base(lowering, implicit, type_of(*member), *member);
        else if (member->kind == CXCursor_CXXBaseSpecifier)
            add_dependent_base(lowering, implicit, *member, type);
    }
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        if (constructs && is_initialised(lowering, *field))
            continue;
        const Node *initialiser = constructs ? last_child(tree_of(*field)) : NULL;
        if (is_initialiser_of(initialiser, *field) &&
            !(class_cursor.kind == CXCursor_UnionDecl && initialises_any(lowering, fields)))
            PUSH(defaults, lower_field_initialiser(lowering, *field, initialiser));
        else if (initialiser && clang_isExpression(initialiser->kind))
            add_ir(lowering, lower(lowering, initialiser).ir);
        add_implicit_call(lowering, implicit, type_of(*field), *field);
    }
    return defaults;
}

void add_calls_by_name(Lowering *lowering, const char *name, CXCursor at)
{
    EACH(function, lowering->table->unit->parsed.functions)
        if (equal(without(name_of(*function), "[]"), name))
            add_call(lowering, *function, at);
}

void add_deletion(Lowering *lowering, CXType type, CXCursor at)
{
    add_implicit_call(lowering, IMPLICIT_DESTROY, type, at);
    add_calls_by_name(lowering, "operator delete", at);
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members) {
        if (clang_CXXMethod_isVirtual(*member) ||
            (member->kind == CXCursor_CXXBaseSpecifier && !clang_isPODType(type)))
            add_effects(lowering, EFFECT(UNSEEN), "an override of the destructor", at);
        if (member->kind == CXCursor_Destructor && clang_CXXMethod_isVirtual(*member))
            add_overrides(lowering, *member, at);
    }
}
