/* The messages for the faults that analyse/scans.c has found, and for effects that a scan cannot
 * have. */
#include "check/scans.h"

#include "check/call_chain.h"

/* A block keeps one copy for each of its warps in shared memory. */
enum { MOST_SCANNED_BYTES = 512 };

static const char *final_name(const Kernel *kernel)
{
    const Parameter *parameter = kernel->parameters.items;
    while (parameter->role != ROLE_FINAL)
        parameter++;
    return parameter->name;
}

static void refuse_large_accumulators(const Kernel *kernel)
{
    size_t bytes = 0;
    EACH(parameter, kernel->parameters)
        bytes += parameter->role == ROLE_REDUCE ? parameter->element_size : 0;
    if (bytes > MOST_SCANNED_BYTES)
        error_at(kernel->clause_at[CLAUSE_SCAN],
                 "the scanned values of '%s' take %zu bytes, more than the limit of %d; "
                 "scan fewer or smaller values",
                 kernel->function, bytes, MOST_SCANNED_BYTES);
}

static void refuse_effects(const Kernel *kernel)
{
    const Effect binding = thread_bound_effect(kernel);
    if (lane_code_of(kernel)) {
        error_at(kernel->clause_at[CLAUSE_SCAN], "a scan cannot have '#pragma kgen lanes' loops");
        note_at(kernel->where, "remove those pragmas, or do that work in a kernel of its own");
    } else if (binding != EFFECT_COUNT) {
        error_at(kernel->where, "'%s' uses %s, but the calls of a scan cannot cooperate",
                 kernel->function, source_of(kernel, binding)->callee);
        show_call_chain(kernel, binding);
        note_at(kernel->where, "do that work in a kernel of its own, and scan its results");
    } else if (has_effect(kernel, EFFECT_UNSEEN)) {
        error_at(kernel->where, "kgen cannot see into %s, so it cannot check the scan '%s'",
                 shown_callee(source_of(kernel, EFFECT_UNSEEN)), kernel->function);
        show_call_chain(kernel, EFFECT_UNSEEN);
        note_at(kernel->where, "call a function that is defined in this file or a header");
    }
}

static void refuse_early_effect(const Kernel *kernel)
{
    const Reason cause = kernel->scan.cause;
    const char *final = final_name(kernel);
    if (kernel->scan.fault == SCAN_STORES_EARLY) {
        error_at(cause.where, "this may store to '%s' while '%s' is false", cause.text, final);
    } else if (kernel->scan.fault == SCAN_CALLS_EARLY) {
        error_at(cause.where, "this may call '%s' while '%s' is false", cause.text, final);
    } else if (kernel->scan.fault == SCAN_UNFOLLOWED) {
        error_at(cause.where,
                 "kgen does not follow %s, so it cannot tell that nothing is stored while '%s' is "
                 "false",
                 cause.text, final);
    } else {
        error_at(cause.where, "'%s' may use volatile memory or assembly while '%s' is false",
                 kernel->function, final);
        show_call_chain(kernel, EFFECT_ORDERED);
    }
    note_at(kernel->clause_at[CLAUSE_FINAL],
            "kgen makes that call only to find the index's contribution; put everything else under "
            "'if (%s)'",
            final);
}

static void refuse_fault(const Kernel *kernel)
{
    const char *name = kernel->scan.cause.text;
    const Location where = kernel->scan.cause.where;
    const Location clause = kernel->clause_at[CLAUSE_SCAN];
    switch (kernel->scan.fault) {
    case SCAN_SOUND:
        break;
    case SCAN_ASSIGNS:
        error_at(where, "this assigns to the scanned '%s', and so drops the earlier indices", name);
        note_at(clause,
                "it starts at the identity, so update it only by the operator that is named here; "
                "to restart at some indices, scan a struct that also holds a flag");
        break;
    case SCAN_CONTRIBUTION_DIFFERS:
        error_at(where,
                 "this update of '%s' depends on '%s', but the first and the final call must "
                 "contribute the same value",
                 name, final_name(kernel));
        note_at(clause, "update '%s' once, outside any test of '%s'", name, final_name(kernel));
        break;
    case SCAN_CONTRIBUTION_STORED:
        error_at(where,
                 "this update of '%s' may use what the final call has just stored, but the first "
                 "and the final call must contribute the same value",
                 name);
        note_at(clause,
                "to scan in place, load the element into a local variable before the store");
        break;
    case SCAN_FINAL_UNFOLLOWED:
        error_at(where,
                 "kgen does not follow %s, so it cannot tell that the first and the final call "
                 "contribute the same value",
                 name);
        note_at(clause, "store the running value to an array, and do the rest in another kernel");
        break;
    case SCAN_MOVES_IN_PLACE:
        error_at(where, "this may overwrite an element of '%s' that another call has yet to load",
                 name);
        note_at(clause, "calls run in any order: write to a second array");
        break;
    default:
        refuse_early_effect(kernel);
    }
}

/* The advice for a reduction would mislead here. */
static void refuse_misuse(const Kernel *kernel, const Parameter *parameter)
{
    const Location clause = kernel->clause_at[CLAUSE_SCAN];
    if (parameter->misuse.kind == MISUSE_ESCAPE) {
        error_at(parameter->misuse.where,
                 "this depends on the running value of '%s', which the first call does not have",
                 parameter->name);
        note_at(clause,
                "use it only under 'if (%s)'; values that depend on each other need one "
                "struct, and scan(combine, init: p)",
                final_name(kernel));
    } else if (parameter->misuse.kind == MISUSE_DIFFERS) {
        error_at(parameter->misuse.where,
                 "for some data, the scanned '%s' would differ from a serial loop's",
                 parameter->name);
        note_at(clause,
                "update it as the scan's operator would, with the running value first and "
                "the index's contribution second; both calls must contribute the same value");
    }
}

bool check_scan(const Kernel *kernel)
{
    const size_t mark = diagnostics_mark();
    refuse_large_accumulators(kernel);
    refuse_effects(kernel);
    if (!has_errors_since(mark))
        refuse_fault(kernel);
    EACH(parameter, kernel->parameters)
        if (!has_errors_since(mark))
            refuse_misuse(kernel, parameter);
    return !has_errors_since(mark);
}
