#include "clang/lower/grid_groups.h"

static bool is_of_cooperative_groups(CXCursor cursor, const char *names)
{
    return is_one_of(name_of(cursor), names) &&
           starts_with(scope_of(cursor), "::cooperative_groups::");
}

static bool is_group(CXType type, const char *group)
{
    const CXType object = type.kind == CXType_Pointer ? pointee_of(type) : type;
    return object.kind == CXType_Record &&
           is_of_cooperative_groups(clang_getTypeDeclaration(object), group);
}

/* As grid.sync() and sync(grid) do. */
static bool waits_for_grid_group(CXCursor function)
{
    return is_of_cooperative_groups(function, "sync barrier_arrive barrier_wait") &&
           (is_of_cooperative_groups(clang_getCursorSemanticParent(function), "grid_group") ||
            is_group(referred(clang_getArgType(type_of(function), 0)), "grid_group"));
}

void note_grid_call(Lowering *lowering, CXCursor callee, CXCursor at)
{
    const Definition *caller = lowering->definition;
    if (waits_for_grid_group(callee)
            ? !is_of_cooperative_groups(caller->cursor, "sync")
            : equal(name_of(callee), "__ockl_grid_sync") && !caller->function->is_library)
        add_effects(lowering, EFFECT(GRID), "the grid's barrier", at);
    if (is_of_cooperative_groups(callee, "this_multi_grid"))
        add_effects(lowering, EFFECT(MULTI_GRID), "this_multi_grid()", at);
}

void note_grid_conversion(Lowering *lowering, CXType from, CXType to, CXCursor at)
{
    if (!lowering->definition->function->is_library && is_group(to, "thread_group") &&
        is_group(from, "grid_group"))
        add_effects(lowering, EFFECT(GRID), "the grid, as a thread_group", at);
}
