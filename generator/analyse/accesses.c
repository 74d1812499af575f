/* Runs the interpreter once for each architecture, in a scratch arena, and copies the results out.
 * If two architectures give different accesses, the accesses are unknown. */
#include "analyse/accesses.h"

#include "analyse/call_graph.h"
#include "analyse/dependences.h"
#include "analyse/dump.h"
#include "analyse/footprints.h"
#include "analyse/interpret/run.h"
#include "analyse/interpret/values.h"
#include "analyse/kept_state.h"
#include "analyse/races.h"
#include "analyse/tails.h"
#include "analyse/trial/reductions.h"

enum { LARGEST_TABLE = 16 << 10 };

/* Copies the results out of the machine, whose arena is about to be freed. */
typedef struct {
    const Kernel *kernel;
    const Machine *machine;
    Polynomial *copies;
    Accesses accesses;
} Summary;

static Reason kept_reason(Reason reason)
{
    return (Reason){reason.text ? format("%s", reason.text) : NULL, reason.where};
}

static Polynomial kept(Summary *summary, Polynomial value)
{
    return copy_polynomial(summary->accesses.symbols, value, summary->copies);
}

static void add_access(Summary *summary, Array *array, size_t number)
{
    const Machine *machine = summary->machine;
    const RawAccess *raw = &machine->raw_accesses.items[number];
    Access access = {.offset = kept(summary, raw->offset),
                     .type = raw->type,
                     .is_store = raw->is_store,
                     .is_atomic = raw->is_atomic,
                     .is_certain = set_has(&machine->state.certain, number),
                     .is_certain_unless_null = set_has(&machine->state.certain_unless_null, number),
                     .where = raw->where};
    EACH(narrowed, raw->narrowed)
        PUSH(access.narrowed, kept(summary, *narrowed));
    PUSH(array->accesses, access);
    array->is_loaded |= !raw->is_store;
    array->is_stored |= raw->is_store;
    array->is_input |= !raw->is_store && !follows_store(machine, raw, raw->region);
    array->is_read_first &= !raw->is_store && !follows_store(machine, raw, NULL);
}

static void add_array(Summary *summary, const Region *region)
{
    Array array = array_of_region(summary->kernel, region);
    array.is_read_first = true;
    array.is_optional = region->is_tested;
    for (size_t n = 0; n < summary->machine->raw_accesses.count; n++) {
        const RawAccess *raw = &summary->machine->raw_accesses.items[n];
        if (raw->region == region)
            add_access(summary, &array, n);
        array.precedes_load |= !raw->is_store && follows_store(summary->machine, raw, region);
    }
    if (!array.accesses.count)
        return;
    find_footprint(summary->accesses.symbols, &array);
    PUSH(summary->accesses.arrays, array);
}

/* If every call loads one place of a global, a store to it through an array would be a race. */
static void note_globals(Summary *summary)
{
    const Machine *machine = summary->machine;
    Accesses *accesses = &summary->accesses;
    accesses->reads_only_tables = !accesses->other_memory.text;
    for (size_t n = 0; n < machine->raw_accesses.count; n++) {
        const RawAccess *raw = &machine->raw_accesses.items[n];
        if (raw->region->kind != REGION_GLOBAL)
            continue;
        if (!raw->is_store && !varies(raw->offset) && set_has(&machine->state.certain, n)) {
            accesses->reads_global = true;
            continue;
        }
        accesses->reads_only_tables &= !raw->is_store && !follows_store(machine, raw, NULL) &&
                                       raw->region->variable->type.size <= LARGEST_TABLE;
        if (!accesses->other_memory.text)
            accesses->other_memory =
                (Reason){format("it %s the global '%s'", raw->is_store ? "writes" : "reads",
                                raw->region->variable->name),
                         raw->where};
    }
}

static bool may_choose(const Kernel *kernel)
{
    EACH(body, kernel->bodies) {
        if (!body->function)
            return true;
        const Visits visits = reachable_from(body->function);
        EACH(visit, visits)
            if ((*visit)->function->may_choose)
                return true;
    }
    return false;
}

static Accesses unknown_accesses(const Kernel *kernel, Reason reason)
{
    return (Accesses){.unknown = reason,
                      .has_choice = may_choose(kernel),
                      .dependences = {true, true, true, true}};
}

static void add_uses(Accesses *accesses, const Accesses *other)
{
    EACH(use, other->value_uses)
        PUSH(accesses->value_uses, *use);
    EACH(use, other->divisors)
        PUSH(accesses->divisors, *use);
}

static Accesses summarise(const Kernel *kernel, const Machine *machine)
{
    const Accesses *found = &machine->found;
    if (found->unknown.text)
        return unknown_accesses(
            kernel,
            (Reason){format("kgen does not follow %s", found->unknown.text), found->unknown.where});
    Summary summary = {.kernel = kernel,
                       .machine = machine,
                       .copies = arena_alloc((machine->symbols.count + 1) * sizeof(Polynomial)),
                       .accesses = {.other_memory = kept_reason(found->other_memory),
                                    .unknown_uses = kept_reason(found->unknown_uses),
                                    .symbols = NEW(Symbols),
                                    .local_memory = kept_reason(found->local_memory),
                                    .indexes_struct = found->indexes_struct,
                                    .has_choice = found->has_choice,
                                    .dependences = find_dependences(machine)}};
    add_uses(&summary.accesses, found);
    for (int axis = kernel->rank - 1; axis >= 0; axis--)
        summary.accesses.indices[axis] =
            kept(&summary, from_symbol(found->indices[axis])).items[0].factors[0];
    for (size_t parameter = 0; parameter < kernel->parameters.count; parameter++)
        EACH(region, machine->outer)
            if ((*region)->kind == REGION_ARRAY && (*region)->parameter == (int)parameter)
                add_array(&summary, *region);
    note_globals(&summary);
    EACH(edge, found->edges)
        PUSH(summary.accesses.edges, kept(&summary, *edge));
    EACH(iterations, found->lane_iterations)
        PUSH(summary.accesses.lane_iterations, kept(&summary, *iterations));
    return summary.accesses;
}

/* The kernel with the accesses that it has away from the edges of the range. The run gets copies of
 * the parameters, so that misuses which it notes on them do not count. */
static const Kernel *interior_of(const Kernel *kernel, const Function *function)
{
    Kernel *interior = NEW(Kernel);
    *interior = *kernel;
    Arena *lasting = arena_switch(NULL);
    Kernel scratch_kernel = *kernel;
    scratch_kernel.parameters.count = 0;
    EACH(parameter, kernel->parameters)
        PUSH(scratch_kernel.parameters, *parameter);
    const Machine *machine = run_kernel(&scratch_kernel, function, true);
    Arena *scratch = arena_switch(lasting);
    interior->accesses = summarise(kernel, machine);
    interior->cost = machine->cost;
    arena_free(scratch);
    return interior;
}

/* A run allocates far more than is kept, so it has an arena of its own. */
static Accesses accesses_of(Kernel *kernel, const Function *function, Cost *cost, RaceTable *races,
                            Tail *tail)
{
    Arena *lasting = arena_switch(NULL);
    const Machine *machine = run_kernel(kernel, function, false);
    try_reductions(kernel, function);
    const RaceTable table = find_races(machine);
    const Tail found_tail = find_tail(machine);
    if (!kernel->kept_state.holder && kernel->kind == KERNEL_RANGE)
        kernel->kept_state = find_kept_state(machine);
    Arena *scratch = arena_switch(lasting);
    const Accesses accesses = summarise(kernel, machine);
    LaneCode *lanes = machine->lane_code;
    if (lanes && machine->has_lost_sites && !lanes->obstacle.text)
        lanes->obstacle = accesses.unknown.text
                              ? accesses.unknown
                              : (Reason){"kgen does not follow a loop", lanes->where};
    *cost = machine->cost;
    *races = copy_race_table(&table, &accesses);
    *tail = copy_tail(&found_tail);
    const bool has_interior =
        machine->tests_edges && kernel->bodies.count == 1 && !accesses.unknown.text;
    arena_free(scratch);
    kernel->interior = has_interior ? interior_of(kernel, function) : NULL;
    return accesses;
}

static void merge(Accesses *accesses, const Accesses *other)
{
    add_uses(accesses, other);
    accesses->reads_only_tables &= other->reads_only_tables;
    if (!accesses->unknown_uses.text)
        accesses->unknown_uses = other->unknown_uses;
    if (!accesses->local_memory.text)
        accesses->local_memory = other->local_memory;
    accesses->indexes_struct |= other->indexes_struct;
    accesses->has_choice |= other->has_choice;
}

void find_accesses(Kernel *kernel)
{
    kernel->accesses = accesses_of(kernel, kernel->bodies.items[0].function, &kernel->cost,
                                   &kernel->races, &kernel->tail);
    /* Only some architectures are parsed, so where two differ, a third may differ again. */
    size_t n = 1;
    for (; n < kernel->bodies.count && !kernel->accesses.unknown.text; n++) {
        const Function *function = kernel->bodies.items[n].function;
        Cost cost = {0};
        RaceTable races = {0};
        Tail tail = {0};
        const Accesses other =
            function ? accesses_of(kernel, function, &cost, &races, &tail) : (Accesses){0};
        kernel->tail.is_known &= is_same_tail(&kernel->tail, &tail);
        if (!is_same_race_table(&kernel->races, &races))
            kernel->races = (RaceTable){0};
        kernel->cost.has_long_loop |= cost.has_long_loop;
        if (function && equal(dump_accesses(&kernel->accesses), dump_accesses(&other)))
            merge(&kernel->accesses, &other);
        else
            kernel->accesses = unknown_accesses(
                kernel, (Reason){"what it touches depends on the architecture", kernel->where});
    }
    kernel->tail.is_known &= n == kernel->bodies.count;
    if (n < kernel->bodies.count)
        kernel->races = (RaceTable){0};
    if (kernel->accesses.arrays.count > KGEN_MAX_ARRAYS)
        kernel->accesses = unknown_accesses(
            kernel, (Reason){format("it has more than %d arrays", KGEN_MAX_ARRAYS), kernel->where});
}
