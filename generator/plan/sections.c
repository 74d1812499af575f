#include "plan/sections.h"

const char *why_not_in_place(const Kernel *kernel, const Parameter *reduction)
{
    const Location store = reduction->assigned_at;
    if (is_same_type(reduction->element_type, HALF_TYPE))
        return "they are halves, which are combined in float";
    if (store.line)
        return format("it assigns to one (%s:%u)", store.file, store.line);
    const char *unknown = kernel->accesses.unknown.text;
    return unknown ? format("kgen cannot follow %s", unknown) : NULL;
}

void explain_sections(Plan *plan)
{
    EACH(parameter, plan->kernel->parameters) {
        const char *why = parameter->length ? why_not_in_place(plan->kernel, parameter) : NULL;
        if (why)
            PUSH(plan->reasons, format("each call starts and merges all %d accumulators of '%s', "
                                       "because %s",
                                       parameter->length, parameter->name, why));
    }
}
