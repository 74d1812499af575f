#include "clang/widenings.h"

#include "clang/lower/halves.h"

static bool is_bfloat16(const Node *node)
{
    const CXType type = clang_getCanonicalType(type_of(stripped(node)->cursor));
    return is_half_class(type) && equal(name_of(clang_getTypeDeclaration(type)), "__nv_bfloat16");
}

/* A float might choose another of the user's overloads. */
static bool is_users_argument(const Node *node)
{
    do
        node = node->parent;
    while (is_implicit(node) || node->kind == CXCursor_ParenExpr);
    return node->kind == CXCursor_CallExpr &&
           !is_in_library(clang_getCursorLocation(clang_getCursorReferenced(node->cursor)));
}

static bool read_widening(const Unit *unit, const Node *call, Widening *widening)
{
    const CXCursor callee = clang_getCursorReferenced(call->cursor);
    if (call->kind != CXCursor_CallExpr || type_of(call->cursor).kind != CXType_Float ||
        !call->children.count || !is_in_library(clang_getCursorLocation(callee)))
        return false;
    const Span span = span_of(unit, call->cursor);
    if (span.start >= span.end || macro_call_at(unit, span.start) ||
        macro_call_at(unit, span.end - 1))
        return false;
    const Node *last = last_child(call);
    *widening = (Widening){span.start, {span.start, span.end}};
    if (callee.kind == CXCursor_ConversionFunction)
        return last->children.count == 1 && is_bfloat16(last_child(last)) &&
               span_of(unit, last_child(last)->cursor).end == span.end && !is_users_argument(call);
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
    } else if (node->kind != CXCursor_LambdaExpr) {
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
