/* Runs the interpreter in each ScanRun, and keeps the first fault that a run shows. */
#include "analyse/scans.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/constraints.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/run.h"
#include "analyse/interpret/values.h"

/* Only the first fault is kept. */
static void note_fault(ScanAnalysis *scan, ScanFault fault, const char *name, Location where)
{
    if (!scan->fault) {
        scan->fault = fault;
        scan->cause = (Reason){name, where};
    }
}

/* The run gets copies of the parameters, on which to note misuses. */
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

static void find_early_effects(ScanAnalysis *scan, const Machine *first)
{
    if (first->early_call.text)
        note_fault(scan, SCAN_CALLS_EARLY, first->early_call.text, first->early_call.where);
    if (first->atomic_count)
        note_fault(scan, SCAN_ORDERS_EARLY, NULL, first->kernel->where);
    EACH(raw, first->raw_accesses)
        if (raw->is_store)
            note_fault(scan, SCAN_STORES_EARLY, name_of_region(first, raw->region), raw->where);
    if (first->found.unknown.text)
        note_fault(scan, SCAN_UNFOLLOWED, first->found.unknown.text, first->found.unknown.where);
}

static Polynomial without_wrapping(const Symbol *symbol, void *symbols)
{
    return symbol->kind >= SYMBOL_WRAPPED
               ? replace_symbols(symbols, symbol->operands[0], without_wrapping, symbols)
               : from_symbol(symbol);
}

/* The new integer that a store assigns, or LOST. For `is_head ? i : *last`, that is `i`. */
static Polynomial assigned_number(Machine *machine, const Value *stored)
{
    if (stored->kind != VALUE_INTEGER)
        return LOST;
    Symbols *symbols = &machine->symbols;
    Polynomial number = stored->number;
    const Symbol *choice = only_symbol(number);
    for (int n = 0; n < 2 && stored->running.kind && choice && choice->kind == SYMBOL_EITHER; n++) {
        const Symbol *kept = only_symbol(choice->operands[n]);
        if (kept && kept->kind == SYMBOL_UNKNOWN)
            number = choice->operands[!n];
    }
    return replace_symbols(symbols, number, without_wrapping, symbols);
}

static bool are_equal_under(const Constraint *constraints, Polynomial a, Polynomial b)
{
    return is_same_polynomial(a, b) || (has_constraint(constraints, minus(a, b), false) &&
                                        has_constraint(constraints, minus(b, a), false));
}

/* What every store to the accumulator assigns, or LOST. Under `if (i == 0)`, 0 is `i` too. */
static Polynomial only_assigned(Machine *machine, const Region *accumulator)
{
    Polynomial assigned = LOST;
    EACH(site, accumulator->sites)
        if (site->is_store && (assigned.is_lost || !varies(assigned)))
            assigned = assigned_number(machine, site->stored);
    EACH(site, accumulator->sites)
        if (site->is_store &&
            !are_equal_under(site->constraints, assigned, assigned_number(machine, site->stored)))
            return LOST;
    return assigned;
}

/* Whether what a call assigns would also win against what earlier calls did. That holds for
 * `*last = i` under max, and for one constant under any operator that ignores repeats. */
static bool assigns_winner(Machine *machine, const Region *accumulator)
{
    const Polynomial assigned = only_assigned(machine, accumulator);
    const Polynomial index = from_symbol(machine->found.indices[0]);
    if (assigned.is_lost)
        return false;
    const int64_t slope = coefficient_like(assigned, index.items);
    return !varies(minus(assigned, scaled(index, slope))) &&
           is_one_of(accumulator->reduction->operation, slope > 0 ? "maximum"
                                                        : slope < 0
                                                            ? "minimum"
                                                            : "maximum minimum bit_or bit_and");
}

/* A reduction accepts `*p = x` for `*p += x`, but in a scan later calls see the difference.
 * Assignments to the members of a user's struct are left to analyse/trial. */
static void find_assignments(ScanAnalysis *scan, Machine *first)
{
    EACH(local, first->locals) {
        const Parameter *parameter = (*local)->reduction;
        if (parameter && parameter->operation && parameter->assigned_at.line &&
            !assigns_winner(first, *local))
            note_fault(scan, SCAN_ASSIGNS, parameter->name, parameter->assigned_at);
    }
}

static void find_tagged_updates(ScanAnalysis *scan, Machine *machine, ScanFault fault)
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

/* Whether the offset has no index or argument in it, as in `a[*count]` but not `a[tail +
 * *count]`. */
static bool is_from_data_alone(Polynomial offset)
{
    EACH(term, offset)
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->kind <= SYMBOL_ARGUMENT)
                return false;
    return newest_in(offset);
}

/* A serial loop can compact an array within itself. The race check cannot see that here. */
static void find_moves_in_place(ScanAnalysis *scan, const Machine *final)
{
    EACH(store, final->raw_accesses) {
        if (!store->is_store || !is_from_data_alone(store->offset))
            continue;
        EACH(load, final->raw_accesses)
            if (!load->is_store && load->region == store->region &&
                mentions(load->offset, final->found.indices[0]))
                note_fault(scan, SCAN_MOVES_IN_PLACE, name_of_region(final, store->region),
                           store->where);
    }
}

/* Whether it is `x & 1`, or `x % 2` of an unsigned number. */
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

/* Whether every accumulator is an integer sum to which a call adds 0 or 1. */
static bool only_counts(const Kernel *kernel, const Function *function)
{
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_REDUCE &&
            (parameter->combine || !equal(parameter->operation, "add") ||
             !is_integer_type(parameter->element_type)))
            return false;
    Machine *machine = run_as(kernel, function, SCAN_FROM_ZERO);
    EACH(local, machine->locals) {
        const Value *contribution = (*local)->reduction ? result_in(machine, *local) : NULL;
        if (contribution &&
            (contribution->kind != VALUE_INTEGER ||
             !(is_truth(contribution->number) || is_lowest_bit(contribution->number))))
            return false;
    }
    return !machine->found.unknown.text;
}

static void analyse_body(Kernel *kernel, const Function *function)
{
    ScanAnalysis *scan = &kernel->scan;
    Machine *first = run_as(kernel, function, SCAN_FIRST);
    find_early_effects(scan, first);
    find_assignments(scan, first);
    for (size_t n = 0; n < kernel->parameters.count; n++) {
        const Parameter *seen = &first->kernel->parameters.items[n];
        if (seen->misuse.kind)
            kernel->parameters.items[n].misuse = seen->misuse;
    }

    Machine *either = run_as(kernel, function, SCAN_EITHER);
    Machine *final = run_as(kernel, function, SCAN_READ_BACK);
    find_tagged_updates(scan, either, SCAN_CONTRIBUTION_DIFFERS);
    find_tagged_updates(scan, final, SCAN_CONTRIBUTION_STORED);
    find_moves_in_place(scan, final);
    if (final->found.unknown.text)
        note_fault(scan, SCAN_FINAL_UNFOLLOWED, final->found.unknown.text,
                   final->found.unknown.where);
    scan->loads_more_early |= either->raw_accesses.count != final->raw_accesses.count;
    scan->counts = scan->counts && only_counts(kernel, function);
}

void analyse_scan(Kernel *kernel)
{
    ScanAnalysis *scan = &kernel->scan;
    scan->counts = true;
    EACH(body, kernel->bodies) {
        if (!body->function || scan->fault)
            continue;
        Arena *lasting = arena_switch(NULL);
        analyse_body(kernel, body->function);
        Arena *scratch = arena_switch(lasting);
        if (scan->cause.text)
            scan->cause.text = format("%s", scan->cause.text);
        arena_free(scratch);
    }
}
