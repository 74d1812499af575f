#include "clang/in_place/repeated.h"

#include "clang/in_place/uses.h"
#include "clang/prepare/declarators.h"

typedef struct {
    const Node *node;
    Span span;
    bool is_needed;
    enum { UNJUDGED, REPEATABLE, FIXED } verdict;
} Statement;

typedef struct {
    const HostFunction *function;
    const Unit *unit;
    const Nest *nest;
    LIST(Statement) statements; /* the declarations in scope, from the nearest back */
} Search;

static bool is_constant(CXCursor variable)
{
    const CXType type = type_of(variable);
    const CXCursor defined = clang_getCursorDefinition(variable);
    return variable.kind == CXCursor_VarDecl && clang_isConstQualifiedType(type) &&
           !clang_isVolatileQualifiedType(type) && !has_mutable_field(type) &&
           !has_variable_length(type) && innermost_element(type).kind != CXType_Pointer &&
           !is_null(defined) && !is_null(clang_Cursor_getVarDeclInitializer(defined));
}

bool is_global_constant(CXCursor variable)
{
    const CXCursor scope = clang_getCursorSemanticParent(variable);
    if (!is_constant(variable) || is_function(scope) || is_class(scope))
        return false;
    const CXCursor defined = clang_getCursorDefinition(variable);
    long long integer = 0;
    return is_array(type_of(variable)) || is_constexpr(defined) ||
           evaluate_integer(defined, &integer) || !__builtin_isnan(evaluate_floating(defined));
}

static Statement *statement_declaring(const Search *search, CXCursor declaration)
{
    if (is_within(search->unit, declaration, search->function->span))
        EACH(statement, search->statements)
            if (is_within(search->unit, declaration, statement->span))
                return statement;
    return NULL;
}

/* Whether a macro that it names changes before the loop, where it would be repeated. */
static bool has_changed_macro(const Search *search, const Statement *statement)
{
    const Source *source = &search->unit->source;
    const Strings words =
        with_macros(search->unit, tokens_of(search->unit, statement->node->cursor));
    const size_t end = token_from(source, search->nest->body_span.start);
    for (size_t n = token_from(source, statement->span.start); n < end; n++)
        if ((opens_directive(source, n, "define") || opens_directive(source, n, "undef")) &&
            strings_contain(words, token_text(source, n + 2)))
            return true;
    return false;
}

static bool is_repeatable(const Search *search, Statement *statement);

/* Whether it means the same in another function. */
static bool can_repeat(const Search *search, const Statement *statement, const Node *node)
{
    if (has_variable_length(type_of(node->cursor)) ||
        (node->kind == CXCursor_VarDecl && !is_constant(node->cursor)))
        return false;
    const CXCursor named = variable_named(node);
    if (!is_null(named) && !is_global_constant(named)) {
        Statement *other = statement_declaring(search, named);
        if (!other || (other != statement && !is_repeatable(search, other)))
            return false;
    }
    if (node->kind == CXCursor_CallExpr && !is_constexpr(clang_getCursorReferenced(node->cursor)))
        return false;
    EACH(child, node->children)
        if (!can_repeat(search, statement, *child))
            return false;
    return true;
}

static bool is_repeatable(const Search *search, Statement *statement)
{
    if (statement->verdict == UNJUDGED)
        statement->verdict =
            can_repeat(search, statement, statement->node) && !has_changed_macro(search, statement)
                ? REPEATABLE
                : FIXED;
    return statement->verdict == REPEATABLE;
}

static void add_needed(Search *search, const Node *node)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    const bool is_name = node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_TypeRef;
    Statement *statement = is_name ? statement_declaring(search, named) : NULL;
    /* A passed variable's address is checked, and a repeated one's would not be. */
    const bool gives_address = node->parent->kind == CXCursor_UnaryOperator &&
                               is_pointer_like(type_of(node->parent->cursor)) &&
                               !is_array(type_of(named));
    if (statement && !statement->is_needed && !gives_address) {
        if (is_repeatable(search, statement)) {
            statement->is_needed = true;
            add_needed(search, statement->node);
        } else if (is_null(variable_named(node))) {
            error_at(location_of(search->unit, node->cursor),
                     "the loop's kernel cannot use '%s', which is local to this function",
                     name_of(named));
            note_at(location_of(search->unit, named),
                    "declare it at file scope, or inside the loop");
        }
    }
    EACH(child, node->children)
        add_needed(search, *child);
}

static bool changes_lookup(const Node *statement)
{
    const enum CXCursorKind kind = statement->children.count ? last_child(statement)->kind : 0;
    return kind == CXCursor_UsingDirective || kind == CXCursor_UsingDeclaration ||
           kind == CXCursor_NamespaceAlias;
}

void find_repeated(const HostFunction *function, Nest *nest)
{
    Search search = {.function = function, .unit = function->files->unit, .nest = nest};
    for (const Node *node = nest->levels.items[0].node; node->parent; node = node->parent) {
        bool is_before = false;
        for (size_t n = node->parent->children.count; n--;) {
            const Node *sibling = node->parent->children.items[n];
            if (is_before && sibling->kind == CXCursor_DeclStmt)
                PUSH(search.statements, {sibling, span_of(search.unit, sibling->cursor),
                                         changes_lookup(sibling), UNJUDGED});
            is_before |= sibling == node;
        }
    }
    add_needed(&search, nest->body);
    for (size_t n = search.statements.count; n--;)
        if (search.statements.items[n].is_needed)
            PUSH(nest->repeated, search.statements.items[n].node);
}

bool is_repeated(const Unit *unit, const Nest *nest, CXCursor declaration)
{
    EACH(statement, nest->repeated)
        if (is_within(unit, declaration, span_of(unit, (*statement)->cursor)))
            return true;
    return false;
}

static void check_names(const Unit *unit, const Node *node, const Map *parameters)
{
    const bool is_name = node->kind == CXCursor_DeclRefExpr ||
                         (clang_isDeclaration(node->kind) && node->kind != CXCursor_FieldDecl &&
                          node->kind != CXCursor_ParmDecl);
    if (is_name && map_get(parameters, name_of(node->cursor)))
        error_at(location_of(unit, node->cursor),
                 "a loop under '#pragma kgen for' uses two different things named '%s'; rename one",
                 name_of(node->cursor));
    EACH(child, node->children)
        check_names(unit, *child, parameters);
}

void check_repeated_names(const HostFunction *function, const Nest *nest)
{
    Map parameters = {0};
    EACH(capture, nest->captures)
        map_put(&parameters, capture->outer.name, capture);
    EACH(level, nest->levels)
        map_put(&parameters, name_of(level->counted.counter), level);
    EACH(statement, nest->repeated)
        check_names(function->files->unit, *statement, &parameters);
}
