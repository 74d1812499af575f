/* Runs the checks on each kernel. After some errors it skips the later checks, whose messages would
 * only be consequences. */
#include "check/check.h"

#include "check/accumulators.h"
#include "check/axes.h"
#include "check/call_chain.h"
#include "check/globals.h"
#include "check/grids.h"
#include "check/guards.h"
#include "check/lane_loops.h"
#include "check/loops.h"
#include "check/scans.h"
#include "check/threads.h"
#include "check/type_faults.h"

static void refuse_host_code(const Kernel *kernel)
{
    const Step *last = source_of(kernel, EFFECT_HOST_CODE);
    error_at(kernel->where,
             "'%s' reaches %s, which only the host has, by way of a constexpr function; nvcc would "
             "drop that code with no error",
             kernel->function, shown_callee(last));
    show_call_chain(kernel, EFFECT_HOST_CODE);
    note_at(kernel->where, "if it is a function, write KGEN_FUNCTION before it; if it is a "
                           "variable, write __device__");
}

static void warn_of_race(const Kernel *kernel, const CertainRace *race)
{
    if (kernel->loop) {
        warn_of_loop_race(kernel, race);
        return;
    }
    warn_at(WARNING_RACE, race->store,
            "the calls for %s and %s + 1 touch one element of '%s', and one stores to it, so a "
            "launch of '%s' with more than one value of %s is refused",
            race->index, race->index, race->array, kernel->function, race->index);
    if (race->is_one_place)
        note_at(kernel->where, "to combine the calls' values, use reduce() or an atomic");
    else
        note_at(race->other, "calls run in any order: write to a second array, or use a scan");
}

void check_module(const Module *module, const Backend *backend)
{
    EACH(kernel, module->kernels) {
        if (has_effect(kernel, EFFECT_HOST_CODE))
            refuse_host_code(kernel);
        check_types(kernel, backend);
        check_globals(kernel);
        if (!check_grid(kernel, backend))
            continue;
        if (is_scan(kernel) ? !check_scan(kernel) : !check_axes(kernel))
            continue;
        check_accumulators(kernel);
        if (kernel->races.certain.array)
            warn_of_race(kernel, &kernel->races.certain);
        check_no_inner_launch(kernel);
        if (kernel->loop)
            check_loop(kernel);
        if (kernel->kind == KERNEL_RANGE && !kernel->loop)
            check_guard(kernel);
        check_threads(kernel);
        check_lane_loops(kernel);
    }
}
