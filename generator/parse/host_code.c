/* Host code that nvcc would let a kernel reach. Under --expt-relaxed-constexpr it checks nothing
 * inside an unmarked constexpr function, and silently drops what a device cannot do there. */
#include "parse/call_graph.h"

/* These run on whichever side calls them. */
static bool follows_its_caller(const Function *function)
{
    return function->implicit || clang_CXXMethod_isDefaulted(function->cursor) ||
           is_lambda(clang_getCursorSemanticParent(function->cursor));
}

/* Neither by its author nor by kgen. */
static bool stays_unmarked(const Unit *unit, const Function *function)
{
    const CXCursor cursor = function->cursor;
    return !has_device_mark(cursor) && !is_kernel_entry(cursor) && !is_in_input(unit, cursor) &&
           !is_in_input(unit, clang_getCursorDefinition(pattern_of(cursor))) &&
           !is_built_in(file_of(clang_getCursorLocation(cursor)));
}

static bool is_host_code(const Unit *unit, const Function *function)
{
    if (function->is_stand_in)
        return function->effects & EFFECT(HOST_CODE);
    const bool is_known_to_devices = !function->tree && !(function->effects & EFFECT(UNSEEN));
    const bool only_gives_up =
        function->is_library &&
        is_one_of(function->name, "__throw_* __glibcxx_assert* __replacement_assert terminate");
    return !follows_its_caller(function) && !is_known_to_devices && !only_gives_up &&
           stays_unmarked(unit, function) && !is_constexpr(function->cursor);
}

bool is_unchecked_host_code(const Unit *unit, const Function *function)
{
    const Function *caller = function->search.caller;
    while (caller && follows_its_caller(caller))
        caller = caller->search.caller;
    return unit->options->backend->id == BACKEND_CUDA && caller && stays_unmarked(unit, caller) &&
           is_host_code(unit, function) && is_constexpr(caller->cursor);
}
