#include "clang/functions.h"

#include "support/files.h"
#include "clang/built_ins.h"
#include "clang/layout.h"
#include "clang/lower/function.h"
#include "clang/primitives.h"

static const char *file_name_of(CXCursor cursor)
{
    return path_of(file_of_cursor(cursor));
}

bool is_known_arithmetic(CXCursor function)
{
    const char *name = name_of(function);
    const char *file = file_name_of(function);
    const char *scope = scope_of(function);
    if (is_one_of(path_name(file), "cuda_fp16* cuda_bf16* cuda_fp8* amd_hip_fp16* amd_hip_bf* "
                                   "hip_fp16* hip_bfloat16.h __clang_cuda_math.h "
                                   "__clang_hip_math.h"))
        return true;
    if (is_one_of(without(file, BUILT_IN_FOLDER "include/kgen/narrow/"), "half.h bfloat16.h"))
        return true;
    /* AMD's is a plain load, but the same source may be compiled for NVIDIA. */
    if (equal(path_name(file), "hip_ldg.h"))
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

static bool is_part_of_toolkit(const Unit *unit, CXCursor cursor)
{
    const Backend *backend = unit->options->backend;
    const char *folder = toolkit_folder(backend);
    return folder && !equal(folder, "/usr") &&
           starts_with(file_name_of(cursor),
                       format("%s/%s/", folder, backend->toolkit.own_headers));
}

static Effects effects_without_body(const Unit *unit, CXCursor cursor, const char *name)
{
    const bool is_library = is_library_cursor(cursor);
    /* The emulator's own entry points. */
    if (is_embedded_file(file_of_cursor(cursor)) && starts_with(name, "kgen_"))
        return EFFECT(THREAD_ID) | EFFECT(ORDERED) | EFFECT(MEMORY);
    if (is_library && equal(scope_of(cursor), "::std::") && returns_its_argument(name))
        return 0;
    const bool is_intrinsic =
        is_one_of(name, "__builtin_* __nv_* __nvvm_* __ocml_* __ockl_* __llvm_*") ||
        (is_library && starts_with(name, "__"));
    const bool is_standard =
        is_standard_function(name) && is_one_of(scope_of(cursor), ":: ::std::");
    if (cursor.kind != CXCursor_FunctionDecl ||
        !(is_intrinsic || is_standard || is_part_of_toolkit(unit, cursor)))
        return EFFECT(UNSEEN);
    return effects_of_unlisted_primitive(name);
}

/* Decides whether kgen reads the function's body, or knows it by its name. */
static void classify(const Unit *unit, Definition *definition)
{
    Function *function = definition->function;
    const CXCursor cursor = definition->cursor;
    const char *name = name_of(cursor);
    Node *tree = tree_of(cursor);
    const bool is_vendors = function->is_library || (!has_body(tree) && starts_with(name, "__"));
    const bool is_global = equal(scope_of(cursor), "::");
    if (is_vendors && (is_global || is_one_of(name, "__nvvm_* __atomic_fetch_* arrive_and_wait")))
        function->effects = effects_of_primitive(name);
    if (is_vendors && is_guessed(unit, name))
        function->effects |= EFFECT(UNSEEN);
    /* Clang's toolkit headers add device-only overloads of the standard functions. */
    const bool has_host_overload =
        is_vendors && (is_standard_function(name) || is_one_of(name, "min max"));
    function->is_device_only =
        function->effects || is_one_of(name, "__nvvm_* __builtin_amdgcn_*") ||
        (has_device_mark(cursor) && !function->is_marked_host && !has_host_overload);
    function->has_movable_loads = is_one_of(name, "__ldg __nvvm_ldg*");
    function->kind = FUNCTION_PRIMITIVE;
    if (function->effects)
        return;
    const bool is_defaulted = clang_CXXMethod_isDefaulted(cursor);
    if (is_vendors && is_known_arithmetic(cursor)) {
        definition->is_arithmetic = true;
    } else if (has_body(tree) || is_defaulted || tolerated_error(unit, cursor)) {
        definition->tree = tree;
        function->kind = is_defaulted ? FUNCTION_DEFAULTED : FUNCTION_WRITTEN;
        return;
    } else {
        function->effects = clang_isInvalidDeclaration(cursor)
                                ? EFFECT(UNSEEN)
                                : effects_without_body(unit, cursor, name);
    }
    function->arithmetic = cost_of_primitive(name);
}

static bool stays_unmarked(const Unit *unit, CXCursor cursor)
{
    return !has_device_mark(cursor) && !is_kernel_entry(cursor) && !is_in_input(unit, cursor) &&
           !is_in_input(unit, clang_getCursorDefinition(pattern_of(cursor))) &&
           !is_embedded_file(file_of_cursor(cursor));
}

static const char *display_name(CXCursor function)
{
    const CXCursor parent = clang_getCursorSemanticParent(function);
    if (!is_class(parent))
        return name_of(function);
    return is_lambda(parent) ? "a lambda" : format("%s::%s", name_of(parent), name_of(function));
}

/* The number type that std::min, std::max or std::clamp returns a reference to. VOID_TYPE for any
 * other function, and for the forms that take a list or a comparison. */
static Type chosen_type_of(CXCursor function)
{
    const char *name = name_of(function);
    const CXType result = clang_getCanonicalType(clang_getResultType(type_of(function)));
    const CXType number = referred(result);
    const bool chooses =
        is_one_of(name, "min max clamp") && is_one_of(scope_of(function), "::std:: ::std::__1::") &&
        clang_getNumArgTypes(type_of(function)) == (equal(name, "clamp") ? 3 : 2) &&
        is_reference(result) && (is_integer(number) || is_floating(number)) &&
        !clang_isVolatileQualifiedType(number);
    return chooses ? ir_type_of(number) : VOID_TYPE;
}

static Definition *add_definition(FunctionTable *table, CXCursor cursor, Implicit implicit,
                                  const char *name)
{
    Definition *definition = NEW(Definition);
    *definition = (Definition){.function = NEW(Function), .cursor = cursor, .implicit = implicit};
    *definition->function = (Function){.name = name,
                                       .where = location_of(table->unit, cursor),
                                       .is_library = is_library_cursor(cursor)};
    cursor_map_put(&table->by_cursor[implicit], cursor, definition);
    PUSH(table->definitions, definition);
    return definition;
}

Definition *find_function(FunctionTable *table, CXCursor function)
{
    Definition *definition = cursor_map_get(&table->by_cursor[IMPLICIT_NONE], function);
    if (definition)
        return definition;
    const CXCursor defined = clang_getCursorDefinition(function);
    const CXCursor cursor = is_null(defined) ? function : defined;
    definition = add_definition(table, cursor, IMPLICIT_NONE, display_name(function));
    Function *made = definition->function;
    made->is_named = !is_lambda(clang_getCursorSemanticParent(cursor));
    made->is_marked_host = has_child(cursor, CXCursor_CUDAHostAttr);
    made->follows_caller = !made->is_named || clang_CXXMethod_isDefaulted(cursor);
    made->stays_unmarked = stays_unmarked(table->unit, cursor);
    made->is_constexpr = made->stays_unmarked && is_constexpr(cursor);
    const char *plain_name = without(name_of(cursor), C_MATHS_PREFIX);
    made->maths_name = made->is_library && is_double_maths(plain_name) ? plain_name : NULL;
    made->chosen_type = made->is_library ? chosen_type_of(cursor) : VOID_TYPE;
    classify(table->unit, definition);
    return definition;
}

Definition *find_implicit_function(FunctionTable *table, Implicit implicit, CXCursor class_cursor)
{
    static const char *const names[] = {[IMPLICIT_CONSTRUCT] = "the construction of",
                                        [IMPLICIT_COPY] = "a copy of",
                                        [IMPLICIT_ASSIGN] = "an assignment of",
                                        [IMPLICIT_DESTROY] = "the destruction of",
                                        [IMPLICIT_ITERATE] = "a loop over"};
    Definition *definition = cursor_map_get(&table->by_cursor[implicit], class_cursor);
    if (definition)
        return definition;
    const char *subject = is_lambda(class_cursor) ? "a lambda" : name_of(class_cursor);
    definition =
        add_definition(table, class_cursor, implicit, format("%s %s", names[implicit], subject));
    definition->function->follows_caller = true;
    definition->function->kind = implicit == IMPLICIT_COPY || implicit == IMPLICIT_ASSIGN
                                     ? FUNCTION_IMPLICIT_COPY
                                     : FUNCTION_IMPLICIT;
    return definition;
}

Definition *lower_reachable(FunctionTable *table, CXCursor function)
{
    Definition *root = find_function(table, function);
    root->is_live = true;
    while (table->lowered < table->definitions.count)
        lower_function(table, table->definitions.items[table->lowered++]);
    return root;
}
