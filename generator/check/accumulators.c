/* One message, with its fixes, for each kind of misuse. */
#include "check/accumulators.h"

static void refuse_misuse(const Kernel *kernel, const Parameter *reduction)
{
    const char *name = reduction->name;
    const Misuse misuse = reduction->misuse;
    const Location clause = kernel->clause_at[CLAUSE_REDUCE];
    switch (misuse.kind) {
    case MISUSE_OVERRUN:
        error_at(misuse.where, "the reduction's '%s' is one value, not an array", name);
        note_at(clause,
                "write reduce(op: %s[0:N]) for a constant number of accumulators, or "
                "reduce(op: %s[subscript]) for one result in each row or column",
                name, name);
        break;
    case MISUSE_OUTSIDE:
        error_at(misuse.where, "this access is outside the %d accumulators of the reduction's '%s'",
                 reduction->length, name);
        note_at(reduction->named_at, "their subscripts run from 0 to %d", reduction->length - 1);
        break;
    case MISUSE_CROSSING:
        error_at(misuse.where,
                 "the running value of one element of the reduction's '%s' may go into another "
                 "here, but a call never sees what other calls have added",
                 name);
        note_at(clause, "if they are one element, keep its subscript in a local variable");
        note_at(clause,
                "for values that belong together, put them in a struct and give it a reducer: "
                "reduce(combine, init: %s)",
                name);
        break;
    case MISUSE_ESCAPE:
        error_at(misuse.where,
                 "this depends on the running value of the reduction's '%s', but a call never sees "
                 "what other calls have added",
                 name);
        note_at(clause,
                "to keep an index with a minimum, put both in a struct and give it a reducer: "
                "reduce(combine, init: %s)",
                name);
        note_at(clause,
                "for a running count or sum, write scan(op: %s) final(f), "
                "or use kgen_atomic_add if the order does not matter",
                name);
        break;
    case MISUSE_OPERATOR:
        error_at(
            misuse.where,
            "this uses the running value of '%s' in a way that its reduction's operator cannot "
            "combine",
            name);
        note_at(clause, "compute the call's contribution in a local variable of the result's type, "
                        "and combine it by the operator that is named here");
        note_at(clause,
                "for another associative operation, write a reducer: "
                "reduce(combine, init: %s); a recurrence needs scan(combine, init: %s)",
                name, name);
        break;
    case MISUSE_FRACTION:
        error_at(misuse.where,
                 "the reduction's '%s' is an integer, but this updates it with a floating-point "
                 "number that may have a fraction",
                 name);
        note_at(clause, "convert that number to the result's type first, or make the result a "
                        "floating-point number");
        break;
    case MISUSE_DIFFERS:
        error_at(misuse.where,
                 "for some data, the reduction's '%s' would differ from a serial loop's, because "
                 "each call starts from the identity and not from the running value",
                 name);
        note_at(
            clause,
            "compute the call's contribution without reading '%s'; then assign it, or combine it "
            "as the reduction does",
            name);
        note_at(clause, "usual causes are an 'else' after a test of the running value, storing "
                        "another value than the one compared, and comparing signed with unsigned");
        break;
    case MISUSE_LOST:
        error_at(misuse.where,
                 "this may use the running value of the reduction's '%s' in a way that kgen cannot "
                 "follow",
                 name);
        note_at(clause,
                "compute the call's contribution in a local variable, and update '%s' in one plain "
                "statement",
                name);
        break;
    case MISUSE_ATOMIC:
        error_at(misuse.where,
                 "the reduction's '%s' is private to a call, and a GPU has no atomics for private "
                 "variables",
                 name);
        note_at(clause, "write a plain update, such as '*%s += value', or remove it from reduce()",
                name);
        break;
    default:
        break;
    }
}

void check_accumulators(const Kernel *kernel)
{
    EACH(parameter, kernel->parameters)
        refuse_misuse(kernel, parameter);
}

void refuse_assigned_accumulators(const Kernel *body, Location pragma)
{
    EACH(reduction, body->parameters) {
        if (reduction->role != ROLE_REDUCE || reduction->misuse.kind ||
            !reduction->assigned_at.line)
            continue;
        error_at(reduction->assigned_at,
                 "this assigns to '%s' without combining, so the last iteration would decide it",
                 reduction->name);
        note_at(pragma, "combine it by the operator that is named here");
    }
}
