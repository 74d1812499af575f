#include "clang/widenings.h"

#include "clang/lower/halves.h"

static bool is_bfloat16(const Node *node)
{
    const CXType type = clang_getCanonicalType(type_of(stripped(node)->cursor));
    return is_half_class(type) && equal(name_of(clang_getTypeDeclaration(type)), "__nv_bfloat16");
}

/* Whether the node is an argument of a call that might choose another overload if it got a
 * float. */
static bool may_change_call(const Node *node)
{
    do
        node = node->parent;
    while (is_implicit(node) || node->kind == CXCursor_ParenExpr);
    if (node->kind != CXCursor_CallExpr)
        return false;
    const CXCursor callee = clang_getCursorReferenced(node->cursor);
    if (callee.kind != CXCursor_FunctionDecl ||
        !is_null(clang_getSpecializedCursorTemplate(callee)))
        return true;
    for (size_t n = 1; n < node->children.count; n++)
        if (clang_getArgType(type_of(callee), (unsigned)n - 1).kind != CXType_Float ||
            type_of(stripped(node->children.items[n])->cursor).kind != CXType_Float)
            return true;
    return false;
}

static bool has_directive(const Source *source, Span span)
{
    for (size_t at = token_from(source, span.start); at < token_from(source, span.end); at++)
        if (source->tokens.items[at].opens_directive)
            return true;
    return false;
}

static bool read_widening(const Unit *unit, const Node *call, Widening *widening)
{
    const CXCursor callee = clang_getCursorReferenced(call->cursor);
    if (call->kind != CXCursor_CallExpr || type_of(call->cursor).kind != CXType_Float ||
        !call->children.count || !is_library_cursor(callee))
        return false;
    const Span span = span_of(unit, call->cursor);
    if (span.start >= span.end || macro_call_at(unit, span.start) ||
        macro_call_at(unit, span.end - 1) || has_directive(&unit->source, span))
        return false;
    const Node *last = last_child(call);
    *widening = (Widening){span.start, {span.start, span.end}};
    if (callee.kind == CXCursor_ConversionFunction)
        return last->children.count == 1 && is_bfloat16(last_child(last)) &&
               span_of(unit, last_child(last)->cursor).end == span.end && !may_change_call(call);
    const Token *name = &unit->source.tokens.items[token_from(&unit->source, span.start)];
    widening->operand.start = name->end;
    return equal(name->text, "__bfloat162float") && is_bfloat16(last);
}

static void add_widenings(const Unit *unit, const Node *node, LaneLoop *loop)
{
    Widening widening;
    const size_t count = loop->widenings.count;
    if (read_widening(unit, node, &widening)) {
        if (!count || loop->widenings.items[count - 1].operand.end <= widening.start)
            PUSH(loop->widenings, widening);
    } else if (node->kind != CXCursor_LambdaExpr &&
               (!clang_isDeclaration(node->kind) || node->kind == CXCursor_VarDecl)) {
        EACH(child, node->children)
            add_widenings(unit, *child, loop);
    }
}

void find_widenings(const Unit *unit, const Node *body, LaneLoop *loop)
{
    /* The text of a pack's expansion, or of a generic lambda, stands for several types. */
    const Source *source = &unit->source;
    const size_t end = token_from(source, loop->form.body.end);
    for (size_t at = token_from(source, loop->form.body.start); at < end; at++)
        if (equal(token_text(source, at), "..."))
            return;
    add_widenings(unit, body, loop);
}
