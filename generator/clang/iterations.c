#include "clang/iterations.h"

#include "clang/layout.h"
#include "clang/reductions.h"
#include "clang/types.h"

/* Each accumulator passes through shared memory, once for each warp. */
enum { MOST_ACCUMULATED_BYTES = 256 };

typedef struct {
    KernelReading *reading;
    const Definition *outer;
    const CountedLoop *counted;
    LaneLoop *loop;
    Kernel *kernel;
    Function *function;
    CursorMap passed;
} Outlining;

static Variable *variable_of(const Outlining *outlining, CXCursor cursor)
{
    return cursor_map_get(&outlining->outer->variables, cursor);
}

static Parameter *add_parameter(Outlining *outlining, CXCursor cursor, Role role,
                                Variable *variable)
{
    const char *name = name_of(cursor);
    PUSH(outlining->kernel->parameters,
         {.name = name,
          .where = location_of(outlining->reading->reader->unit, cursor),
          .role = role,
          .type = {format("decltype(%s) %s", name, role == ROLE_REDUCE ? "*" : ""), ""},
          .ir_type = decayed_type_of(referred(type_of(cursor)))});
    PUSH(outlining->function->parameters, variable);
    cursor_map_put(&outlining->passed, cursor, variable);
    return &outlining->kernel->parameters.items[outlining->kernel->parameters.count - 1];
}

/* The local variable that the name means at this node; the null cursor if there is none. */
static CXCursor local_named(const Node *node, const char *name)
{
    for (; node->parent; node = node->parent) {
        CXCursor found = clang_getNullCursor();
        for (Node *const *before = node->parent->children.items; *before != node; before++) {
            const bool is_list = (*before)->kind == CXCursor_DeclStmt;
            for (size_t n = 0; n < (is_list ? (*before)->children.count : 1); n++) {
                const CXCursor cursor = (is_list ? (*before)->children.items[n] : *before)->cursor;
                if ((cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl) &&
                    equal(name_of(cursor), name))
                    found = cursor;
            }
        }
        if (!is_null(found))
            return found;
    }
    return clang_getNullCursor();
}

static bool add_accumulator(Outlining *outlining, const Clause *clause, size_t n)
{
    const Phrase name = clause->arguments.items[n];
    const CXCursor cursor = local_named(outlining->counted->body, name.text);
    const CXType type = type_of(cursor);
    if (is_null(cursor) || clang_Cursor_hasVarDeclGlobalStorage(cursor) > 0 || is_reference(type) ||
        is_pointer_like(type) || clause->brackets.items[n].subscript ||
        clause->brackets.items[n].length || clang_isConstQualifiedType(type) ||
        !variable_of(outlining, cursor)) {
        error_at(name.where,
                 "a lane loop cannot reduce into '%s'; it needs a plain local variable that is "
                 "declared before the loop",
                 name.text);
        note_at(name.where,
                "declare one, as in 'float sum = 0', and store its value after the loop");
        return false;
    }
    if (cursor_map_get(&outlining->passed, cursor)) {
        error_at(name.where, "'%s' is already this loop's counter or one of its reductions",
                 name.text);
        return false;
    }
    const CountedLoop *counted = outlining->counted;
    if (mentions_variable(counted->limit, cursor) || mentions_variable(counted->amount, cursor)) {
        error_at(location_of(outlining->reading->reader->unit, counted->body->parent->cursor),
                 "this is not a counted loop: its limit or its step depends on '%s'", name.text);
        return false;
    }
    Variable *address = NEW(Variable);
    *address = (Variable){.name = name.text,
                          .storage = STORAGE_PARAMETER,
                          .type = POINTER_TYPE,
                          .slot = outlining->function->slot_count++};
    PUSH(outlining->loop->accumulators, variable_of(outlining, cursor));
    Parameter *accumulator = add_parameter(outlining, cursor, ROLE_REDUCE, address);
    accumulator->where = name.where;
    accumulator->is_reference = true;
    set_reduction(accumulator, clause, n);
    return read_accumulator(outlining->reading, accumulator, type);
}

/* A kernel's own parameter by reference is a copy, and counts as a value. */
static bool is_local_reference(CXCursor cursor)
{
    return cursor.kind == CXCursor_VarDecl && is_reference(type_of(cursor));
}

/* Whether the type can be copied freely, since a window calls the function with copies. */
static bool is_plain_data(Unit *unit, CXType type)
{
    if (type.kind != CXType_Record)
        return is_integer(type) || type.kind == CXType_Pointer;
    if (is_lambda(clang_getTypeDeclaration(type)) || has_mutable_field(type))
        return false;
    const char *name = plain_type_text(type);
    long long is_plain = 0;
    ask_integer(unit, end_of_input(unit),
                format("__is_trivially_constructible(%s, const %s &)", name, name), &is_plain);
    return is_plain;
}

static bool can_be_passed(Unit *unit, CXCursor cursor)
{
    const CXType type = type_of(cursor);
    const size_t name = token_from(&unit->source, offset_at(unit, clang_getCursorLocation(cursor)));
    if (equal(token_text(&unit->source, name - 1), "...")) /* a pack */
        return false;
    return cursor.kind == CXCursor_ParmDecl || is_local_reference(cursor) ||
           (cursor.kind == CXCursor_VarDecl && !clang_isVolatileQualifiedType(type) &&
            is_plain_data(unit, type));
}

static void add_value(Outlining *outlining, CXCursor cursor)
{
    const CXType type = clang_getCanonicalType(referred(type_of(cursor)));
    Parameter *value = add_parameter(outlining, cursor, ROLE_VALUE, variable_of(outlining, cursor));
    if (is_local_reference(cursor)) {
        value->name = format("&%s", value->name);
        value->ir_type = POINTER_TYPE;
        value->is_pointer = true;
        value->element_size = (size_t)ir_type_of(innermost_element(type)).size;
        outlining->loop->has_reference = true;
        return;
    }
    value->size = (size_t)value->ir_type.size;
    value->is_reference = is_reference(type_of(cursor));
    value->is_pointer = is_pointer_like(type);
    /* None counts as restrict, since one variable may have been computed from another. */
    if (!value->is_pointer) {
        value->members = members_within(type, value->name);
        EACH(member, value->members)
            member->is_restrict = false;
        return;
    }
    value->element_size = (size_t)ir_type_of(pointee_of(type)).size;
    value->element_padding = padding_at_end(pointee_of(type));
    value->has_const_elements = clang_isConstQualifiedType(pointee_of(type));
}

static void add_values(Outlining *outlining, const Node *node)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    Unit *unit = outlining->reading->reader->unit;
    long long constant = 0;
    if (node->kind == CXCursor_DeclRefExpr && variable_of(outlining, named) &&
        !cursor_map_get(&outlining->passed, named) && !evaluate_integer(node->cursor, &constant) &&
        offset_at(unit, clang_getCursorLocation(named)) < outlining->counted->form.body.start &&
        can_be_passed(unit, named))
        add_value(outlining, named);
    EACH(child, node->children)
        add_values(outlining, *child);
}

/* Copies the IR, and makes the copy use the accumulators through their parameters, which follow the
 * index. */
static Ir *through_parameters(const Ir *node, const LaneLoop *loop, const Function *function)
{
    for (size_t n = 0; node->kind == IR_VARIABLE && n < loop->accumulators.count; n++) {
        if (node->variable != loop->accumulators.items[n])
            continue;
        Ir *address = new_variable_address(IR_VARIABLE, function->parameters.items[n + 1]);
        address->span = node->span;
        return new_load(POINTER_TYPE, address);
    }
    Ir *copy = NEW(Ir);
    *copy = *node;
    copy->operands = (Irs){0};
    EACH(operand, node->operands) {
        Ir *copied = through_parameters(*operand, loop, function);
        PUSH(copy->operands, copied);
    }
    return copy;
}

static bool add_accumulators(Outlining *outlining, const Pragma *pragma)
{
    bool is_complete = true;
    EACH(clause, pragma->clauses)
        for (size_t n = 0; n < clause->arguments.count; n++)
            is_complete &= add_accumulator(outlining, clause, n);
    size_t bytes = 0;
    EACH(parameter, outlining->kernel->parameters)
        bytes += (parameter->element_size + 7) / 8 * 8; /* with any padding */
    if (bytes > MOST_ACCUMULATED_BYTES)
        error_at(pragma->where,
                 "this loop's reductions take %zu bytes, more than the limit of %d; split the loop",
                 bytes, MOST_ACCUMULATED_BYTES);
    return is_complete && bytes <= MOST_ACCUMULATED_BYTES;
}

bool read_iteration(KernelReading *reading, const Definition *function, const Pragma *pragma,
                    const CountedLoop *counted, LaneLoop *loop)
{
    Outlining outlining = {
        reading, function, counted, loop, .kernel = NEW(Kernel), .function = NEW(Function)};
    Kernel *kernel = loop->iteration = outlining.kernel;
    *kernel = (Kernel){.name = reading->kernel.name,
                       .function = reading->kernel.function,
                       .callee = "kgen_iteration",
                       .where = pragma->where,
                       .kind = KERNEL_RANGE,
                       .rank = 1};
    kernel->clause_at[CLAUSE_REDUCE] = pragma->where;
    *outlining.function = (Function){.name = function->function->name,
                                     .where = pragma->where,
                                     .slot_count = function->function->slot_count,
                                     .is_named = true};
    Variable *counter = variable_of(&outlining, counted->counter);
    loop->counter = counter;
    add_parameter(&outlining, counted->counter, ROLE_INDEX, counter);
    if (!add_accumulators(&outlining, pragma))
        return false;
    add_values(&outlining, counted->body);
    Ir *body = through_parameters(counted->body->lowered, loop, outlining.function);
    /* A loop that runs once gives `continue` somewhere to go. */
    if (jump_out_of(counted->body, true))
        body = new_node(IR_LOOP, VOID_TYPE, new_constant(BOOL_TYPE, 1), body,
                        new_node(IR_BREAK, VOID_TYPE, NULL, NULL, NULL));
    outlining.function->body = body;
    PUSH(kernel->bodies, {.function = outlining.function});
    return true;
}
