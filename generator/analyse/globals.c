/* A flow-insensitive taint analysis. `is_concurrent` says that many indices may run a piece of
 * code. It is false under a test such as `i == 0`, which may pick just one. */
#include "analyse/globals.h"

enum { MASK_BITS = 64 };

typedef struct {
    uint64_t globals; /* a bit for each global that it may point into, by number modulo 64 */
    bool varies;      /* with the index */
} Taint;

typedef struct {
    Taint taint;
    const Variable *local; /* if it is an address inside this one */
} Value;

typedef struct {
    Function *function;
    Taint *slots;
    Taint result;
    bool is_concurrent; /* many indices may run it */
} Frame;

typedef struct {
    LIST(Frame *) frames;
    Map known; /* by address: a function's Frame, and a global's number */
    LIST(GlobalUse) uses;
    uint64_t written, statics;
    bool has_changed, is_final;
    bool synchronises;    /* the kernel has barriers or locks, so threads may take turns */
    bool reads_dead_code; /* branches on constants too, since a macro may differ at compile time */

    Frame *frame;
    Location where;
} Search;

static Taint either(Taint a, Taint b)
{
    return (Taint){a.globals | b.globals, a.varies || b.varies};
}

static void raise_to(Search *search, Taint *taint, Taint more)
{
    more = either(*taint, more);
    search->has_changed |= more.globals != taint->globals || more.varies != taint->varies;
    *taint = more;
}

static Frame *frame_of(Search *search, Function *function, bool is_concurrent)
{
    const char *key = format("%p", (void *)function);
    Frame *frame = map_get(&search->known, key);
    if (!frame) {
        frame = NEW(Frame);
        *frame = (Frame){.function = function,
                         .slots = arena_alloc((function->slot_count + 1) * sizeof(Taint))};
        map_put(&search->known, key, frame);
        PUSH(search->frames, frame);
        search->synchronises |=
            function->kind == FUNCTION_PRIMITIVE &&
            ((function->effects & (EFFECT(BARRIER) | EFFECT(WARP) | EFFECT(LANES))) ||
             is_one_of(function->name, "atomicCAS* atomicExch* __threadfence* "
                                       "kgen_atomic_exchange kgen_atomic_compare_exchange"));
    }
    search->has_changed |= is_concurrent && !frame->is_concurrent;
    frame->is_concurrent |= is_concurrent;
    return frame;
}

static Value address_of_variable(Search *search, const Variable *variable)
{
    if (variable->storage <= STORAGE_CAPTURES)
        return (Value){.local = variable};
    if (variable->home == HOME_DEVICE)
        return (Value){0};
    const char *key = format("%p", (const void *)variable);
    size_t *number = map_get(&search->known, key);
    if (!number) {
        map_put(&search->known, key, number = NEW(size_t));
        *number = search->uses.count;
        PUSH(search->uses, {.variable = variable, .where = search->where});
    }
    const uint64_t bit = UINT64_C(1) << *number % MASK_BITS;
    search->statics |= variable->home == HOME_FUNCTION ? bit : 0;
    return (Value){.taint.globals = bit};
}

static Taint *slot_of(const Search *search, const Variable *local)
{
    const size_t count = search->frame->function->slot_count;
    return &search->frame->slots[local->slot < count ? local->slot : count];
}

static Value visit(Search *search, const Ir *node, bool is_concurrent);

/* For a value that is used as more than the address of a load or a store. If it is a local's
 * address, that local may then change in any way. */
static Taint expose(Search *search, Value value)
{
    if (value.local) {
        Taint *slot = slot_of(search, value.local);
        search->written |= slot->globals;
        raise_to(search, slot, (Taint){.varies = true});
        value.taint.varies = true;
    }
    return value.taint;
}

static Taint visit_operand(Search *search, const Ir *node, size_t n, bool is_concurrent)
{
    return expose(search, visit(search, node->operands.items[n], is_concurrent));
}

static Taint load_from(const Search *search, Value address)
{
    const Taint loaded = {.varies =
                              address.taint.varies || (address.taint.globals & search->statics)};
    return address.local ? either(loaded, *slot_of(search, address.local)) : loaded;
}

/* Notes a store that many indices make to one place of a static local variable. */
static void note_clash(Search *search, uint64_t globals)
{
    for (size_t n = 0; n < search->uses.count && search->uses.count <= MASK_BITS; n++)
        if (globals == UINT64_C(1) << n && !search->uses.items[n].clash.file)
            search->uses.items[n].clash = search->where;
}

static Value visit_store(Search *search, const Ir *node, bool is_concurrent)
{
    const Value address = visit(search, node->operands.items[0], is_concurrent);
    const Taint stored = visit_operand(search, node, 1, is_concurrent);
    if (address.local)
        raise_to(search, slot_of(search, address.local),
                 either(stored, (Taint){.varies = address.taint.varies}));
    else
        search->written |= address.taint.globals | stored.globals;
    const bool accumulates =
        node->operation && node->operation != OPERATOR_AND && node->operation != OPERATOR_OR;
    if (search->is_final && is_concurrent && !address.taint.varies &&
        (stored.varies || accumulates) && search->frame->function->kind != FUNCTION_PRIMITIVE)
        note_clash(search, address.taint.globals & search->statics);
    return node->yields == YIELDS_ADDRESS
               ? address
               : (Value){.taint = either(stored, load_from(search, address))};
}

static Value visit_call(Search *search, const Ir *node, bool is_concurrent)
{
    Function *callee = node->function;
    Frame *frame = frame_of(search, callee, is_concurrent);
    Taint arguments = {.varies = callee->effects != 0};
    for (size_t n = 0; n < node->operands.count; n++) {
        const Taint argument = visit_operand(search, node, n, is_concurrent);
        if (n < callee->parameters.count)
            raise_to(search, &frame->slots[callee->parameters.items[n]->slot], argument);
        arguments = either(arguments, argument);
    }
    if (callee->effects & (EFFECT(UNSEEN) | EFFECT(MEMORY)))
        search->written |= arguments.globals;
    if (callee->kind != FUNCTION_PRIMITIVE)
        return (Value){.taint = frame->result};
    return (Value){
        .taint = {node->type.kind == TYPE_POINTER ? arguments.globals : 0, arguments.varies}};
}

/* Whether the condition may come out as `holds` for just one index, as `i == 0` does. */
static bool may_single_out(const Ir *node, bool holds)
{
    Ir *const *operands = node->operands.items;
    int64_t number = 0;
    if (has_constant_value(node, &number))
        return false;
    if (node->kind == IR_IF)
        return may_single_out(operands[0], holds) || may_single_out(operands[1], holds) ||
               may_single_out(operands[2], holds);
    if (node->kind == IR_CONVERT)
        return operands[0]->type.kind == TYPE_BOOL ? may_single_out(operands[0], holds) : !holds;
    if (node->kind != IR_OPERATOR)
        return true;
    switch (node->operation) {
    case OPERATOR_NOT:
        return may_single_out(operands[0], !holds);
    case OPERATOR_EQUAL:
    case OPERATOR_NOT_EQUAL:
        return holds == (node->operation == OPERATOR_EQUAL);
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
        return has_constant_value(operands[1], &number) && number <= 1 &&
               holds == (node->operation <= OPERATOR_LESS_EQUAL);
    default:
        return true;
    }
}

static bool ends_in_return(const Ir *node)
{
    if ((node->kind == IR_SEQUENCE || node->kind == IR_SCOPE) && node->operands.count)
        return ends_in_return(node->operands.items[node->operands.count - 1]);
    return node->kind == IR_RETURN;
}

static Value visit_if(Search *search, const Ir *node, bool is_concurrent)
{
    const Ir *condition = node->operands.items[0];
    Taint result = {.varies = visit_operand(search, node, 0, is_concurrent).varies};
    int64_t holds = 0;
    const bool is_settled = !search->reads_dead_code && has_constant_value(condition, &holds);
    for (size_t n = 1; n <= 2; n++) {
        if (is_settled && n == (holds ? 2 : 1))
            continue;
        const Value branch = visit(search, node->operands.items[n],
                                   is_concurrent && !may_single_out(condition, n == 1));
        if (node->type.kind != TYPE_VOID)
            result = either(result, expose(search, branch));
    }
    return (Value){.taint = result};
}

static Value visit_steps(Search *search, const Ir *node, bool is_concurrent)
{
    Value last = {0};
    EACH(step, node->operands) {
        last = visit(search, *step, is_concurrent);
        if ((*step)->kind == IR_IF && ends_in_return((*step)->operands.items[1]))
            is_concurrent &= !may_single_out((*step)->operands.items[0], false);
    }
    return last;
}

static Value visit_other(Search *search, const Ir *node, bool is_concurrent)
{
    const bool is_model = search->frame->function->kind == FUNCTION_PRIMITIVE;
    const bool is_unknown = node->kind == IR_OPAQUE;
    Taint result = {.varies = is_unknown && node->effects};
    for (size_t n = 0; n < node->operands.count; n++)
        result = either(result, visit_operand(search, node, n, is_concurrent && !is_unknown));
    if (is_unknown && (node->effects || !is_model))
        search->written |= result.globals;
    if (node->function)
        search->written |= frame_of(search, node->function, false)->result.globals;
    if (node->kind == IR_RETURN)
        raise_to(search, &search->frame->result, result);
    result.globals = node->type.kind == TYPE_BOOL || is_unknown ? 0 : result.globals;
    return (Value){.taint = result};
}

static Value visit_by_kind(Search *search, const Ir *node, bool is_concurrent)
{
    switch (node->kind) {
    case IR_VARIABLE:
    case IR_DECLARE:
        return address_of_variable(search, node->variable);
    case IR_ADDRESS: {
        Value address = visit(search, node->operands.items[0], is_concurrent);
        if (node->operands.count > 1)
            address.taint.varies |= visit_operand(search, node, 1, is_concurrent).varies;
        return address;
    }
    case IR_LOAD:
        return (Value){
            .taint = load_from(search, visit(search, node->operands.items[0], is_concurrent))};
    case IR_STORE:
        return visit_store(search, node, is_concurrent);
    case IR_CALL:
        return visit_call(search, node, is_concurrent);
    case IR_IF:
        return visit_if(search, node, is_concurrent);
    case IR_SWITCH:
        return visit_steps(search, node, false);
    case IR_SEQUENCE:
    case IR_SCOPE:
    case IR_LOOP:
        return visit_steps(search, node, is_concurrent);
    default:
        return visit_other(search, node, is_concurrent);
    }
}

static Value visit(Search *search, const Ir *node, bool is_concurrent)
{
    const Location outer = search->where;
    search->where = node->span.start.line ? node->span.start : outer;
    const Value value = visit_by_kind(search, node, is_concurrent);
    search->where = outer;
    return value;
}

static void visit_functions(Search *search)
{
    search->has_changed = false;
    for (size_t n = 0; n < search->frames.count; n++) {
        Frame *frame = search->frame = search->frames.items[n];
        const Function *function = frame->function;
        search->where = function->where;
        EACH(parameter, function->parameters)
            if ((*parameter)->default_argument)
                raise_to(search, slot_of(search, *parameter),
                         expose(search, visit(search, (*parameter)->default_argument, false)));
        visit(search, function->body, frame->is_concurrent);
    }
}

static void run_to_fixed_point(Search *search)
{
    do
        visit_functions(search);
    while (search->has_changed && search->uses.count);
}

static GlobalUse use_number(const Search *search, size_t n)
{
    GlobalUse use = search->uses.items[n];
    use.is_written = search->written >> n % MASK_BITS & 1;
    return use;
}

GlobalUses find_symbols_of_file(const Module *module)
{
    GlobalUses symbols = {0};
    if (!module->symbols.count)
        return symbols;
    Search search = {.reads_dead_code = true};
    EACH(program, module->programs)
        EACH(function, program->functions)
            frame_of(&search, *function, false);
    run_to_fixed_point(&search);
    EACH(frame, search.frames)
        if ((*frame)->function->kind != FUNCTION_PRIMITIVE && !(*frame)->function->is_library)
            search.written |= (*frame)->result.globals;
    for (size_t n = 0; n < search.uses.count; n++)
        if (search.uses.items[n].variable->home == HOME_SYMBOL)
            PUSH(symbols, use_number(&search, n));
    return symbols;
}

void find_globals(Kernel *kernel, const Body *body)
{
    Search search = {0};
    const Function *root = body->function;
    Frame *frame = frame_of(&search, body->function, kernel->kind == KERNEL_RANGE);
    for (size_t n = 0; n < root->parameters.count; n++)
        frame->slots[root->parameters.items[n]->slot].varies =
            root->parameters.count != kernel->parameters.count ||
            (kernel->parameters.items[n].role != ROLE_VALUE &&
             kernel->parameters.items[n].role != ROLE_OBJECT);
    EACH(helper, body->helpers)
        frame_of(&search, *helper, false);
    run_to_fixed_point(&search);
    /* What may vary is known only now. */
    search.is_final = true;
    if (search.statics && !search.synchronises)
        visit_functions(&search);
    for (size_t n = 0; n < search.uses.count; n++) {
        search.uses.items[n].is_in_first_program = body == kernel->bodies.items;
        PUSH(kernel->globals, use_number(&search, n));
    }
}
