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

static bool waits_for_any_group(CXCursor function)
{
    return equal(name_of(function), "sync") &&
           is_of_cooperative_groups(clang_getCursorSemanticParent(function), "thread_group");
}

void note_grid_call(Lowering *lowering, CXCursor callee, CXCursor at)
{
    const Definition *caller = lowering->definition;
    /* The library's own calls count where the user's code calls the library. */
    if (waits_for_grid_group(callee)
            ? !waits_for_grid_group(caller->cursor) && !waits_for_any_group(caller->cursor)
            : equal(name_of(callee), "__ockl_grid_sync") && !caller->function->is_library)
        add_effects(lowering, EFFECT(GRID_BARRIER), "the grid's barrier", at);
    else if (waits_for_any_group(callee))
        add_effects(lowering, EFFECT(GROUP_BARRIER), "a thread_group's barrier", at);
    else if (is_of_cooperative_groups(callee, "this_grid"))
        add_effects(lowering, EFFECT(THIS_GRID), "this_grid()", at);
    else if (is_of_cooperative_groups(callee, "this_multi_grid"))
        add_effects(lowering, EFFECT(MULTI_GRID), "this_multi_grid()", at);
}

void note_grid_conversion(Lowering *lowering, CXType from, CXType to, CXCursor at)
{
    if (!lowering->definition->function->is_library && is_group(to, "thread_group") &&
        is_group(from, "grid_group"))
        add_effects(lowering, EFFECT(GRID_AS_GROUP), "the grid, as a thread_group", at);
}
