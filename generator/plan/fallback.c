/* Plans a copy of the kernel whose analysis has been replaced with the worst case. */
#include "plan/fallback.h"

#include "analyse/unknown_code.h"

const char *why_no_fallback(const Kernel *kernel, const Assumption *assumption)
{
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        const Step *step = assumption->effects[effect].items;
        if (step && waits_behind_guard(kernel, effect) && !has_effect(kernel, effect))
            return format("it may then reach %s (%s:%u), which threads past the end of the range "
                          "would skip",
                          step->callee, step->where.file, step->where.line);
    }
    return assumption->obstacle;
}

Plan plan_fallback(const Kernel *kernel, const Options *options)
{
    Kernel *unknown = NEW(Kernel);
    *unknown = *kernel;
    EACH(assumption, kernel->assumptions)
        if (!why_no_fallback(kernel, assumption))
            distrust_analysis(unknown, assumption);
    return plan_kernel(unknown, unknown->request, options);
}
