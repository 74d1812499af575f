#include "clang/copied_function.h"

#include "clang/includes.h"

/* Finds the text between the parentheses that follow the name. False if a macro or a directive
 * hides it. */
static bool find_parameters(const Unit *unit, CXCursor function, LaneCode *code)
{
    const Source *source = &unit->source;
    const Token *tokens = source->tokens.items;
    const size_t end = token_from(source, code->body.start);
    size_t at = token_from(source, offset_at(unit, clang_getCursorLocation(function)));
    if (macro_call_at(unit, tokens[at].start) || macro_call_at(unit, code->body.start))
        return false;
    while (at < end && !equal(tokens[at].text, "("))
        at++;
    code->parameters.start = tokens[at].end;
    for (int depth = 0; at < end && !tokens[at].is_in_directive; at++) {
        depth += equal(tokens[at].text, "(") - equal(tokens[at].text, ")");
        code->parameters.end = tokens[at].start;
        if (!depth)
            return true;
    }
    return false;
}

static bool has_own_state(const Node *node)
{
    EACH(child, node->children)
        if (has_own_state(*child))
            return true;
    return node->kind == CXCursor_VarDecl &&
           clang_Cursor_getStorageClass(node->cursor) == CX_SC_Static &&
           !clang_isConstQualifiedType(type_of(node->cursor)) &&
           !clang_isConstQualifiedType(innermost_element(type_of(node->cursor)));
}

/* Also finds the macros that the function changes. */
static const char *why_text_differs(const Source *source, LaneCode *code)
{
    int open_groups = 0;
    const size_t end = token_from(source, code->body.end);
    for (size_t at = token_from(source, code->body.start); at < end && open_groups >= 0; at++) {
        const char *word = token_text(source, at);
        if (is_one_of(word, "__func__ __FUNCTION__ __PRETTY_FUNCTION__ __COUNTER__ pop_macro"))
            return format("it uses %s", word);
        if (!source->tokens.items[at].opens_directive)
            continue;
        const char *directive = token_text(source, at + 1);
        if (equal(directive, "include"))
            return "it contains an #include";
        if (is_one_of(directive, "define undef"))
            PUSH(code->changed_macros, token_text(source, at + 2));
        open_groups += starts_with(directive, "if") - equal(directive, "endif");
    }
    return open_groups ? "one of its braces is inside an #if" : NULL;
}

const char *find_copied_function(const Unit *unit, const Definition *function, LaneCode *code)
{
    const CXCursor cursor = function->cursor;
    const CXCursor written =
        is_explicit_specialisation(cursor) ? cursor : clang_getCursorDefinition(pattern_of(cursor));
    const Node *body = last_child(function->tree);
    const Span span = span_of(unit, body->cursor);
    const char *head = template_head(written, false);
    code->body = (TextRange){span.start, span.end};
    code->scope = scope_of(cursor);
    if (head)
        code->template_parameters = slice(strchr(head, '<') + 1, strlen(strchr(head, '<')) - 2);
    else
        code->template_arguments = "";
    if (cursor.kind != CXCursor_FunctionDecl)
        return "it is a member of a class";
    if (is_kernel_entry(cursor))
        return "it is __global__";
    if (is_null(written) || body->kind != CXCursor_CompoundStmt ||
        !find_parameters(unit, written, code))
        return "a macro or a directive hides its name or its parameters";
    if (equal(token_text(
                  &unit->source,
                  token_from(&unit->source, offset_at(unit, clang_getCursorLocation(written))) - 1),
              "::"))
        return "it is defined outside its namespace";
    if (any_contains(users_texts(unit), "\"pop_macro"))
        return "a _Pragma in it may change a macro";
    return has_own_state(body) ? "it has a static variable" : why_text_differs(&unit->source, code);
}
