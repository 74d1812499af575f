/* Decides whether calls may work in place, and tells --explain why not. */
#include "plan/sections.h"

#include "plan/advice.h"

const char *why_not_in_place(const Kernel *kernel, const Parameter *reduction)
{
    const Location store = reduction->assigned_at;
    if (is_same_type(reduction->element_type, HALF_TYPE))
        return "they have a 16-bit floating-point type, and are combined in float";
    if (store.line)
        return format("it assigns to one (%s:%u)", store.file, store.line);
    return explained(kernel->accesses.unknown);
}

void explain_sections(Plan *plan)
{
    EACH(parameter, plan->kernel->parameters) {
        const char *why = parameter->length ? why_not_in_place(plan->kernel, parameter) : NULL;
        if (why)
            PUSH(plan->reasons,
                 format("each call initialises and merges all %d accumulators of '%s', "
                        "because %s",
                        parameter->length, parameter->name, why));
    }
}
