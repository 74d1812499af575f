#include "clang/lower/loops.h"

#include "clang/lower/expressions.h"

enum { INIT, CONDITION, STEP, CLAUSE_SLOTS };

/* libclang leaves out the clauses that a `for` lacks, so count the semicolons before one.
 * CLAUSE_SLOTS if a macro hides them. */
static int slot_of(const Unit *unit, const Node *loop, const Node *clause)
{
    const CXSourceLocation start = cursor_start(clause->cursor);
    unsigned wanted = 0;
    clang_getExpansionLocation(start, NULL, NULL, NULL, &wanted);
    WrittenToken token = token_at(unit, clang_getCursorLocation(loop->cursor));
    if (!clang_equalLocations(token.start, clang_getCursorLocation(loop->cursor)))
        return CLAUSE_SLOTS;
    int slot = CLAUSE_SLOTS;
    int semicolons = 0;
    int depth = 0;
    do {
        unsigned offset = 0;
        token = token_at(unit, token.end);
        clang_getExpansionLocation(token.start, NULL, NULL, NULL, &offset);
        slot = offset == wanted && depth == 1 ? semicolons : slot;
        depth += is_one_of(token.text, "( {") - is_one_of(token.text, ") }");
        semicolons += depth == 1 && equal(token.text, ";");
    } while (depth && *token.text && !equal(token.text, "#"));
    return !depth && semicolons == STEP ? slot : CLAUSE_SLOTS;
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

/* The array in `for (x : array)` and `for (x : {1, 2})`; NULL for any other range. */
static const Node *array_in(const Node *range)
{
    while (is_implicit(range))
        range = last_child(range);
    return type_of(range->cursor).kind == CXType_ConstantArray ? range : NULL;
}

/* libclang hides its iterators, so this counts through the elements. */
static Ir *lower_array_loop(Lowering *lowering, const Node *node, const Node *array)
{
    const CXCursor declared = node->children.items[0]->cursor;
    const CXType element = pointee_of(type_of(array->cursor));
    const Type type = ir_type_of(element);
    const Type wanted = ir_type_of(referred(type_of(declared)));
    const bool binds = is_reference(type_of(declared));
    const bool is_number =
        type.kind != TYPE_POINTER && type.kind < TYPE_ARRAY && wanted.kind < TYPE_ARRAY;
    if (declared.kind != CXCursor_VarDecl ||
        ((binds || !is_number) && !is_same_type(type, wanted)) || element.kind == CXType_Record ||
        pointee_of(element).kind == CXType_Record)
        return NULL;
    const Variable *first = new_variable(lowering, "(range)", STORAGE_LOCAL, POINTER_TYPE);
    const Variable *counter = new_variable(lowering, "(counter)", STORAGE_LOCAL, OFFSET_TYPE);
    Variable *variable =
        new_variable(lowering, name_of(declared), STORAGE_LOCAL, ir_type_of(type_of(declared)));
    cursor_map_put(&lowering->variables, declared, variable);
    Irs steps = {0};
    PUSH(steps, new_store(POINTER_TYPE, new_variable_address(IR_DECLARE, first),
                          lower_value(lowering, array)));
    PUSH(steps, new_store(OFFSET_TYPE, new_variable_address(IR_DECLARE, counter),
                          new_constant(OFFSET_TYPE, 0)));
    Ir *address = new_element_address(load_variable(first), load_variable(counter), type.size);
    Irs body = {0};
    PUSH(body, new_store(variable->type, new_variable_address(IR_DECLARE, variable),
                         binds ? address : new_conversion(wanted, new_load(type, address))));
    PUSH(body, lower(lowering, last_child(node)).ir);
    Ir *condition =
        new_operator(BOOL_TYPE, OPERATOR_LESS, load_variable(counter),
                     new_constant(OFFSET_TYPE, clang_getArraySize(type_of(array->cursor))));
    Ir *step = new_store(OFFSET_TYPE, new_variable_address(IR_VARIABLE, counter),
                         new_constant(OFFSET_TYPE, 1));
    step->operation = OPERATOR_ADD;
    PUSH(steps, new_node(IR_LOOP, VOID_TYPE, condition, new_sequence(IR_SCOPE, body), step));
    return new_sequence(IR_SCOPE, steps);
}

static Ir *lower_range_loop(Lowering *lowering, const Node *node)
{
    const Node *range = node->children.items[node->children.count - 2];
    const Node *array = node->children.count == 3 ? array_in(range) : NULL;
    Ir *loop = array ? lower_array_loop(lowering, node, array) : NULL;
    if (loop)
        return loop;
    add_effects(lowering, NOT_FOLLOWED, "this range-based 'for'", node->cursor);
    if (!is_array(type_of(range->cursor)))
        add_implicit_call(lowering, IMPLICIT_ITERATE, type_of(range->cursor), node->cursor);
    return NULL;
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
        loop = lower_range_loop(lowering, node);
    return loop ? loop : lower_unknown(lowering, node, NOT_FOLLOWED | EFFECT(LOOP), "this loop").ir;
}
