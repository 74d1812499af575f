/* The values of a pragma's numeric clauses, and whether they make sense together. */
#include "parse/reading.h"

#include "parse/types.h"

#include <kgen/architectures.h>

static bool evaluate(Reading *reading, Phrase argument, ClauseId id, int *result)
{
    const ClauseRule *rule = &clause_rules[id];
    Unit *unit = reading->reader->unit;
    long long value = 0;
    Answer answer = ask_integer(unit, reading->scope, argument.text, &value);
    if (answer.error && !is_null(reading->object)) {
        /* A functor's own constants need no qualification. */
        Scope inside = reading->scope;
        inside.base = plain_type_text(type_of(reading->object));
        const Answer again = ask_integer(unit, inside, argument.text, &value);
        answer = again.error ? answer : again;
    }
    if (answer.error)
        error_at(argument.where, "the argument of '%s' is not an integer constant: %s", rule->name,
                 without(answer.error, "constexpr variable 'kgen_value' "));
    if (!answer.body)
        return false;
    if (value < rule->least || value > rule->greatest) {
        error_at(argument.where, "the argument of '%s' is %lld; it must be from %d to %d",
                 rule->name, value, rule->least, rule->greatest);
        return false;
    }
    if (id == CLAUSE_LANES) {
        const Options *options = unit->options;
        const int warp =
            options->backend->is_gpu ? options->backend->widest_warp : options->warp_size;
        if ((value & (value - 1)) || value > warp) {
            error_at(argument.where,
                     "lanes(%lld): it must be a power of two, and at most the warp's %d threads",
                     value, warp);
            return false;
        }
    }
    *result = (int)value;
    return true;
}

static int *field_for(Request *request, ClauseId id)
{
    int *const fields[CLAUSE_COUNT] = {[CLAUSE_BLOCK] = request->block,
                                       [CLAUSE_ITEMS] = &request->items,
                                       [CLAUSE_MAX_THREADS] = &request->max_threads,
                                       [CLAUSE_MIN_BLOCKS] = &request->min_blocks,
                                       [CLAUSE_MIN_WARPS_PER_EU] = &request->min_warps_per_eu,
                                       [CLAUSE_LANES] = &request->lanes,
                                       [CLAUSE_SHARED] = &request->shared};
    return fields[id];
}

static bool read_tune_list(Reading *reading, const Clause *clause)
{
    TuneList list = {.clause = clause_named(clause->head.items[0].text)};
    bool is_complete = true;
    EACH(argument, clause->arguments) {
        int value = 0;
        is_complete &= evaluate(reading, *argument, list.clause, &value);
        PUSH(list.values, value);
    }
    PUSH(reading->kernel.tune, list);
    return is_complete;
}

static void check_block(Kernel *kernel)
{
    Request *request = &kernel->request;
    const Location where = kernel->clause_at[CLAUSE_BLOCK];
    int threads = 1;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        request->block[axis] += !request->block[axis];
        threads *= request->block[axis];
        if (kernel->kind == KERNEL_RANGE && axis >= kernel->rank && kernel->rank &&
            request->block[axis] > 1)
            error_at(where, "this block has more axes than the kernel has indices (%d)",
                     kernel->rank);
    }
    if (threads > KGEN_BLOCK_LIMIT)
        error_at(where, "this block has %d threads; a block can have at most %d", threads,
                 KGEN_BLOCK_LIMIT);
    else if (request->block[2] > KGEN_BLOCK_Z_LIMIT)
        error_at(where, "a block can be at most %d threads deep", KGEN_BLOCK_Z_LIMIT);
    else if (request->max_threads && threads > request->max_threads)
        error_at(where, "this block has %d threads, more than max_threads(%d)", threads,
                 request->max_threads);
    else if (request->lanes && request->block[0] % request->lanes)
        error_at(where, "a block %d threads wide does not hold whole members of %d lanes",
                 request->block[0], request->lanes);
}

bool read_request(Reading *reading)
{
    const size_t mark = diagnostics_mark();
    Kernel *kernel = &reading->kernel;
    Request *request = &kernel->request;
    bool is_complete = true;
    EACH(clause, reading->pragma->clauses) {
        int *field = field_for(request, clause->id);
        if (clause->id == CLAUSE_UNBOUNDED)
            request->is_unbounded = true;
        else if (clause->id == CLAUSE_TUNE)
            is_complete &= read_tune_list(reading, clause);
        else if (clause->id == CLAUSE_LANES && equal(clause->arguments.items[0].text, "auto"))
            request->has_auto_lanes = true;
        else
            for (size_t n = 0; field && n < clause->arguments.count; n++)
                is_complete &= evaluate(reading, clause->arguments.items[n], clause->id, field + n);
    }
    if (is_complete && request->block[0])
        check_block(kernel);
    if (request->max_threads && request->lanes > request->max_threads)
        error_at(kernel->clause_at[CLAUSE_LANES],
                 "a member of %d lanes does not fit max_threads(%d)", request->lanes,
                 request->max_threads);
    if (request->is_unbounded && (request->min_blocks || request->min_warps_per_eu))
        error_at(kernel->clause_at[CLAUSE_UNBOUNDED],
                 "'unbounded' drops the launch bounds that '%s' asks for",
                 request->min_blocks ? "min_blocks" : "min_warps_per_eu");
    return is_complete && !has_errors_since(mark);
}
