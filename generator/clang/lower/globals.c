#include "clang/lower/globals.h"

#include "clang/lower/constants.h"
#include "clang/lower/symbol_uses.h"
#include "clang/primitives.h"

enum { LONGEST_TABLE = 256 };

bool has_static_storage(CXCursor variable)
{
    return variable.kind == CXCursor_VarDecl &&
           (clang_Cursor_hasVarDeclGlobalStorage(variable) == 1 || is_shared(variable));
}

static bool is_thread_id(CXCursor variable)
{
    return is_thread_variable(name_of(variable)) && is_library_cursor(variable);
}

static Storage storage_of(CXCursor variable)
{
    const CXType type = type_of(variable);
    if (is_shared(variable))
        return STORAGE_SHARED;
    return (clang_isConstQualifiedType(type) && !has_mutable_field(type)) ||
                   has_child(variable, CXCursor_CUDAConstantAttr) || is_thread_id(variable)
               ? STORAGE_CONSTANT
               : STORAGE_GLOBAL;
}

/* False unless the braces spell out every element as an integer. */
static bool read_table(Variable *table, const Node *node, CXType type)
{
    long long value = 0;
    if (!is_array(type)) {
        const bool is_known = evaluate_integer(node->cursor, &value);
        PUSH(table->table.values, value);
        return is_known && fits_type(value, table->table.type);
    }
    if (node->kind != CXCursor_InitListExpr ||
        (long long)node->children.count != clang_getArraySize(type))
        return false;
    EACH(item, node->children)
        if (!read_table(table, *item, pointee_of(type)))
            return false;
    return true;
}

/* Reads the values of a constant table, such as the offsets of a stencil's neighbours. Not from
 * __constant__ memory, which the host may overwrite. */
static void find_table(Variable *global, CXCursor variable)
{
    const CXCursor definition = clang_getCursorDefinition(variable);
    const CXType type = type_of(definition);
    const Type element = ir_type_of(innermost_element(type));
    if (!is_array(type) || !clang_isConstQualifiedType(type) || !is_integer_type(element) ||
        has_child(variable, CXCursor_CUDAConstantAttr) ||
        global->type.size > LONGEST_TABLE * element.size)
        return;
    global->table.type = element;
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(definition);
    if (is_null(initialiser) || !read_table(global, tree_of(initialiser), type))
        global->table.values.count = 0;
}

static void find_real(Variable *global, CXCursor variable)
{
    if (global->type.kind != TYPE_FLOAT || !clang_isConstQualifiedType(type_of(variable)))
        return;
    global->real = evaluate_floating(variable);
    global->is_real_known = !__builtin_isnan(global->real);
}

bool is_marked_for_device(CXCursor variable)
{
    return has_device_mark(variable) || has_child(variable, CXCursor_CUDAConstantAttr);
}

static bool is_local(CXCursor variable)
{
    return clang_getCursorLinkage(variable) == CXLinkage_NoLinkage;
}

bool is_private_to_thread(const FunctionTable *table, CXCursor variable)
{
    return clang_getCursorTLSKind(variable) != CXTLS_None ||
           (!is_local(variable) && map_get(&table->directives.threadprivate, name_of(variable)));
}

static bool is_empty_object(CXType type)
{
    return type.kind == CXType_Record && clang_Type_getSizeOf(type) > 0 && !fields_of(type).count &&
           !has_bases(type);
}

/* Whether the expression needs a host variable, as `&dt` and `2 * dt` do, but not `sizeof dt`. */
static bool needs_host_variable(const Node *node)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    if (node->kind == CXCursor_DeclRefExpr && has_static_storage(named))
        return !clang_isConstQualifiedType(referred(type_of(named))) &&
               !is_marked_for_device(named) && !is_empty_object(type_of(named));
    if (node->kind != CXCursor_UnaryExpr && node->kind != CXCursor_LambdaExpr)
        EACH(child, node->children)
            if (needs_host_variable(*child))
                return true;
    return false;
}

static Home home_of(const FunctionTable *table, CXCursor variable, const Variable *global)
{
    if (global->storage == STORAGE_SHARED || is_library_cursor(variable))
        return HOME_DEVICE;
    if (is_private_to_thread(table, variable))
        return HOME_THREAD;
    const CXCursor defined = clang_getCursorDefinition(variable);
    const bool is_elsewhere =
        is_null(defined) && clang_Cursor_getStorageClass(variable) == CX_SC_Extern;
    const CXType type = type_of(variable);
    const bool is_constant = clang_isConstQualifiedType(type) || is_reference(type);
    if (is_local(variable))
        return is_constant ? HOME_DEVICE : HOME_FUNCTION;
    if (is_marked_for_device(variable))
        return is_elsewhere ? HOME_OTHER_FILE : HOME_DEVICE;
    if (global->symbol)
        return HOME_SYMBOL;
    if (is_empty_object(type))
        return HOME_DEVICE;
    if (!is_constant || is_elsewhere)
        return HOME_HOST;
    const CXCursor value =
        clang_Cursor_getVarDeclInitializer(is_null(defined) ? variable : defined);
    long long folded = 0;
    return !is_null(value) && !evaluate_integer(value, &folded) &&
                   needs_host_variable(tree_of(value))
               ? HOME_HOST
               : HOME_DEVICE;
}

static const Variable *find_global(FunctionTable *table, CXCursor variable)
{
    Variable *global = cursor_map_get(&table->globals, variable);
    if (global)
        return global;
    global = NEW(Variable);
    *global = (Variable){.name = name_of(variable),
                         .storage = storage_of(variable),
                         .type = ir_type_of(type_of(variable)),
                         .where = location_of(table->unit, variable),
                         .symbol = cursor_map_get(&table->symbols, variable)};
    global->is_extern = clang_Cursor_getStorageClass(variable) == CX_SC_Extern;
    global->home = home_of(table, variable, global);
    find_table(global, variable);
    find_real(global, variable);
    cursor_map_put(&table->globals, variable, global);
    PUSH(table->variables, variable);
    return global;
}

const Variable *use_global(Lowering *lowering, CXCursor variable, const Node *node)
{
    const Variable *global = find_global(lowering->table, variable);
    if (is_thread_id(variable))
        add_effects(lowering, EFFECT(THREAD_ID), global->name, node->cursor);
    if (global->storage == STORAGE_SHARED)
        add_effects(lowering, EFFECT(SHARED), format("__shared__ %s", global->name), node->cursor);
    const bool is_on_device = is_thread_id(variable) || global->storage == STORAGE_SHARED ||
                              equal(global->name, "warpSize") || is_marked_for_device(variable);
    Function *function = lowering->definition->function;
    function->is_device_only |= is_on_device && !function->is_marked_host;
    if (is_on_device || !clang_isExpression(node->kind))
        return global;
    if (global->home == HOME_SYMBOL)
        redirect_to_copy(lowering, variable, global->symbol, node);
    else if (global->home == HOME_DEVICE)
        use_host_variable(lowering, variable, node);
    return global;
}
