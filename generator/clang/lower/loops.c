#include "clang/lower/loops.h"

#include "clang/lower/expressions.h"

enum { INIT, CONDITION, STEP, CLAUSE_SLOTS };

/* libclang leaves out the clauses that a `for` lacks, so count the semicolons before one.
 * CLAUSE_SLOTS if a macro hides them. */
static int slot_of(const Unit *unit, const Node *loop, const Node *clause)
{
    const CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(clause->cursor));
    unsigned wanted = 0;
    clang_getExpansionLocation(start, NULL, NULL, NULL, &wanted);
    WrittenToken token = token_at(unit, clang_getCursorLocation(loop->cursor));
    if (!clang_equalLocations(token.start, clang_getCursorLocation(loop->cursor)))
        return CLAUSE_SLOTS;
    int semicolons = 0;
    int depth = 0;
    for (unsigned offset = 0; *token.text && !equal(token.text, "#");
         token = token_at(unit, token.end)) {
        clang_getExpansionLocation(token.start, NULL, NULL, NULL, &offset);
        if (offset >= wanted)
            return offset == wanted && depth == 1 ? semicolons : CLAUSE_SLOTS;
        depth += is_one_of(token.text, "( {") - is_one_of(token.text, ") }");
        semicolons += depth == 1 && equal(token.text, ";");
    }
    return CLAUSE_SLOTS;
}

static Ir *lower_for(Lowering *lowering, const Node *node)
{
    const size_t count = node->children.count - 1;
    const Node *clauses[CLAUSE_SLOTS] = {0};
    for (size_t n = 0; n < count; n++) {
        const Node *clause = node->children.items[n];
        const int slot =
            count == CLAUSE_SLOTS ? (int)n : slot_of(lowering->table->unit, node, clause);
        if (slot >= CLAUSE_SLOTS || clauses[slot] || clause->kind == CXCursor_VarDecl ||
            (slot == CONDITION && type_of(clause->cursor).kind != CXType_Bool))
            return NULL;
        clauses[slot] = clause;
    }
    Irs steps = {0};
    if (clauses[INIT])
        PUSH(steps, lower(lowering, clauses[INIT]).ir);
    Ir *condition =
        clauses[CONDITION] ? lower_value(lowering, clauses[CONDITION]) : new_constant(BOOL_TYPE, 1);
    Ir *step = clauses[STEP] ? lower(lowering, clauses[STEP]).ir : new_nothing();
    Ir *loop = new_node(IR_LOOP, VOID_TYPE, condition, lower(lowering, last_child(node)).ir, step);
    loop->span = span_at(lowering, node->cursor);
    PUSH(steps, loop);
    return new_sequence(IR_SCOPE, steps);
}

static Ir *lower_while(Lowering *lowering, const Node *node)
{
    Ir *condition = lower_value(lowering, node->children.items[0]);
    return new_node(IR_LOOP, VOID_TYPE, condition, lower(lowering, last_child(node)).ir,
                    new_nothing());
}

/* Its test is its step, which is where `continue` goes. */
static Ir *lower_do(Lowering *lowering, const Node *node)
{
    Ir *body = lower(lowering, node->children.items[0]).ir;
    Ir *test = new_node(IR_IF, VOID_TYPE, lower_value(lowering, last_child(node)), new_nothing(),
                        new_node(IR_BREAK, VOID_TYPE, NULL, NULL, NULL));
    return new_node(IR_LOOP, VOID_TYPE, new_constant(BOOL_TYPE, 1), body, test);
}

Ir *lower_loop(Lowering *lowering, const Node *node)
{
    const size_t count = node->children.count;
    const bool is_range = node->kind == CXCursor_CXXForRangeStmt;
    Ir *loop = NULL;
    if (node->kind == CXCursor_ForStmt && count)
        loop = lower_for(lowering, node);
    else if (!is_range && count == 2)
        loop =
            node->kind == CXCursor_DoStmt ? lower_do(lowering, node) : lower_while(lowering, node);
    else if (is_range && count > 1)
        add_implicit_call(lowering, IMPLICIT_ITERATE,
                          type_of(node->children.items[count - 2]->cursor), node->cursor);
    return loop ? loop
                : lower_unknown(lowering, node, NOT_FOLLOWED | EFFECT(LOOP),
                                is_range ? "a range-based 'for'" : "an unusual loop")
                      .ir;
}
