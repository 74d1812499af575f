/* Only INPUT's own text can be edited. libclang widens a span that starts or ends in a macro to the
 * whole call, so such a span is used only if the macro holds nothing else. */
#include "clang/lower/step_places.h"

#include "clang/lower/globals.h"
#include "clang/operators.h"

static bool is_wrapper(const Node *node)
{
    return node->kind == CXCursor_ParenExpr || is_implicit(node);
}

static bool is_assignment(const Node *node)
{
    return node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator;
}

/* Whether it is a local variable or a part of one, with no pointer or reference on the way. No
 * other thread can see it. */
static bool is_local(const Node *node)
{
    node = stripped(node);
    if (node->kind == CXCursor_DeclRefExpr) {
        const CXCursor named = clang_getCursorReferenced(node->cursor);
        return !has_static_storage(named) && !is_shared(named) && !is_reference(type_of(named));
    }
    if ((node->kind != CXCursor_ArraySubscriptExpr && node->kind != CXCursor_MemberRefExpr) ||
        !node->children.count || is_reference(type_of(clang_getCursorReferenced(node->cursor))))
        return false;
    const Node *whole = stripped(node->children.items[0]);
    const CXType type = type_of(whole->cursor);
    const bool is_parameter = clang_getCursorReferenced(whole->cursor).kind == CXCursor_ParmDecl;
    return (type.kind == CXType_Record || (is_array(type) && !is_parameter)) && is_local(whole);
}

/* Whether the node's user reads or writes it, and does not only take its address or a part. */
static void find_use(const Unit *unit, const Node *node, StepPlace *place)
{
    bool is_converted = false;
    for (; node->parent && is_wrapper(node->parent); node = node->parent)
        is_converted |= is_implicit(node->parent);
    const Node *user = node->parent;
    if (!user || user->kind == CXCursor_LambdaExpr)
        return;
    const bool is_first = node == user->children.items[0];
    const bool is_object = type_of(node->cursor).kind == CXType_Record;
    if (user->kind == CXCursor_MemberRefExpr && is_object) {
        place->loads = is_function(clang_getCursorReferenced(user->cursor));
    } else if (user->kind == CXCursor_CallExpr && is_object) {
        place->stores = is_first && starts_with(name_of(user->cursor), "operator") &&
                        ends_with(name_of(user->cursor), "=");
        place->loads = !place->stores || !equal(name_of(user->cursor), "operator=");
    } else if (is_converted) {
        place->loads = !clang_isVolatileQualifiedType(type_of(node->cursor));
    } else if (is_assignment(user) && is_first) {
        place->stores = true;
        place->loads = user->kind == CXCursor_CompoundAssignOperator;
    } else if (user->kind == CXCursor_UnaryOperator) {
        const char *spelling = unary_operator_of(unit, user);
        place->loads = place->stores =
            is_postfix(user) || (spelling && is_one_of(spelling, "++ --"));
    }
}

static bool is_volatile_object(const Node *node)
{
    const CXType type = type_of(node->cursor);
    return clang_isExpression(node->kind) && clang_isVolatileQualifiedType(type) &&
           !is_array(type) && !is_wrapper(node) && !is_assignment(node) && !is_local(node);
}

/* A bit-field, a packed member and a vector's element have no reference. */
static bool can_be_bound(const Node *node)
{
    if (node->kind == CXCursor_ArraySubscriptExpr)
        return is_pointer_like(type_of(node->children.items[0]->cursor)) ||
               is_pointer_like(type_of(last_child(node)->cursor));
    if (node->kind != CXCursor_MemberRefExpr)
        return node->kind != CXCursor_ConditionalOperator;
    const CXCursor field = clang_getCursorReferenced(node->cursor);
    return !clang_Cursor_isBitField(field) && !has_child(field, CXCursor_PackedAttr) &&
           !has_child(clang_getCursorSemanticParent(field), CXCursor_PackedAttr);
}

static size_t position_of(const Node *node)
{
    size_t at = 0;
    while (node->parent->children.items[at] != node)
        at++;
    return at;
}

/* The offset at which the previous sibling ends; 0 for the first. */
static size_t end_of_previous(const Unit *unit, const Node *node)
{
    const size_t at = position_of(node);
    return at ? span_of(unit, node->parent->children.items[at - 1]->cursor).end : 0;
}

static bool has_neighbour_in(const Unit *unit, const Node *node, Span span)
{
    const size_t next = position_of(node) + 1;
    return end_of_previous(unit, node) > span.start ||
           (next < node->parent->children.count &&
            span_of(unit, node->parent->children.items[next]->cursor).start < span.end);
}

/* Whether the macro calls at the ends of the span hold no text of the code around the node. */
static bool fills_macros(const Unit *unit, const Node *node, Span span)
{
    const MacroCall *last = macro_call_at(unit, span.end - 1);
    const Strings defined =
        last ? tokens_of(unit, clang_getCursorReferenced(last->cursor)) : (Strings){0};
    if (defined.count && equal(defined.items[defined.count - 1], ";"))
        return false;
    for (; node->parent && !has_neighbour_in(unit, node, span); node = node->parent) {
        const Node *outer = node->parent;
        const Span around = span_of(unit, outer->cursor);
        if (around.start < span.start && around.end > span.end)
            return true;
        const bool has_text_only_between =
            is_assignment(outer) || outer->kind == CXCursor_ConditionalOperator;
        const bool is_same = around.start == span.start && around.end == span.end;
        if (around.start == span.start && !has_text_only_between && !is_implicit(outer) &&
            !(outer->kind == CXCursor_ParenExpr && is_same))
            return false;
        const bool ends_with_child =
            has_text_only_between || is_implicit(outer) || clang_isStatement(outer->kind) ||
            clang_isDeclaration(outer->kind) ||
            (outer->kind == CXCursor_UnaryOperator && !is_postfix(outer)) ||
            outer->kind == CXCursor_CStyleCastExpr;
        if (around.end == span.end && !is_same && !ends_with_child)
            return false;
    }
    return false;
}

static bool can_be_wrapped(const Unit *unit, const Node *node, Span span)
{
    const Source *source = &unit->source;
    const size_t next = token_from(source, span.end);
    for (size_t n = token_from(source, span.start); n < next; n++)
        if (source->tokens.items[n].is_in_directive)
            return false;
    const bool meets_macro = macro_call_at(unit, span.start) || macro_call_at(unit, span.end - 1);
    return span.start < span.end && can_be_bound(node) &&
           (!meets_macro || fills_macros(unit, node, span));
}

/* The token before the offset, not counting directives. There is one, since this is in a function.
 */
static const Token *token_before(const Source *source, size_t offset)
{
    size_t at = token_from(source, offset);
    while (at > 1 && source->tokens.items[at - 1].is_in_directive)
        at--;
    return &source->tokens.items[at ? at - 1 : 0];
}

static bool starts_in_own_text(const Unit *unit, const Node *node)
{
    return is_in_input(unit, node->cursor) &&
           !probe_at(unit, clang_getCursorLocation(node->cursor)) &&
           !macro_call_at(unit, span_of(unit, node->cursor).start);
}

static bool has_atomic_access(const Node *node)
{
    EACH(child, node->children)
        if (has_atomic_access(*child))
            return true;
    return node->access != 0;
}

static size_t place_before_statement(const Unit *unit, const Node *node)
{
    const Node *labelled = node;
    while (labelled->parent && labelled == last_child(labelled->parent) &&
           (labelled->parent->kind == CXCursor_CaseStmt ||
            labelled->parent->kind == CXCursor_DefaultStmt))
        labelled = labelled->parent;
    const Node *block = labelled->parent;
    if (!block || block->kind != CXCursor_CompoundStmt || node->kind == CXCursor_CaseStmt ||
        node->kind == CXCursor_DefaultStmt || !starts_in_own_text(unit, block) ||
        !is_in_input(unit, node->cursor))
        return 0;
    const Source *source = &unit->source;
    const size_t start = span_of(unit, node->cursor).start;
    const Token *before = token_before(source, start);
    /* A macro may hold several statements, and the semicolon of the last. */
    const size_t passed = labelled == node ? end_of_previous(unit, node) : 0;
    if (passed > start || (passed != before->end && !is_one_of(before->text, "; { } :")))
        return 0;
    /* A pragma belongs to what follows it. */
    for (size_t at = token_from(source, before->end); at <= token_from(source, start); at++)
        if (opens_directive(source, at, "pragma"))
            return before->end;
    /* The two statements of an `omp atomic capture` become one. */
    return clang_isExpression(node->kind) && has_atomic_access(node) ? 0 : start;
}

/* Finds the place for a step in each iteration: before the condition if there is one, and otherwise
 * at the start of the body. */
static void find_step_in_loop(const Unit *unit, const Node *loop, StepPlace *place)
{
    const Source *source = &unit->source;
    const bool is_do = loop->kind == CXCursor_DoStmt;
    const Node *body = is_do ? loop->children.items[0] : last_child(loop);
    bool declares = loop->kind == CXCursor_CXXForRangeStmt;
    EACH(child, loop->children)
        declares |= (*child)->kind == CXCursor_VarDecl;
    EACH(child, loop->children) {
        if (declares || *child == body || type_of((*child)->cursor).kind != CXType_Bool ||
            !clang_isExpression((*child)->kind) || !starts_in_own_text(unit, loop))
            continue;
        const Span span = span_of(unit, (*child)->cursor);
        const bool is_for = loop->kind == CXCursor_ForStmt;
        if (equal(token_before(source, span.start)->text, is_for ? ";" : "(") &&
            equal(token_text(source, token_from(source, span.end)), is_for ? ";" : ")")) {
            place->round = span.start;
            return;
        }
    }
    if (body->kind == CXCursor_CompoundStmt && starts_in_own_text(unit, body)) {
        place->round =
            source->tokens.items[token_from(source, span_of(unit, body->cursor).start)].end;
        place->is_step_in_body = true;
    }
}

static bool is_loop(const Node *node)
{
    return node->children.count && is_loop_statement(node->kind);
}

void note_step_place(Lowering *lowering, const Node *node, Ir *lowered)
{
    const Unit *unit = lowering->table->unit;
    const bool can_edit = !unit->options->backend->is_gpu;
    StepPlace place = lowered->step_place ? *lowered->step_place : (StepPlace){0};
    if (is_volatile_object(node) && !node->access) {
        find_use(unit, node, &place);
        const Span span = span_of(unit, node->cursor);
        if (can_edit && (place.loads || place.stores) && is_in_input(unit, node->cursor) &&
            !probe_at(unit, clang_getCursorLocation(node->cursor)) &&
            can_be_wrapped(unit, node, span)) {
            place.start = span.start;
            place.end = span.end;
        }
    }
    place.is_loop |= is_loop(node);
    if (can_edit && is_loop(node))
        find_step_in_loop(unit, node, &place);
    const size_t statement = can_edit ? place_before_statement(unit, node) : 0;
    place.statement = statement ? statement : place.statement;
    if (place.loads || place.stores || place.is_loop || place.statement) {
        lowered->step_place = NEW(StepPlace);
        *lowered->step_place = place;
    }
}
