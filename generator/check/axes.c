/* The messages for what analyse/subscripts.c and the interpreter have found of a reduction's
 * subscript. */
#include "check/axes.h"

#include "ir/polynomial_text.h"

static void check_subscript(const Kernel *kernel, const Parameter *reduction)
{
    const Location clause = reduction->named_at;
    const Subscript *subscript = reduction->subscript;
    const Parameter *first = first_subscripted(kernel);
    if (subscript->elements.value.is_lost) {
        error_at(clause,
                 "the subscript of '%s' must be a sum of indices, each times a product of "
                 "constants and integer arguments, as in %s[i * n + j]",
                 reduction->name, reduction->name);
        note_at(clause, "for groups such as i / 32, give the group an index of its own; for a "
                        "subscript that depends on data, drop reduce() and use an atomic");
        return;
    }
    const char *element =
        format("%s[%s]", reduction->name, polynomial_text(subscript->elements.value, false));
    if (!first->subscript->elements.value.is_lost && subscript->kept != first->subscript->kept) {
        error_at(clause, "the subscripts of '%s' and '%s' use different indices", first->name,
                 reduction->name);
        note_at(clause, "split the kernel in two, with one of these reductions in each");
    } else if (reduction->misuse.kind == MISUSE_OVERRUN) {
        error_at(reduction->misuse.where, "%s may touch the reduction's '%s' only at %s",
                 kernel->loop ? "an iteration" : "a call", reduction->name, element);
        note_at(clause, "write the same subscript in both places, with the same types; %s",
                kernel->loop ? "or reduce into a variable, and store that after the loop"
                             : "pass other elements through a parameter of their own");
    } else if (subscript->is_unproven) {
        const Reason unknown = kernel->accesses.unknown;
        error_at(unknown.where, "%s, so it cannot tell that '%s' is touched only at %s",
                 unknown.text, reduction->name, element);
        note_at(clause, "remove that construct, or drop reduce() and use an atomic");
    }
}

/* What the function uses that depends on its thread, or NULL. Here each launch chooses the
 * threads. */
static const char *use_of_threads(const Kernel *kernel)
{
    const Effect binding = thread_bound_effect(kernel);
    return count_role(kernel, ROLE_ACTIVE)    ? "active()"
           : has_several_lanes(kernel)        ? "lanes()"
           : kernel->request.shared           ? "shared()"
           : count_role(kernel, ROLE_TEAM)    ? "a kgen_team"
           : binding != EFFECT_COUNT          ? source_of(kernel, binding)->callee
           : kernel->has_polling_loop         ? "a loop that waits for another thread"
           : has_effect(kernel, EFFECT_LANES) ? source_of(kernel, EFFECT_LANES)->callee
                                              : NULL;
}

bool check_axes(const Kernel *kernel)
{
    const Parameter *first = first_subscripted(kernel);
    if (!first)
        return true;
    const size_t mark = diagnostics_mark();
    const Location clause = first->named_at;
    const char *use = use_of_threads(kernel);
    if (use) {
        error_at(clause,
                 "'%s' has a subscript, so kgen chooses the threads, and '%s' cannot use %s",
                 first->name, kernel->function, use);
        note_at(clause, "remove that use; if the threads share a loop, make its counter an index "
                        "of the kernel");
        return false;
    }
    size_t arrays = kernel->accesses.arrays.count;
    EACH(parameter, kernel->parameters) {
        arrays += parameter->subscript != NULL;
        if (parameter->subscript)
            check_subscript(kernel, parameter);
    }
    if (arrays > KGEN_MAX_ARRAYS)
        error_at(clause,
                 "with its results, '%s' has more than the limit of %d arrays; split the kernel",
                 kernel->function, KGEN_MAX_ARRAYS);
    return !has_errors_since(mark);
}
