#include "clang/lower/globals.h"

#include "clang/lower/constants.h"
#include "clang/primitives.h"

enum { LONGEST_TABLE = 256 };

bool has_static_storage(CXCursor variable)
{
    return variable.kind == CXCursor_VarDecl &&
           (clang_Cursor_hasVarDeclGlobalStorage(variable) == 1 || is_shared(variable));
}

static bool is_thread_id(CXCursor variable)
{
    return is_thread_variable(name_of(variable)) &&
           is_in_library(clang_getCursorLocation(variable));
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

/* Such as the offsets of a stencil's neighbours. The host may overwrite __constant__ memory. */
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

static const Variable *find_global(FunctionTable *table, CXCursor variable)
{
    Variable *global = cursor_map_get(&table->globals, variable);
    if (global)
        return global;
    global = NEW(Variable);
    *global = (Variable){.name = name_of(variable),
                         .storage = storage_of(variable),
                         .type = ir_type_of(type_of(variable))};
    global->is_extern = clang_Cursor_getStorageClass(variable) == CX_SC_Extern;
    find_table(global, variable);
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
    const bool is_on_device =
        is_thread_id(variable) || global->storage == STORAGE_SHARED ||
        equal(global->name, "warpSize") || cursor_map_get(&lowering->table->symbols, variable) ||
        has_device_mark(variable) || has_child(variable, CXCursor_CUDAConstantAttr);
    Function *function = lowering->definition->function;
    function->is_device_only |= is_on_device && !function->is_marked_host;
    if (!is_on_device && clang_isExpression(node->kind))
        use_host_variable(lowering, variable, node);
    return global;
}
