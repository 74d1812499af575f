/* Replaces a kernel's analysis with the worst case. */
#include "analyse/unknown_code.h"

bool waits_behind_guard(const Kernel *kernel, Effect effect)
{
    return (effect == EFFECT_BARRIER || effect == EFFECT_WARP) && kernel->kind == KERNEL_RANGE &&
           !count_role(kernel, ROLE_ACTIVE);
}

void distrust_analysis(Kernel *kernel, const Assumption *assumption)
{
    const char *reason = format("%s, which the compiler may read otherwise", assumption->subject);
    CallChain unknown = {0};
    PUSH(unknown, {kernel->function, reason, true, false, assumption->where});
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        /* No guarded wrapper is right with such an effect, so the generated source has an #error
         * instead. */
        const bool is_obstacle = waits_behind_guard(kernel, effect);
        if (has_effect(kernel, effect) || is_obstacle)
            continue;
        if (effect == EFFECT_ORDERED || effect == EFFECT_MEMORY)
            kernel->effects[effect] = unknown;
        else if (assumption->effects[effect].count)
            PUSH(kernel->effects[effect],
                 {kernel->function, assumption->effects[effect].items->callee, true, false,
                  assumption->effects[effect].items->where});
    }
    /* Only the names in the other code are known, so its barrier may be the grid's. */
    if (kernel->kind == KERNEL_TEAM && assumption->effects[EFFECT_GROUP_BARRIER].count &&
        has_effect(kernel, EFFECT_THIS_GRID))
        kernel->effects[EFFECT_GRID_BARRIER] = unknown;
    kernel->needs_whole_warps |=
        (assumption->effects[EFFECT_WARP].count || kernel->tail.is_known) &&
        waits_behind_guard(kernel, EFFECT_WARP);
    kernel->tail = (Tail){0};
    kernel->thread_uses.reads_grid |=
        assumption->effects[EFFECT_THREAD_ID].count && kernel->kind == KERNEL_RANGE;
    kernel->is_distrusted = kernel->has_movable_loads = true;
    kernel->races = (RaceTable){0};
    kernel->accesses = (Accesses){.unknown = {reason, assumption->where},
                                  .has_choice = true,
                                  .dependences = {true, true, true, true}};
}
