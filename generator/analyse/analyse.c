/* Runs the analyses in order. The call graph and the effects come first, because the others use
 * them. The body of each lane loop is analysed as a kernel of its own. */
#include "analyse/analyse.h"

#include "analyse/accesses.h"
#include "analyse/call_graph.h"
#include "analyse/effects.h"
#include "analyse/globals.h"
#include "analyse/lane_loops.h"
#include "analyse/private_variables.h"
#include "analyse/scans.h"
#include "analyse/subscripts.h"
#include "analyse/thread_uses.h"
#include "analyse/unknown_code.h"
#include "analyse/warps.h"

static void analyse_kernel(Kernel *kernel, const Module *module, const Backend *backend)
{
    bool recurses = false;
    EACH(body, kernel->bodies) {
        if (!body->function)
            continue;
        find_effects(body->function, backend, kernel);
        EACH(helper, body->helpers)
            find_effects(*helper, backend, kernel);
        find_globals(kernel, body);
        if (kernel->loop)
            find_private_variables(body->function, kernel->loop);
        recurses |= may_recurse(body->function);
    }
    kernel->needs_whole_warps = needs_whole_warps(kernel);
    kernel->thread_uses = find_thread_uses(kernel);
    if (is_scan(kernel))
        analyse_scan(kernel);
    find_subscripts(kernel);
    find_accesses(kernel);
    kernel->needs_whole_warps &= !kernel->tail.is_known || kernel->tail.lanes;
    kernel->cost.recurses = recurses;
    kernel->cost.has_long_loop |= has_effect(kernel, EFFECT_LOOP);
    EACH(assumption, kernel->assumptions)
        if (assumption->is_unchecked)
            distrust_analysis(kernel, assumption);
    settle_lane_code(kernel);
    for (size_t n = 0; lane_code_of(kernel) && n < lane_code_of(kernel)->parts.count; n++) {
        const LanePart *part = &lane_code_of(kernel)->parts.items[n];
        if (part->kind != PART_LOOP)
            continue;
        find_edges(part->loop->iteration->bodies.items[0].function);
        analyse_kernel(part->loop->iteration, module, backend);
    }
    /* The compiler's errors already say why some code could not be seen. */
    if (module->has_compiler_errors)
        kernel->effects[EFFECT_UNSEEN].count = 0;
}

void analyse_module(Module *module, const Backend *backend)
{
    EACH(program, module->programs)
        EACH(function, program->functions)
            find_edges(*function);
    const GlobalUses symbols = find_symbols_of_file(module);
    EACH(kernel, module->kernels) {
        kernel->symbols_of_file = symbols;
        analyse_kernel(kernel, module, backend);
    }
}
