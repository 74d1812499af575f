/* Each trial has a seed, and makes a few calls both ways. `serial` is the accumulator of the serial
 * loop, and `contribution` that of a call which starts from the identity. Both are addresses in the
 * trial's memory. */
#include "analyse/trial/reductions.h"

#include "analyse/trial/execute.h"

#include <float.h>
#include <limits.h>
#include <math.h>

enum { TRIALS = 120, CALLS = 8, MOST_STEPS = 500000 };

/* The error that rounding may cause, as a fraction of the largest number that is involved. */
#define TOLERANCE 1e-4

typedef struct {
    const Kernel *kernel;
    const Function *function;
    Parameter *reduction;
    World world;
    int64_t index; /* of the call; each axis adds a small offset of its own */
    bool is_final; /* of a scan's call */
} Trial;

static Type whole_type(const Parameter *reduction)
{
    return (Type){TYPE_OBJECT, (int64_t)reduced_bytes(reduction)};
}

static int64_t new_variable(World *world, Type type, Datum value)
{
    const int64_t address = new_block(world, type.size);
    store_datum(world, address, type, value);
    return address;
}

static Datum address_datum(int64_t address)
{
    return (Datum){.number = integer_number(POINTER_TYPE, address)};
}

static int64_t new_number_variable(World *world, Type type, double number)
{
    return new_variable(world, type, datum_of(world, number_as(type, number)));
}

static Number identity_of(const char *operation, Type type)
{
    const bool is_least = equal(operation, "minimum");
    if (!is_least && !equal(operation, "maximum"))
        return equal(operation, "bit_and")
                   ? integer_number(type, -1)
                   : number_as(type, is_one_of(operation, "multiply logical_and"));
    if (type.kind == TYPE_FLOAT)
        return real_number(type, is_least ? INFINITY : -INFINITY);
    if (type.kind != TYPE_SIGNED || type.size > OFFSET_TYPE.size)
        return integer_number(type, is_least ? -1 : 0);
    const int64_t highest = INT64_MAX >> CHAR_BIT * (OFFSET_TYPE.size - type.size);
    return integer_number(type, is_least ? highest : ~highest);
}

/* An accumulator whose elements are all like the one at `element`. */
static int64_t repeated(World *world, const Parameter *reduction, int64_t element)
{
    if (!reduction->length)
        return element;
    const int64_t size = (int64_t)reduction->element_size;
    const int64_t whole = whole_type(reduction).size;
    const int64_t address = new_block(world, whole);
    const Byte *one = bytes_at(world, element, size);
    Byte *all = bytes_at(world, address, whole);
    for (int64_t n = 0; all && n < whole; n++)
        all[n] = one[n % size];
    return address;
}

static int64_t accumulator_at(Trial *trial, double number)
{
    const Parameter *reduction = trial->reduction;
    return repeated(&trial->world, reduction,
                    new_number_variable(&trial->world, reduction->element_type, number));
}

static int64_t new_accumulator(Trial *trial, const Parameter *reduction)
{
    World *world = &trial->world;
    const Type type = reduction->element_type;
    const Datum element = address_datum(new_block(world, (int64_t)reduction->element_size));
    if (reduction->operation && type.kind < TYPE_POINTER)
        store_datum(world, element.number.integer, type,
                    datum_of(world, identity_of(reduction->operation, type)));
    else if (reduction->init_function)
        execute_function(world, reduction->init_function, &element, 1);
    return repeated(world, reduction, element.number.integer);
}

static Number merged(const char *name, Number old, Number added)
{
    static const struct {
        const char *name;
        Operator operation;
    } operations[] = {{"add", OPERATOR_ADD},        {"multiply", OPERATOR_MULTIPLY},
                      {"bit_and", OPERATOR_AND},    {"bit_or", OPERATOR_OR},
                      {"bit_xor", OPERATOR_XOR},    {"minimum", OPERATOR_LESS},
                      {"maximum", OPERATOR_GREATER}};
    if (starts_with(name, "logical_")) {
        const bool is_true = real_of(added) != 0;
        return is_true == equal(name, "logical_or") ? number_as(old.type, is_true) : old;
    }
    size_t n = 0;
    while (n + 1 < COUNT_OF(operations) && !equal(operations[n].name, name))
        n++;
    const Operator operation = operations[n].operation;
    return operation < OPERATOR_LESS ? computed_number(operation, old.type, old, added)
           : computed_number(operation, BOOL_TYPE, added, old).integer ? added
                                                                       : old;
}

static void combine_element(Trial *trial, int64_t running, int64_t contribution)
{
    World *world = &trial->world;
    const Parameter *reduction = trial->reduction;
    if (!reduction->operation) {
        const Datum arguments[] = {address_datum(running), address_datum(contribution)};
        execute_function(world, reduction->combine_function, arguments, 2);
        return;
    }
    const Type type = reduction->element_type;
    const Number old = load_datum(world, running, type).number;
    const Number added = load_datum(world, contribution, type).number;
    store_datum(world, running, type, datum_of(world, merged(reduction->operation, old, added)));
}

/* The offset at which the element that holds this one starts. */
static int64_t element_of(const Parameter *reduction, int64_t offset)
{
    return offset - offset % (int64_t)reduction->element_size;
}

static bool touches_element(const Parameter *reduction, Places places, int64_t element)
{
    EACH(place, places)
        if (element_of(reduction, place->address) <= element &&
            element < place->address + place->type.size)
            return true;
    return false;
}

/* Of an array, only the elements that either call has stored to are combined. */
static void combine(Trial *trial, int64_t running, int64_t contribution, Places stores)
{
    const Parameter *reduction = trial->reduction;
    const int64_t size = (int64_t)reduction->element_size;
    for (int64_t at = 0; at < whole_type(reduction).size && !is_abandoned(&trial->world);
         at += size)
        if (!reduction->length || touches_element(reduction, stores, at))
            combine_element(trial, running + at, contribution + at);
}

static Places joined(Places first, Places second)
{
    Places both = {0};
    EACH(place, first)
        PUSH(both, *place);
    EACH(place, second)
        PUSH(both, *place);
    return both;
}

static int64_t copy_of(Trial *trial, int64_t accumulator)
{
    const Type type = whole_type(trial->reduction);
    return new_variable(&trial->world, type, load_datum(&trial->world, accumulator, type));
}

static Datum argument_for(Trial *trial, const Parameter *parameter, int64_t accumulator)
{
    World *world = &trial->world;
    if (parameter->role == ROLE_REDUCE)
        return address_datum(parameter == trial->reduction ? accumulator
                                                           : new_accumulator(trial, parameter));
    const Type type = parameter->wrapped_in ? (Type){TYPE_OBJECT, (int64_t)parameter->class_size}
                                            : parameter->ir_type;
    const uint64_t key = hash_text(parameter->name);
    const int64_t index = trial->index + (int64_t)(scrambled(key ^ world->seed) % 3);
    int64_t address = made_up_address(key);
    if (parameter->role == ROLE_ACTIVE || parameter->role == ROLE_FINAL)
        address =
            new_number_variable(world, type, parameter->role == ROLE_ACTIVE || trial->is_final);
    if (parameter->role == ROLE_INDEX)
        address = parameter->wrapped_in ? address + index * type.size
                                        : new_number_variable(world, type, (double)index);
    return parameter->is_reference || parameter->role == ROLE_OBJECT
               ? address_datum(address)
               : load_datum(world, address, type);
}

static void watch(World *world, int64_t accumulator, int64_t size)
{
    Byte *bytes = bytes_at(world, accumulator, size);
    for (int64_t n = 0; bytes && n < size; n++) {
        if (bytes[n].kind == BYTE_MADE_UP)
            abandon(world);
        bytes[n].is_watched = true;
        bytes[n].home = n;
    }
}

/* Moves the pointer of each `reduce(op: p[subscript])` back by its subscript. The subscript's
 * function gives that by storing to p[subscript]. */
static void subtract_subscripts(Trial *trial, Datum *arguments, size_t count)
{
    World *world = &trial->world;
    for (size_t n = 0; n < count; n++) {
        const Parameter *reduction = &trial->kernel->parameters.items[n];
        if (!reduction->subscript)
            continue;
        const int64_t accumulator = arguments[n].number.integer;
        const int64_t start = made_up_address(0);
        arguments[n] = address_datum(start);
        execute_function(world, reduction->subscript->function, arguments, count);
        if (!world->stored_at.count || reduction->subscript->elements.value.is_lost)
            abandon(world);
        const int64_t subscript = is_abandoned(world) ? 0 : world->stored_at.items[0] - start;
        arguments[n] = address_datum(
            (int64_t)((uint64_t)accumulator - (uint64_t)subscript * reduction->element_size));
        world->stored.count = world->stored_at.count = 0;
    }
}

/* The places in the trace are offsets in the accumulator. Other stores are forgotten. */
static Trace make_call(Trial *trial, int64_t accumulator)
{
    World *world = &trial->world;
    const int64_t size = whole_type(trial->reduction).size;
    LIST(Datum) arguments = {0};
    EACH(parameter, trial->kernel->parameters)
        PUSH(arguments, argument_for(trial, parameter, accumulator));
    subtract_subscripts(trial, arguments.items, arguments.count);
    watch(world, accumulator, size);
    world->trace = (Trace){.may_invent = true};
    /* A functor's operator() may be static. */
    const size_t unused = arguments.count > trial->function->parameters.count;
    execute_function(world, trial->function, arguments.items + unused, arguments.count - unused);
    world->stored.count = world->stored_at.count = 0;
    const Trace trace = world->trace;
    world->trace = (Trace){0};
    return trace;
}

static bool differ_in(Trial *trial, Places members, int64_t first, int64_t second)
{
    World *world = &trial->world;
    const char *operation = trial->reduction->operation;
    const double scale = operation && !equal(operation, "add") ? 0 : world->scale;
    EACH(member, members) {
        const Number a = load_datum(world, first + member->address, member->type).number;
        const Number b = load_datum(world, second + member->address, member->type).number;
        const double least = fmin(fabs(a.real), fabs(b.real));
        if (a.integer != b.integer ||
            (a.real != b.real && fabs(a.real - b.real) > TOLERANCE * (least + scale + FLT_EPSILON)))
            return !is_abandoned(world);
    }
    return false;
}

static bool has_address(Places places, int64_t address)
{
    EACH(place, places)
        if (place->address == address)
            return true;
    return false;
}

/* Whether the serial call has skipped work that the call on the identity did. A search may skip a
 * candidate whose bound is no better than the running value. Made-up bounds need not be true, so
 * the two may then differ. */
static bool is_pruned(Trace serial, Trace fresh)
{
    if (fresh.watched_loads.count <= serial.watched_loads.count)
        return false;
    EACH(load, fresh.made_up_loads)
        if (!has_address(serial.made_up_loads, load->address))
            return true;
    return false;
}

/* The value of the first element that the call has read. */
static double value_at(Trial *trial, Places read, int64_t accumulator)
{
    const Parameter *reduction = trial->reduction;
    const int64_t offset = read.count ? element_of(reduction, read.items->address) : 0;
    return real_of(load_datum(&trial->world, accumulator + offset, reduction->element_type).number);
}

/* Whether the running value lies beyond a limit that the calls keep to, as it may under
 * `if (dt < *m) *m = fmax(dt, floor)`. The call then pulls it back to the limit, which is also the
 * call's contribution. */
static bool is_beyond_limit(Trial *trial, Places read, int64_t running, int64_t serial,
                            int64_t contribution)
{
    const char *operation = trial->reduction->operation;
    const double change = value_at(trial, read, serial) - value_at(trial, read, running);
    return value_at(trial, read, serial) == value_at(trial, read, contribution) &&
           ((equal(operation, "minimum") && change > 0) ||
            (equal(operation, "maximum") && change < 0));
}

/* The stores to elements that were not read. */
static Places unread(const Parameter *reduction, Places stores, Places read)
{
    Places left = {0};
    EACH(store, stores)
        if (!touches_element(reduction, read, element_of(reduction, store->address)))
            PUSH(left, *store);
    return left;
}

/* Notes a store that does not read the old value, as in `if (i == 0 || x[i] > *m) *m = x[i]`. The
 * interpreter's tags see only a test of `*m` there. */
static void note_assignment_without_read(Trial *trial, Places stores, int64_t serial,
                                         int64_t combined)
{
    Parameter *reduction = trial->reduction;
    if (stores.count && !reduction->assigned_at.line &&
        (!reduction->operation || differ_in(trial, stores, serial, combined)))
        reduction->assigned_at = trial->world.latest_update;
}

/* In a scan every member counts, and so does the order. */
static bool scan_differs(Trial *trial, Places read, int64_t serial, int64_t running,
                         int64_t contribution)
{
    World *world = &trial->world;
    const int64_t size = whole_type(trial->reduction).size;
    watch(world, running, size);
    watch(world, contribution, size);
    combine_element(trial, running, contribution);
    return differ_in(trial, joined(read, world->trace.watched_loads), serial, running);
}

/* Makes a call both ways, and compares the results. What the call assigns without reading it is its
 * contribution, and is not compared. */
static bool call_differs(Trial *trial, int64_t *running, bool is_made_up)
{
    const int64_t serial = copy_of(trial, *running);
    const int64_t contribution = new_accumulator(trial, trial->reduction);
    /* A serial loop makes final calls, but a trial may not be able to run those. */
    trial->is_final = trial->world.seed / 2 % 2;
    const Trace trace = make_call(trial, serial);
    trial->is_final = false;
    const Trace fresh = make_call(trial, contribution);
    const Places read = joined(trace.watched_loads, fresh.watched_loads);
    const Places stores = joined(trace.watched_stores, fresh.watched_stores);
    const bool is_skipped =
        (is_pruned(trace, fresh) && !differ_in(trial, read, serial, *running)) ||
        (is_made_up && is_beyond_limit(trial, read, *running, serial, contribution));
    if (is_scan(trial->kernel))
        return scan_differs(trial, read, serial, *running, contribution) && !is_skipped;
    const int64_t swapped = copy_of(trial, contribution);
    combine(trial, swapped, *running, stores);
    combine(trial, *running, contribution, stores);
    if (!is_skipped)
        note_assignment_without_read(trial, unread(trial->reduction, stores, read), serial,
                                     *running);
    /* The order decides a tie. */
    return !is_skipped && differ_in(trial, read, serial, *running) &&
           differ_in(trial, read, serial, swapped);
}

/* As in `if (*first == -1) *first = i`, which waits for a value that no call gets. */
static bool waits_for_sentinel(Trial *trial)
{
    const int64_t serial = accumulator_at(trial, -1);
    const int64_t contribution = new_accumulator(trial, trial->reduction);
    const Places read = make_call(trial, serial).watched_loads;
    make_call(trial, contribution);
    return read.count && value_at(trial, read, serial) >= 0 &&
           !differ_in(trial, read, contribution, new_accumulator(trial, trial->reduction)) &&
           differ_in(trial, read, contribution, serial);
}

/* Makes the first call after a later one. `if (*first == INT_MAX) *first = i` is right on a running
 * value only if the calls keep their order. */
static void try_backwards(Trial *trial)
{
    int64_t running = new_accumulator(trial, trial->reduction);
    trial->index += CALLS;
    make_call(trial, running);
    trial->index -= CALLS;
    if (call_differs(trial, &running, false))
        trial->reduction->assigned_at = trial->world.latest_update;
}

/* The index of a trial's first call. Now and then it is just before an index that the code may test
 * for. A scan often starts again at each multiple of a row's length. */
static int64_t first_index(const Trial *trial, uint64_t choice)
{
    const Constants *constants = &trial->world.constants;
    if (is_scan(trial->kernel) && constants->period > CALLS && choice % 3 == 1)
        return constants->period - CALLS / 2;
    if (constants->count && choice % 3 == 0)
        return (int64_t)fmax(constants->items[choice / 3 % constants->count].value - 2, 0);
    return 0;
}

static bool is_refuted(Trial *trial)
{
    World *world = &trial->world;
    const Parameter *reduction = trial->reduction;
    const char *operation = reduction->operation ? reduction->operation : "";
    const Type type = reduction->element_type;
    const uint64_t choice = scrambled(world->seed);
    trial->index = first_index(trial, choice);
    if (is_one_of(operation, "minimum maximum") && type.kind == TYPE_SIGNED &&
        waits_for_sentinel(trial))
        return true;
    int64_t running = new_accumulator(trial, reduction);
    /* A serial loop starts a flag or a length at 0 or 1, not at the identity. A logical
     * operator is tried with its result settled. */
    const bool is_made_up =
        is_one_of(operation, "maximum minimum bit_and logical_*") && scrambled(choice) % 2;
    if (is_made_up)
        running = accumulator_at(trial, !is_one_of(operation, "maximum logical_and"));
    else
        make_call(trial, running);
    for (int n = 1; n < CALLS && !is_abandoned(world); n++) {
        trial->index++;
        if (call_differs(trial, &running, is_made_up))
            return true;
    }
    trial->index = first_index(trial, choice);
    if (!reduction->assigned_at.line)
        try_backwards(trial);
    return false;
}

static void try_reduction(Trial *trial)
{
    int64_t steps = 0;
    /* A kernel's reductions share the steps. */
    const int64_t reductions = (int64_t)count_role(trial->kernel, ROLE_REDUCE);
    for (uint64_t seed = 0; seed < TRIALS && steps * reductions < MOST_STEPS; seed++) {
        Arena *lasting = arena_switch(NULL);
        const Constants tested = trial->world.tested;
        trial->world = (World){.seed = seed, .constants = tested, .tested = tested};
        /* A negative number often means "none yet", and the data then has none. */
        trial->world.has_negatives =
            seed % 2 && trial->reduction->operation && !tested.has_sentinel;
        const bool fails = is_refuted(trial);
        steps += trial->world.steps;
        arena_free(arena_switch(lasting));
        if (fails) {
            trial->reduction->misuse = (Misuse){MISUSE_DIFFERS, trial->reduction->where};
            return;
        }
    }
}

void try_reductions(Kernel *kernel, const Function *function)
{
    EACH(parameter, kernel->parameters)
        if (parameter->misuse.kind)
            return;
    /* A product may overflow in one order only. */
    EACH(parameter, kernel->parameters)
        if (parameter->operation ? !equal(parameter->operation, "multiply")
                                 : parameter->combine_function && parameter->init_function)
            try_reduction(&(Trial){.kernel = kernel, .function = function, .reduction = parameter});
}
