/* Prints one note for each call of a chain, such as "'step' calls '__syncthreads'". */
#include "check/call_chain.h"

static const char *shown(const char *text, bool is_name)
{
    return is_name ? format("'%s'", text) : text;
}

const char *shown_callee(const Step *step)
{
    return shown(step->callee, step->names_callee);
}

void show_call_chain(const Kernel *kernel, Effect effect)
{
    EACH(step, kernel->effects[effect])
        if (step->caller != step->callee)
            note_at(step->where, "%s %s %s", shown(step->caller, step->names_caller),
                    step->names_callee ? "calls" : "reaches", shown_callee(step));
}

bool is_definable(const Step *step)
{
    return step->names_callee && !starts_with(step->callee, "__");
}
