#include "clang/lower/grid_groups.h"

static bool is_of_cooperative_groups(CXCursor cursor, const char *names)
{
    return is_one_of(name_of(cursor), names) &&
           starts_with(scope_of(cursor), "::cooperative_groups::");
}

static bool is_method_of(CXCursor function, const char *group)
{
    return is_of_cooperative_groups(clang_getCursorSemanticParent(function), group);
}

void note_grid_call(Lowering *lowering, CXCursor callee, CXCursor at)
{
    const char *name = name_of(callee);
    const Definition *caller = lowering->definition;
    if (is_one_of(name, "sync barrier_arrive barrier_wait")) {
        if (is_method_of(callee, "grid_group") && !is_method_of(caller->cursor, "thread_group"))
            add_effects(lowering, EFFECT(GRID), "the grid's barrier", at);
    } else if (equal(name, "__ockl_grid_sync") && !caller->function->is_library) {
        add_effects(lowering, EFFECT(GRID), "the grid's barrier", at);
    } else if (is_of_cooperative_groups(callee, "this_multi_grid")) {
        add_effects(lowering, EFFECT(MULTI_GRID), "this_multi_grid()", at);
    }
}

static bool is_group(CXType type, const char *group)
{
    const CXType object = type.kind == CXType_Pointer ? pointee_of(type) : type;
    return object.kind == CXType_Record &&
           is_of_cooperative_groups(clang_getTypeDeclaration(object), group);
}

void note_grid_conversion(Lowering *lowering, CXType from, CXType to, CXCursor at)
{
    if (!lowering->definition->function->is_library && is_group(to, "thread_group") &&
        is_group(from, "grid_group"))
        add_effects(lowering, EFFECT(GRID), "the grid, as a thread_group", at);
}
