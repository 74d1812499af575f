/* The graph's nodes: which functions are leaves, and what a leaf does. */
#include "parse/call_graph.h"

#include "parse/invocation.h"
#include "support/files.h"

static const char *file_name_of(CXCursor cursor)
{
    return path_of(file_of(clang_getCursorLocation(cursor)));
}

static bool takes(CXCursor function, bool (*is_wanted)(CXType))
{
    const CXType type = type_of(function);
    for (int n = 0; n < clang_getNumArgTypes(type); n++)
        if (is_wanted(clang_getCanonicalType(clang_getArgType(type, (unsigned)n))))
            return true;
    return false;
}

static bool may_hold_pointer(CXType type)
{
    return is_pointer_like(type) || is_reference(type) || type.kind == CXType_Record;
}

/* Arithmetic that is known to be pure, however it is written inside. */
static bool is_known_arithmetic(const Function *function, const char *name)
{
    const char *file = file_name_of(function->cursor);
    const char *scope = scope_of(function->cursor);
    if (is_one_of(path_name(file), "cuda_fp16* cuda_bf16* cuda_fp8* amd_hip_fp16* amd_hip_bf* "
                                   "hip_fp16* __clang_cuda_math.h __clang_hip_math.h"))
        return true;
    if (starts_with(file, BUILT_IN_FOLDER) && equal(scope, "::"))
        return !starts_with(name, "kgen_");
    return is_standard_function(name) && is_one_of(scope, ":: ::std::");
}

static bool has_body(const Node *tree)
{
    const Node *last = last_child(tree);
    return last && clang_isStatement(last->kind);
}

static bool is_part_of_toolkit(const CallGraph *graph, CXCursor cursor)
{
    const char *file = file_name_of(cursor);
    const char *folder = toolkit_folder(graph->unit->options->backend);
    const char *inside =
        graph->unit->options->backend->id == BACKEND_HIP ? "include/hip" : "include";
    return folder && !equal(folder, "/usr") && starts_with(file, format("%s/%s/", folder, inside));
}

static Effects effects_without_body(const CallGraph *graph, const Function *function,
                                    const char *name)
{
    const CXCursor cursor = function->cursor;
    const Effects memory = takes(cursor, may_hold_pointer) ? EFFECT(MEMORY) : 0;
    /* The emulator's own entry points. */
    if (is_built_in(file_of(clang_getCursorLocation(cursor))) && starts_with(name, "kgen_"))
        return EFFECT(THREAD_ID) | EFFECT(ORDERED) | memory;
    const bool is_intrinsic =
        is_one_of(name, "__builtin_* __nv_* __nvvm_* __ocml_* __ockl_* __llvm_*") ||
        (function->is_library && starts_with(name, "__"));
    /* Clang has these built in, and never instantiates them. */
    if (function->is_library && equal(scope_of(cursor), "::std::") &&
        is_one_of(name,
                  "move move_if_noexcept forward forward_like as_const addressof __addressof"))
        return ends_with(name, "addressof") ? EFFECT(MEMORY) : 0;
    const bool is_standard =
        is_standard_function(name) && is_one_of(scope_of(cursor), ":: ::std::");
    if (cursor.kind != CXCursor_FunctionDecl ||
        !(is_intrinsic || is_standard || is_part_of_toolkit(graph, cursor)))
        return EFFECT(UNSEEN);
    return memory | effects_of_unlisted_primitive(name);
}

static void classify(const CallGraph *graph, Function *function)
{
    const CXCursor cursor = function->cursor;
    const char *name = name_of(cursor);
    Node *tree = tree_of(cursor);
    function->is_marked_host = has_child(cursor, CXCursor_CUDAHostAttr);
    const bool is_vendors = function->is_library || (!has_body(tree) && starts_with(name, "__"));
    const bool is_global = equal(scope_of(cursor), "::");
    if (is_vendors && (is_global || is_one_of(name, "__nvvm_* __atomic_fetch_* arrive_and_wait")))
        function->effects = effects_of_primitive(name);
    /* Clang's toolkit headers give the standard functions device-only twins. */
    const bool has_host_twin =
        is_vendors && (is_standard_function(name) || is_one_of(name, "min max"));
    function->is_device_only =
        function->effects || is_one_of(name, "__nvvm_* __builtin_amdgcn_*") ||
        (has_device_mark(cursor) && !function->is_marked_host && !has_host_twin);
    if (function->effects)
        return;
    if (is_vendors && is_known_arithmetic(function, name))
        function->effects = takes(cursor, is_pointer_like) ? EFFECT(MEMORY) : 0;
    else if (has_body(tree) || clang_CXXMethod_isDefaulted(cursor))
        function->tree = tree;
    else if (clang_isInvalidDeclaration(cursor))
        function->effects = EFFECT(UNSEEN);
    else
        function->effects = effects_without_body(graph, function, name);
    if (!function->tree)
        function->own_cost.arithmetic = cost_of_primitive(name);
}

static const char *display_name(CXCursor function)
{
    const CXCursor parent = clang_getCursorSemanticParent(function);
    if (!is_class(parent))
        return name_of(function);
    return is_lambda(parent) ? "a lambda" : format("%s::%s", name_of(parent), name_of(function));
}

static Function *add_function(CallGraph *graph, const char *identity, Function value)
{
    Function *function = NEW(Function);
    *function = value;
    function->is_library = is_in_library(clang_getCursorLocation(value.cursor));
    map_put(&graph->by_identity, identity, function);
    PUSH(graph->functions, function);
    return function;
}

static Function *function_for(CallGraph *graph, CXCursor cursor)
{
    const char *identity = identity_of(cursor);
    Function *function = map_get(&graph->by_identity, identity);
    if (function)
        return function;
    const CXCursor definition = clang_getCursorDefinition(cursor);
    function = add_function(graph, identity,
                            (Function){.cursor = is_null(definition) ? cursor : definition,
                                       .name = display_name(cursor)});
    function->is_named = !is_lambda(clang_getCursorSemanticParent(cursor));
    classify(graph, function);
    return function;
}

void add_call(Walk walk, CXCursor callee, CXSourceLocation where)
{
    PUSH(walk.function->calls, {function_for(walk.graph, callee), where, walk.times});
}

void add_implicit_call(Walk walk, Implicit implicit, CXType type, CXSourceLocation where)
{
    static const char *const names[] = {[IMPLICIT_CONSTRUCT] = "the construction",
                                        [IMPLICIT_COPY] = "a copy",
                                        [IMPLICIT_ASSIGN] = "an assignment",
                                        [IMPLICIT_DESTROY] = "the destruction",
                                        [IMPLICIT_ITERATE] = "a loop"};
    type = innermost_element(type);
    if (type.kind != CXType_Record || (implicit != IMPLICIT_ITERATE && clang_isPODType(type)))
        return;
    const CXCursor declaration = clang_getTypeDeclaration(type);
    const char *identity = format("%s/%d", identity_of(declaration), (int)implicit);
    Function *function = map_get(&walk.graph->by_identity, identity);
    if (!function)
        function = add_function(
            walk.graph, identity,
            (Function){.cursor = declaration,
                       .name = format("%s %s %s", names[implicit],
                                      implicit == IMPLICIT_ITERATE ? "over" : "of",
                                      is_lambda(declaration) ? "a lambda" : name_of(declaration)),
                       .implicit = implicit});
    PUSH(walk.function->calls, {function, where, walk.times});
}

void add_effects(Walk walk, Effects effects, const char *what, CXSourceLocation where)
{
    if (walk.times == 0 || !(effects & ~walk.function->effects))
        return;
    walk.function->effects |= effects;
    Function *leaf = NEW(Function);
    *leaf = (Function){
        .cursor = clang_getNullCursor(), .name = what, .is_stand_in = true, .effects = effects};
    PUSH(walk.function->calls, {leaf, where, walk.times});
}

Function *reach(CallGraph *graph, CXCursor function)
{
    Function *root = function_for(graph, function);
    while (graph->walked < graph->functions.count) {
        const Walk walk = {graph, graph->functions.items[graph->walked++], 1};
        if (walk.function->implicit)
            walk_implicit(walk);
        else if (walk.function->tree)
            walk_function(walk);
    }
    return root;
}
