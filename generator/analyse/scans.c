#include "analyse/scans.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/run.h"
#include "analyse/interpret/values.h"

/* Only the first counts. */
static void note_fault(ScanFacts *scan, ScanFault fault, const char *name, Location where)
{
    if (!scan->fault) {
        scan->fault = fault;
        scan->culprit = (Reason){name, where};
    }
}

/* The run gets parameters of its own, on which to note misuses. */
static Machine *run_as(const Kernel *kernel, const Function *function, ScanRun run)
{
    Kernel *copy = NEW(Kernel);
    *copy = *kernel;
    copy->scan.run = run;
    copy->parameters.count = 0;
    EACH(parameter, kernel->parameters)
        PUSH(copy->parameters, *parameter);
    Machine *machine = NEW(Machine);
    *machine = *run_kernel(copy, function, false);
    return machine;
}

static const Value *result_in(Machine *machine, const Region *accumulator)
{
    return read_local(machine, machine->state.writes, accumulator, 0,
                      accumulator->reduction->element_type);
}

static const char *name_of_region(const Machine *machine, const Region *region)
{
    return array_of_region(machine->kernel, region).name;
}

static void find_early_effects(ScanFacts *scan, const Machine *first)
{
    if (first->early_call.text)
        note_fault(scan, SCAN_CALLS_EARLY, first->early_call.text, first->early_call.where);
    if (first->atomic_count)
        note_fault(scan, SCAN_ORDERS_EARLY, NULL, first->kernel->where);
    EACH(touch, first->touches)
        if (touch->is_store)
            note_fault(scan, SCAN_STORES_EARLY, name_of_region(first, touch->region), touch->where);
    if (first->found.unknown.text)
        note_fault(scan, SCAN_UNFOLLOWED, first->found.unknown.text, first->found.unknown.where);
}

/* A reduction takes `*p = share` for `*p += share`, but in a scan later calls see the difference.
 * With other operators, as in `if (is_head[i]) *last = i`, it depends on the value, and is left to
 * the trials. */
static void find_assignment(ScanFacts *scan, const Parameter *parameter)
{
    if (parameter->assigned_at.line && parameter->operation &&
        is_one_of(parameter->operation, "add multiply bit_xor") &&
        parameter->element_type.kind != TYPE_BOOL)
        note_fault(scan, SCAN_ASSIGNS, parameter->name, parameter->assigned_at);
}

static void find_tagged_updates(ScanFacts *scan, Machine *machine, ScanFault fault)
{
    EACH(local, machine->locals) {
        const Parameter *parameter = (*local)->reduction;
        if (!parameter)
            continue;
        const Type type = parameter->element_type;
        Location last = parameter->where;
        EACH(site, (*local)->sites) {
            if (!site->is_store)
                continue;
            last = site->where;
            if (running_of_whole(machine, site->stored, type).kind ||
                (site->path && site->path->running.kind))
                note_fault(scan, fault, parameter->name, last);
        }
        if (running_of_whole(machine, result_in(machine, *local), type).kind)
            note_fault(scan, fault, parameter->name, last);
    }
}

/* As in `a[*count]`, but not `a[tail + *count]`. */
static bool is_from_data_alone(Polynomial offset)
{
    EACH(term, offset)
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->kind <= SYMBOL_ARGUMENT)
                return false;
    return newest_in(offset);
}

/* A serial loop can compact an array within itself. The race check cannot see that here. */
static void find_moves_in_place(ScanFacts *scan, const Machine *final)
{
    EACH(store, final->touches) {
        if (!store->is_store || !is_from_data_alone(store->offset))
            continue;
        EACH(load, final->touches)
            if (!load->is_store && load->region == store->region &&
                mentions(load->offset, final->found.indices[0]))
                note_fault(scan, SCAN_MOVES_IN_PLACE, name_of_region(final, store->region),
                           store->where);
    }
}

/* As `x & 1` is, and `x % 2` of an unsigned number. */
static bool is_lowest_bit(Polynomial number)
{
    const Term *term = number.items;
    if (number.count != 1 || term->degree != 1 || term->coefficient != 1)
        return false;
    const Symbol *symbol = term->factors[0];
    return (symbol->kind == SYMBOL_BIT_AND && equals_number(symbol->operands[1], 1)) ||
           (symbol->kind == SYMBOL_REMAINDER && symbol->type.kind == TYPE_UNSIGNED &&
            equals_number(symbol->operands[1], 2)) ||
           (symbol->kind == SYMBOL_WRAPPED && is_lowest_bit(symbol->operands[0]));
}

static bool only_counts(const Kernel *kernel, const Function *function)
{
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_REDUCE &&
            (parameter->combine || !equal(parameter->operation, "add") ||
             !is_integer_type(parameter->element_type)))
            return false;
    Machine *machine = run_as(kernel, function, SCAN_FROM_ZERO);
    EACH(local, machine->locals) {
        const Value *share = (*local)->reduction ? result_in(machine, *local) : NULL;
        if (share && (share->kind != VALUE_INTEGER ||
                      !(is_truth(share->number) || is_lowest_bit(share->number))))
            return false;
    }
    return !machine->found.unknown.text;
}

static void analyse_body(Kernel *kernel, const Function *function)
{
    ScanFacts *scan = &kernel->scan;
    Machine *first = run_as(kernel, function, SCAN_FIRST);
    find_early_effects(scan, first);
    for (size_t n = 0; n < kernel->parameters.count; n++) {
        const Parameter *seen = &first->kernel->parameters.items[n];
        find_assignment(scan, seen);
        if (seen->misuse.kind)
            kernel->parameters.items[n].misuse = seen->misuse;
    }

    Machine *either = run_as(kernel, function, SCAN_EITHER);
    Machine *final = run_as(kernel, function, SCAN_READ_BACK);
    find_tagged_updates(scan, either, SCAN_SHARE_DIFFERS);
    find_tagged_updates(scan, final, SCAN_SHARE_STORED);
    find_moves_in_place(scan, final);
    scan->loads_more_early |= either->touches.count != final->touches.count;
    scan->counts = scan->counts && only_counts(kernel, function);
}

void analyse_scan(Kernel *kernel)
{
    ScanFacts *scan = &kernel->scan;
    scan->counts = true;
    EACH(body, kernel->bodies) {
        if (!body->function || scan->fault)
            continue;
        Arena *lasting = arena_switch(NULL);
        analyse_body(kernel, body->function);
        Arena *scratch = arena_switch(lasting);
        if (scan->culprit.text)
            scan->culprit.text = format("%s", scan->culprit.text);
        arena_free(scratch);
    }
}
