/* Makes an abstract argument for each parameter, by its role, and calls the function. Then it
 * checks what the call has left in the accumulators. */
#include "analyse/interpret/run.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/evaluate.h"
#include "analyse/interpret/lane_parts.h"
#include "analyse/interpret/leaks.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/memory.h"
#include "analyse/interpret/scan_runs.h"
#include "analyse/interpret/subscripted.h"
#include "analyse/interpret/value_uses.h"
#include "analyse/interpret/values.h"

#include <stddef.h>

/* The address of a new variable that holds the value. */
static const Value *new_variable(Machine *machine, const char *name, Type type, const Value *value)
{
    Variable *variable = NEW(Variable);
    *variable = (Variable){.name = name, .storage = STORAGE_LOCAL, .type = type};
    const Value *address = pointer_value(new_local(machine, variable), ZERO);
    store(machine, address, type, value);
    return address;
}

static const Value *index_value(Machine *machine, const Parameter *index)
{
    const Symbol *symbol = machine->found.indices[machine->kernel->rank - 1 - index->position];
    const Value *integer = integer_value(machine, index->ir_type, from_symbol(symbol), true);
    if (!index->wrapped_in)
        return integer;
    const Type type = {TYPE_OBJECT, (int64_t)index->class_size};
    const Value *object = new_variable(machine, index->name, type, &unknown_value);
    const Function *constructor = index->constructor;
    if (constructor && constructor->parameters.count > 1) {
        const bool takes_reference = constructor->parameters.items[1]->type.kind == TYPE_POINTER;
        const Value *arguments[] = {
            object, takes_reference ? new_variable(machine, index->name, index->ir_type, integer)
                                    : integer};
        call_function(machine, constructor, arguments, COUNT_OF(arguments));
    } else if (index->holds_index) {
        store(machine, object, index->ir_type, integer);
    } else {
        use_as_value(machine, integer);
    }
    return load(machine, object, type);
}

static const Value *team_value(Machine *machine, const Parameter *team)
{
    Region *region =
        new_variable(machine, team->name, team->ir_type, &unknown_value)->targets.items->region;
    machine->lanes = any_value(machine, INT_TYPE);
    store(machine, pointer_value(region, from_number(offsetof(kgen_team, lanes))), INT_TYPE,
          machine->lanes);
    if (machine->kernel->request.has_auto_lanes) {
        machine->lane = any_value(machine, INT_TYPE);
        store(machine, pointer_value(region, from_number(offsetof(kgen_team, lane))), INT_TYPE,
              machine->lane);
    }
    return load(machine, pointer_value(region, ZERO), team->ir_type);
}

static const Value *argument_for(Machine *machine, Parameter *parameter)
{
    const int position = (int)(parameter - machine->kernel->parameters.items);
    if (parameter->role == ROLE_REDUCE) {
        const Type type = {TYPE_OBJECT, (int64_t)reduced_bytes(parameter)};
        const Running running = {RUNNING_COMBINED, parameter, .where = &parameter->where};
        const Value *accumulator =
            new_variable(machine, parameter->name, type, tagged(&unknown_value, NULL, running));
        accumulator->targets.items[0].region->reduction = parameter;
        if (is_scan(machine->kernel))
            start_scanned(machine, parameter, accumulator);
        return array_around(machine, accumulator);
    }
    Type type = parameter->ir_type;
    const Value *value = any_value(machine, type);
    if (parameter->role == ROLE_VALUE || parameter->role == ROLE_OBJECT)
        value = argument_value(machine, position, 0, type);
    if (parameter->role == ROLE_INDEX) {
        value = index_value(machine, parameter);
        type = parameter->wrapped_in ? (Type){TYPE_OBJECT, (int64_t)parameter->class_size} : type;
    }
    if (parameter->role == ROLE_FINAL)
        value = final_value(machine, parameter);
    if (parameter->role == ROLE_TEAM &&
        (machine->kernel->needs_whole_warps || machine->kernel->request.has_auto_lanes))
        value = team_value(machine, parameter);
    if (!parameter->is_reference && parameter->role != ROLE_OBJECT)
        return value;
    const Value *address = new_variable(machine, parameter->name, type, value);
    address->targets.items->region->parameter = position;
    if (is_launched(parameter))
        PUSH(machine->held_arguments, address->targets.items->region);
    return address;
}

const Machine *run_kernel(Kernel *kernel, const Function *function, bool is_interior)
{
    Machine *machine = NEW(Machine);
    *machine = (Machine){.kernel = kernel,
                         .state = {.is_reachable = true},
                         .where = kernel->where,
                         .is_interior = is_interior,
                         .unrolled = 1,
                         .weight = 1};
    for (int axis = kernel->rank - 1; axis >= 0; axis--) {
        const Parameter *index = index_along(kernel, axis);
        const Symbol model = {
            .kind = SYMBOL_INDEX, .type = index->ir_type, .name = index->name, .position = axis};
        machine->found.indices[axis] = make_symbol(&machine->symbols, model).items[0].factors[0];
    }
    LIST(const Value *) arguments = {0};
    EACH(parameter, kernel->parameters)
        PUSH(arguments, argument_for(machine, parameter));
    EACH(body, kernel->bodies)
        if (body->function == function && !is_interior)
            machine->lane_code = body->lanes;
    machine->leaks = (Leaks){0}; /* setting up the accumulators does not count as a leak */
    /* A functor's operator() may be static. */
    const size_t unused = arguments.count > function->parameters.count;
    call_function(machine, function, arguments.items + unused, arguments.count - unused);
    /* What the call leaves in an accumulator is a result. */
    EACH(argument, arguments) {
        if (kernel->parameters.items[argument - arguments.items].role != ROLE_REDUCE)
            continue;
        use_region_as_value(machine, machine->state.writes, (*argument)->targets.items[0].region);
        check_result(machine, (*argument)->targets.items[0].region);
    }
    check_destructors(machine);
    finish_lane_parts(machine);
    if (machine->steps > FOLLOWED_STEPS) {
        machine->cost.has_long_loop = machine->has_lost_sites = true;
        machine->found.unknown = (Reason){"a function this large", kernel->where};
    }
    note_unfollowed(machine);
    return machine;
}
