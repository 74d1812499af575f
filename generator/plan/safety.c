/* A range guard sends some threads of the last block home early. Whatever waits for them then
 * gives wrong results with no other sign, so such a kernel is refused. */
#include "plan/plan.h"

static const Step *last_step(const Kernel *kernel, Effect effect)
{
    const Witness *witness = &kernel->effects[effect];
    return &witness->items[witness->count - 1];
}

const char *culprit_of(const Kernel *kernel, Effect effect)
{
    return last_step(kernel, effect)->callee;
}

Effect thread_bound_effect(const Kernel *kernel)
{
    static const Effect binding[] = {EFFECT_BARRIER, EFFECT_SHARED, EFFECT_THREAD_ID, EFFECT_WARP};
    for (size_t n = 0; n < COUNT_OF(binding); n++)
        if (has_effect(kernel, binding[n]))
            return binding[n];
    return EFFECT_COUNT;
}

static const char *shown(const char *text, bool is_name)
{
    return is_name ? format("'%s'", text) : text;
}

static void show_chain(const Kernel *kernel, Effect effect)
{
    EACH(step, kernel->effects[effect])
        if (step->caller != step->callee)
            note_at(step->where, "%s %s %s", shown(step->caller, step->names_caller),
                    step->names_callee ? "calls" : "reaches",
                    shown(step->callee, step->names_callee));
}

static void show_fixes(const Kernel *kernel)
{
    note_at(kernel->where, "fix: add a bool parameter and name it in active(p); every thread is "
                           "then called, and p says whether its index is real");
    note_at(kernel->where, "or: write '#pragma kgen team', which has no guard and launches the "
                           "grid that you give it");
}

static void check_guard(const Kernel *kernel)
{
    if (has_effect(kernel, EFFECT_BARRIER)) {
        error_at(kernel->where,
                 "'%s' reaches a block barrier (%s), which the range guard would keep some threads "
                 "of the last block from",
                 kernel->function, culprit_of(kernel, EFFECT_BARRIER));
        show_chain(kernel, EFFECT_BARRIER);
        show_fixes(kernel);
        return;
    }
    if (has_effect(kernel, EFFECT_WARP)) {
        warn_at(WARNING_GUARDED_WARP, kernel->where,
                "'%s' reaches a warp collective (%s), which the range guard would keep some lanes "
                "of the last warp from",
                kernel->function, culprit_of(kernel, EFFECT_WARP));
        show_chain(kernel, EFFECT_WARP);
        show_fixes(kernel);
    }
    if (has_effect(kernel, EFFECT_UNSEEN)) {
        const Step *unseen = last_step(kernel, EFFECT_UNSEEN);
        warn_at(WARNING_UNSEEN_CALLEE, kernel->where,
                "kgen cannot see into %s, so it cannot tell whether '%s' reaches a barrier",
                shown(unseen->callee, unseen->names_callee), kernel->function);
        show_chain(kernel, EFFECT_UNSEEN);
        note_at(kernel->where, "%sif it has no barrier, -Wno-unseen-callee silences this",
                unseen->names_callee ? "define it in this file or a header; " : "");
    }
}

static void refuse_host_code(const Kernel *kernel)
{
    const Step *last = last_step(kernel, EFFECT_HOST_CODE);
    error_at(kernel->where,
             "'%s' reaches %s, which only the host has, by way of a constexpr function; nvcc would "
             "drop that code without a word",
             kernel->function, shown(last->callee, last->names_callee));
    show_chain(kernel, EFFECT_HOST_CODE);
    note_at(kernel->where, "mark a function KGEN_FUNCTION and a variable __device__; for complex "
                           "numbers, use cuda::std::complex");
}

void check_safety(const Module *module)
{
    EACH(kernel, module->kernels) {
        if (has_effect(kernel, EFFECT_HOST_CODE))
            refuse_host_code(kernel);
        if (kernel->kind != KERNEL_RANGE)
            continue;
        const bool is_guarded = !count_role(kernel, ROLE_ACTIVE);
        const Effect binding = thread_bound_effect(kernel);
        if (is_guarded)
            check_guard(kernel);
        if (kernel->request.items > 1 && (!is_guarded || binding != EFFECT_COUNT))
            warn_at(WARNING_IGNORED_CLAUSE, kernel->clause_at[CLAUSE_ITEMS],
                    "items(%d) is ignored: '%s' uses %s, so it gets one index per thread",
                    kernel->request.items, kernel->function,
                    is_guarded ? culprit_of(kernel, binding) : "active()");
    }
}
