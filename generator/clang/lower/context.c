#include "clang/lower/context.h"

#include "clang/lower/models.h"

Lowered as_value(Ir *value)
{
    return (Lowered){value, value->type, false};
}

Lowered as_place(Ir *address, Type type)
{
    return (Lowered){address, type, true};
}

/* Moves the load into each arm of a choice between places. An assignment gives its value with no
 * load. */
static Ir *load_from(Ir *address, Type type)
{
    Ir **operands = address->operands.items;
    if (address->kind == IR_STORE && address->yields == YIELDS_ADDRESS &&
        is_same_type(type, address->type)) {
        address->yields = YIELDS_NEW_VALUE;
    } else if (address->kind == IR_IF) {
        operands[1] = load_from(operands[1], type);
        operands[2] = load_from(operands[2], type);
    } else if (address->kind == IR_SEQUENCE && address->operands.count) {
        Ir **last = &operands[address->operands.count - 1];
        *last = load_from(*last, type);
    } else if (address->kind == IR_CALL && type.kind &&
               is_same_type(type, address->function->chosen_type)) {
        choose_by_value(address, type);
    } else {
        return new_load(type, address);
    }
    address->type = type;
    return address;
}

Ir *value_of(Lowered lowered)
{
    return lowered.is_place && lowered.type.kind != TYPE_ARRAY ? load_from(lowered.ir, lowered.type)
                                                               : lowered.ir;
}

Ir *address_of(Lowering *lowering, Lowered lowered)
{
    if (lowered.is_place)
        return lowered.ir;
    const Variable *temporary = new_variable(lowering, "(temporary)", STORAGE_LOCAL, lowered.type);
    return new_store(lowered.type, new_variable_address(IR_DECLARE, temporary), lowered.ir);
}

Ir *initial_value(Lowering *lowering, CXType declared, Lowered lowered)
{
    return is_reference(clang_getCanonicalType(declared)) ? address_of(lowering, lowered)
                                                          : value_of(lowered);
}

Ir *never_run(Ir *code)
{
    return new_node(IR_IF, VOID_TYPE, new_constant(BOOL_TYPE, 0), code, new_nothing());
}

Lowered preceded_by(Ir *first, Lowered second)
{
    Irs both = {0};
    PUSH(both, first);
    PUSH(both, second.ir);
    second.ir = new_sequence(IR_SEQUENCE, both);
    return second;
}

Variable *new_variable(Lowering *lowering, const char *name, Storage storage, Type type)
{
    Variable *variable = NEW(Variable);
    *variable = (Variable){.name = name,
                           .storage = storage,
                           .type = type,
                           .slot = lowering->definition->function->slot_count++};
    return variable;
}

Ir *load_variable(const Variable *variable)
{
    return new_load(variable->type, new_variable_address(IR_VARIABLE, variable));
}

/* Code in a probe has no place in the user's text, so it gets the function's. */
SourceSpan span_at(const Lowering *lowering, CXCursor cursor)
{
    const Unit *unit = lowering->table->unit;
    if (probe_at(unit, clang_getCursorLocation(cursor))) {
        const Location where = lowering->definition->function->where;
        return (SourceSpan){where, where.line, where.column};
    }
    const Location end = location_at(unit, cursor_end(cursor));
    return (SourceSpan){location_of(unit, cursor), end.line, end.column};
}

const char *printed_function(Lowering *lowering)
{
    if (!lowering->code)
        lowering->code = printed(lowering->definition->cursor);
    return lowering->code;
}

static Function *note_mention(Lowering *lowering, Definition *mentioned)
{
    if (!lowering->is_dead)
        PUSH(lowering->definition->mentions, mentioned);
    else
        PUSH(lowering->definition->dead_mentions, mentioned);
    return mentioned->function;
}

Function *mention_function(Lowering *lowering, CXCursor function)
{
    return note_mention(lowering, find_function(lowering->table, function));
}

void add_ir(Lowering *lowering, Ir *node)
{
    PUSH(lowering->added, node);
}

void add_effects(Lowering *lowering, Effects effects, const char *reason, CXCursor at)
{
    Ir *node = new_opaque(VOID_TYPE, effects, reason);
    node->span = span_at(lowering, at);
    add_ir(lowering, node);
}

void add_effects_at_error(Lowering *lowering, Effects effects, const char *reason,
                          const CompilerError *error)
{
    Ir *node = new_opaque(VOID_TYPE, effects, reason);
    const Location where =
        location_at(lowering->table->unit, clang_getDiagnosticLocation(error->diagnostic));
    node->span = (SourceSpan){where, where.line, where.column};
    add_ir(lowering, node);
}

static void add_call_of(Lowering *lowering, Function *callee, CXCursor at)
{
    Ir *call = new_node(IR_CALL, VOID_TYPE, NULL, NULL, NULL);
    call->function = callee;
    call->span = span_at(lowering, at);
    add_ir(lowering, call);
}

void add_call(Lowering *lowering, CXCursor callee, CXCursor at)
{
    add_call_of(lowering, mention_function(lowering, callee), at);
}

void add_implicit_call(Lowering *lowering, Implicit implicit, CXType type, CXCursor at)
{
    type = innermost_element(type);
    if (type.kind != CXType_Record || (implicit != IMPLICIT_ITERATE && clang_isPODType(type)))
        return;
    Definition *callee =
        find_implicit_function(lowering->table, implicit, clang_getTypeDeclaration(type));
    add_call_of(lowering, note_mention(lowering, callee), at);
}
