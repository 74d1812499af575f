#include "clang/requests.h"

#include "clang/types.h"

#include <kgen/architectures.h>

bool evaluate_argument(KernelReading *reading, Phrase argument, ClauseId id, int *result)
{
    const ClauseRule *rule = &clause_rules[id];
    Unit *unit = reading->reader->unit;
    long long value = 0;
    ProbeScope scope = reading->scope;
    Answer answer = ask_integer(unit, scope, argument.text, &value);
    if (answer.error && !is_null(reading->object)) {
        /* A functor's own constants need no qualification. */
        scope = reading->after;
        scope.base = plain_type_text(type_of(reading->object));
        const Answer again = ask_integer(unit, scope, argument.text, &value);
        answer = again.error ? answer : again;
    }
    if (answer.error)
        error_at(argument.where, "the argument of '%s' is not an integer constant: %s", rule->name,
                 without(answer.error, "constexpr variable 'kgen_value' "));
    const Backend *backend = unit->options->backend;
    const int warp = backend->is_gpu ? backend->widest_warp : unit->options->warp_size;
    if (!answer.body || !check_clause_value(id, value, argument.where,
                                            reading->has_lane_loops ? KGEN_BLOCK_LIMIT : warp))
        return false;
    *result = (int)value;
    PUSH(reading->kernel.clause_values, {rule->name, argument.text, scope.template_head,
                                         scope.template_arguments, scope.base, *result});
    return true;
}

static bool read_tune_list(KernelReading *reading, const Clause *clause)
{
    TuneList list = {.clause = clause_named(clause->head.items[0].text)};
    bool is_complete = true;
    EACH(argument, clause->arguments) {
        int value = 0;
        is_complete &= evaluate_argument(reading, *argument, list.clause, &value);
        PUSH(list.values, value);
    }
    PUSH(reading->kernel.tune, list);
    return is_complete;
}

bool read_request(KernelReading *reading)
{
    const size_t mark = diagnostics_mark();
    Kernel *kernel = &reading->kernel;
    Request *request = &kernel->request;
    bool is_complete = true;
    EACH(clause, reading->pragma->clauses) {
        int *field = request_field(request, clause->id);
        if (clause->id == CLAUSE_UNBOUNDED)
            request->is_unbounded = true;
        else if (clause->id == CLAUSE_COOPERATIVE && !clause->arguments.count)
            request->cooperative = true;
        else if (clause->id == CLAUSE_TUNE)
            is_complete &= read_tune_list(reading, clause);
        else if (clause->id == CLAUSE_LANES && equal(clause->arguments.items[0].text, "auto"))
            request->has_auto_lanes = true;
        else
            for (size_t n = 0; field && n < clause->arguments.count; n++)
                is_complete &=
                    evaluate_argument(reading, clause->arguments.items[n], clause->id, field + n);
    }
    request->states_cooperative = find_clause(reading->pragma, CLAUSE_COOPERATIVE);
    if (is_complete && request->block[0])
        check_block(request, kernel->rank, kernel->clause_at[CLAUSE_BLOCK]);
    if (is_complete && request->cluster[0])
        check_cluster(request, kernel->clause_at[CLAUSE_CLUSTER]);
    check_request(request, kernel->clause_at);
    return is_complete && !has_errors_since(mark);
}
