/* Tries a check at each launch first, and falls back on the user's own restrict. */
#include "plan/restriction.h"

#include "plan/advice.h"
#include "plan/legality.h"
#include "plan/workarounds.h"

enum { MOST_REBOUND_BYTES = 1024 };

static bool has_member_arrays(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays)
        if (array->is_member)
            return true;
    return false;
}

/* Whether the pointers inside structs can be replaced by restrict ones. That needs a local copy of
 * the struct, which stays in registers only if it is small and every offset into it is constant. */
static bool can_rebind_members(const Kernel *kernel)
{
    size_t bytes = 0;
    EACH(parameter, kernel->parameters)
        bytes += parameter->size;
    return bytes <= MOST_REBOUND_BYTES && !kernel->accesses.indexes_struct;
}

/* For when a launch cannot check the arrays, so that only the user's restrict counts. */
static Restriction as_declared(const Kernel *kernel, const Variant *plain, Reason reason)
{
    const Accesses *accesses = &kernel->accesses;
    Restriction restriction = {.is_restrict = plain->lifts_restrict, .obstacle = explained(reason)};
    if (why_ordered(kernel).text || restrict_may_mislead_nvcc(kernel, true))
        return restriction;
    if (accesses->unknown.text || accesses->other_memory.text) {
        if (!has_member_arrays(kernel) && !has_restrict(kernel))
            restriction.advice =
                "declare the pointers restrict if nothing else reaches their elements";
    } else if (arrays_without_bounds(kernel)) {
        restriction.is_restrict = false;
        restriction.advice = advice_on_bounds(kernel);
    }
    return restriction;
}

Restriction restriction_of(const Kernel *kernel, const Variant *plain)
{
    const Reason reason = why_not_disjoint(kernel);
    const bool has_members = has_member_arrays(kernel);
    if (reason.text)
        return as_declared(kernel, plain, reason);
    if (!kernel->accesses.arrays.count)
        return (Restriction){.obstacle = "it touches no array"};
    if (restrict_may_mislead_nvcc(kernel, true))
        return (Restriction){
            .is_restrict = plain->lifts_restrict,
            .obstacle = "it branches or loops and may read back what it wrote, which nvcc can get "
                        "wrong under restrict",
            .advice = "keep what it stores in a local variable, instead of loading it again"};
    if (has_members && !can_rebind_members(kernel))
        return (Restriction){
            .is_restrict = plain->lifts_restrict,
            .obstacle =
                "its pointers are members of a struct that is large, or indexed at run time",
            .advice = "pass the pointers as parameters"};
    return (Restriction){.is_restrict = true,
                         .is_checked =
                             !are_all_restrict(kernel) || !why_not_elementwise(kernel).text,
                         .rebinds_members = has_members};
}
