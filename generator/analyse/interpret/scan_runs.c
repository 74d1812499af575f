/* Sets the accumulators and the flag of final() for each ScanRun, and tags what the run is to
 * follow. */
#include "analyse/interpret/scan_runs.h"

#include "analyse/interpret/memory.h"
#include "analyse/interpret/values.h"

/* A tag needs an accumulator, and any will do. */
static Running traced(const Machine *machine)
{
    Parameter *first = machine->kernel->parameters.items;
    while (first->role != ROLE_REDUCE)
        first++;
    return (Running){RUNNING_MIXED, first, .where = &first->where};
}

/* The running value that a final call gets. It differs from one index to the next, so two calls
 * that store it in one place race. */
static const Value *running_value(Machine *machine, Type type)
{
    Origin *origin = NEW(Origin);
    *origin = (Origin){{{NULL, from_symbol(machine->found.indices[0])}}, .count = 1};
    return tagged(any_value(machine, type), origin, (Running){0});
}

void start_scanned(Machine *machine, const Parameter *parameter, const Value *accumulator)
{
    const ScanRun run = machine->kernel->scan.run;
    const Type type = parameter->element_type;
    if (run == SCAN_FROM_ZERO)
        store(machine, accumulator, type, integer_value(machine, type, ZERO, true));
    else if (run != SCAN_FIRST)
        store(machine, accumulator, type, running_value(machine, type));
}

const Value *final_value(Machine *machine, const Parameter *parameter)
{
    const ScanRun run = machine->kernel->scan.run;
    if (run == SCAN_EITHER)
        return tagged(any_value(machine, parameter->ir_type), NULL, traced(machine));
    const bool is_final = run == SCAN_FINAL || run == SCAN_READ_BACK;
    return integer_value(machine, parameter->ir_type, from_number(is_final), true);
}

void note_early_call(Machine *machine, const Function *callee)
{
    if (machine->kernel->scan.run == SCAN_FIRST &&
        (callee->effects & EFFECT(ORDERED) || prints_or_allocates(callee)))
        note_reason(machine, &machine->early_call, callee->name);
}

Running running_of_read_back(Machine *machine, const Target *target, Type type)
{
    if (machine->kernel->scan.run != SCAN_READ_BACK)
        return (Running){0};
    const Polynomial offset = as_offset(&machine->symbols, target->offset);
    for (size_t n = 0; n < machine->raw_accesses.count; n++) {
        const RawAccess *stored = &machine->raw_accesses.items[n];
        int64_t distance = 0;
        if (set_has(&machine->state.stored, n) && stored->region == target->region &&
            (!is_number(minus(offset, stored->offset), &distance) ||
             (distance < stored->type.size && -distance < type.size)))
            return traced(machine);
    }
    return (Running){0};
}
