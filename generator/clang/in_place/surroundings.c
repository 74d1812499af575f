#include "clang/in_place/surroundings.h"

#include "clang/in_place/uses.h"

static const char *place_fault(const HostFunction *function, const PragmaSite *site,
                               const Node *root)
{
    const CXCursor cursor = function->tree->cursor;
    if (function->nests.count &&
        site->loop < function->nests.items[function->nests.count - 1].span.end)
        return "another loop under '#pragma kgen for'; use collapse(2) on that one, or "
               "'#pragma kgen lanes' here";
    if (has_device_mark(cursor) || is_kernel_entry(cursor))
        return "device code; use '#pragma kgen lanes' there";
    for (CXCursor scope = cursor; is_function(scope) || is_class(scope);
         scope = clang_getCursorSemanticParent(scope))
        if (template_head(scope, false))
            return "a template; move its body into a kernel, and name each instance()";
    for (; root && root->parent; root = root->parent)
        if (root->kind == CXCursor_LambdaExpr || is_class(root->cursor))
            return "a lambda or a local class; move it into a function";
    return root ? NULL : "code that libclang cannot read";
}

bool check_place(const HostFunction *function, const PragmaSite *site, const Node *root)
{
    const char *fault = place_fault(function, site, root);
    if (fault)
        error_at(site->pragma.where, "'#pragma kgen for' cannot be used in %s", fault);
    return !fault;
}

/* Whether the name is found only by looking in a class. Variables are passed instead. */
static bool needs_class(const Unit *unit, const Node *node)
{
    if (is_member_of_this(node))
        return is_null(variable_named(node)) || is_qualified(node);
    if (node->kind != CXCursor_DeclRefExpr && node->kind != CXCursor_TypeRef &&
        node->kind != CXCursor_TemplateRef)
        return false;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    CXCursor scope = clang_getCursorSemanticParent(named);
    scope = scope.kind == CXCursor_EnumDecl ? clang_getCursorSemanticParent(scope) : scope;
    const size_t token =
        token_from(&unit->source, offset_at(unit, clang_getCursorLocation(node->cursor)));
    return is_class(scope) && is_null(variable_named(node)) && !is_qualified(node) &&
           !equal(token_text(&unit->source, token - 1), "::") &&
           !starts_with(name_of(named), "operator");
}

static bool names_private(const Node *node)
{
    return (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_TypeRef ||
            node->kind == CXCursor_MemberRefExpr) &&
           is_null(variable_named(node)) && is_non_public(clang_getCursorReferenced(node->cursor));
}

static void check_members(const Unit *unit, const Nest *nest, const Node *node)
{
    if (node->kind == CXCursor_CXXThisExpr || needs_class(unit, node)) {
        error_at(location_of(unit, node->cursor),
                 "the kernel of this loop is not a member of the class, so it cannot use '%s'",
                 node->kind == CXCursor_CXXThisExpr
                     ? "this"
                     : name_of(clang_getCursorReferenced(node->cursor)));
        note_at(nest->loop->where,
                "write data members without 'this->' or 'Class::', write 'Class::' before the "
                "class's types and constants, and call only free functions");
    } else if (names_private(node)) {
        error_at(location_of(unit, node->cursor),
                 "the kernel of this loop is not a member of the class, so '%s' must be public",
                 name_of(clang_getCursorReferenced(node->cursor)));
    } else if (!is_member_of_this(node)) {
        EACH(child, node->children)
            check_members(unit, nest, *child);
    }
}

static void check_entries(const HostFunction *function, const Node *node)
{
    if (node->kind == CXCursor_GotoStmt && !nest_around(function, node)) {
        const Node label = {.cursor = clang_getCursorReferenced(last_child(node)->cursor)};
        if (nest_around(function, &label))
            error_at(location_of(function->files->unit, node->cursor),
                     "this 'goto' would jump into a loop's body, but its iterations run at once");
    }
    EACH(child, node->children)
        check_entries(function, *child);
}

static bool has_word(const Source *source, size_t directive, const char *words)
{
    const size_t end = directive_end(source, directive);
    for (size_t n = directive + 2; opens_directive(source, directive, "pragma") && n < end; n++)
        if (is_one_of(token_text(source, n), words))
            return true;
    return false;
}

size_t first_pragma_of(const Source *source, const Nest *nest)
{
    size_t start = nest->site->span.start;
    for (size_t n = token_from(source, start); n-- && source->tokens.items[n].is_in_directive;)
        if (has_word(source, n, "for loop taskloop distribute simd unroll nounroll ivdep kernels"))
            start = source->tokens.items[n].start;
    return start;
}

/* The launch replaces those pragmas, which is right unless they share the loop among threads that
 * exist already. */
static void check_pragmas_before(const Source *source, const Nest *nest)
{
    const size_t end = token_from(source, nest->span.start);
    for (size_t n = token_from(source, first_pragma_of(source, nest)); n < end; n++)
        if (has_word(source, n, "omp") && has_word(source, n, "for loop distribute") &&
            !has_word(source, n, "parallel teams"))
            error_at(locate_token(source, n),
                     "each thread of the OpenMP team would launch this whole loop; take it out of "
                     "the parallel region");
}

static void check_words(const Unit *unit, const Nest *nest)
{
    const Strings words = with_macros(unit, tokens_of(unit, nest->body->cursor));
    EACH(word, words)
        if (is_one_of(*word, "__func__ __FUNCTION__ __COUNTER__") &&
            !strings_contain(words, "assert"))
            error_at(nest->loop->where, "%s would have another value in the kernel of this loop",
                     *word);
    /* The statement after the loop starts inside it. */
    const Node *outer = nest->levels.items[0].node;
    while (outer->parent->parent && outer == last_child(outer->parent))
        outer = outer->parent;
    for (Node *const *sibling = outer->parent->children.items;
         *sibling != last_child(outer->parent); sibling++)
        if (*sibling == outer && is_within(unit, sibling[1]->cursor, nest->span))
            error_at(location_of(unit, nest->body->cursor),
                     "only the first statement of this macro is the loop's body; put braces around "
                     "the macro call");
}

void check_surroundings(const HostFunction *function)
{
    const Unit *unit = function->files->unit;
    const Source *source = &unit->source;
    const size_t end = token_from(source, function->span.end);
    for (size_t n = token_from(source, function->span.start); n < end; n++)
        if (has_word(source, n, "pack push_macro pop_macro") &&
            is_one_of(token_text(source, n + 2), "pack push_macro pop_macro"))
            error_at(locate_token(source, n),
                     "put this pragma outside the function, because that has a '#pragma kgen for'");
    check_entries(function, function->tree);
    EACH(nest, function->nests) {
        if (is_class(clang_getCursorSemanticParent(function->tree->cursor)))
            check_members(unit, nest, nest->body);
        check_pragmas_before(source, nest);
        check_words(unit, nest);
    }
}
