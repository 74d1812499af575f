#include "clang/sides.h"

#include "support/files.h"

static void add_callees(Functions *callees, const Ir *node)
{
    if (node->function)
        PUSH(*callees, node->function);
    EACH(operand, node->operands)
        add_callees(callees, *operand);
}

/* Includes the calls in dead code, which must compile too. A primitive's body is only a model. */
static Functions callees_of(const Function *function)
{
    Functions callees = {0};
    if (function->kind == FUNCTION_PRIMITIVE || !function->body)
        return callees;
    EACH(parameter, function->parameters)
        if ((*parameter)->default_argument)
            add_callees(&callees, (*parameter)->default_argument);
    add_callees(&callees, function->body);
    return callees;
}

static void spread_device_only(const FunctionTable *table)
{
    LIST(Functions) callees = {0};
    EACH(definition, table->definitions)
        PUSH(callees, callees_of((*definition)->function));
    for (bool changed = true; changed;) {
        changed = false;
        /* Callees come after their callers, so one pass backwards is nearly always enough. */
        for (size_t n = callees.count; n--;) {
            Function *function = table->definitions.items[n]->function;
            if (function->is_device_only || function->is_marked_host)
                continue;
            EACH(callee, callees.items[n])
                function->is_device_only |= (*callee)->is_device_only;
            changed |= function->is_device_only;
        }
    }
}

static bool needs_host(const FunctionTable *table, const Node *node)
{
    if (node->kind == CXCursor_CXXThrowExpr || node->kind == CXCursor_CXXTryStmt)
        return true;
    const Variable *global =
        node->kind == CXCursor_DeclRefExpr
            ? cursor_map_get(&table->globals, clang_getCursorReferenced(node->cursor))
            : NULL;
    if (global && (global->home == HOME_HOST || global->home == HOME_THREAD))
        return true;
    if (node->kind != CXCursor_UnaryExpr)
        EACH(child, node->children)
            if (needs_host(table, *child))
                return true;
    return false;
}

/* A name that starts with two underscores is the compiler's own, or only reports a failure. A
 * device has more of <math.h> than kgen knows. */
static bool is_host_only_itself(const FunctionTable *table, const Definition *definition)
{
    const Function *function = definition->function;
    if (definition->tree)
        return !function->is_library && needs_host(table, definition->tree);
    const char *file = path_name(path_of(file_of_cursor(definition->cursor)));
    return (function->effects & EFFECT(UNSEEN)) && !starts_with(file, "mathcalls") &&
           !is_one_of(function->name, "__* terminate operator*");
}

static void spread_host_only(const FunctionTable *table)
{
    EACH(definition, table->definitions)
        (*definition)->is_host_only =
            (*definition)->function->stays_unmarked && is_host_only_itself(table, *definition);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t n = table->definitions.count; n--;) {
            Definition *caller = table->definitions.items[n];
            if (caller->is_host_only || !(caller->function->stays_unmarked || caller->implicit))
                continue;
            EACH(callee, caller->mentions)
                caller->is_host_only |= (*callee)->is_host_only;
            changed |= caller->is_host_only;
        }
    }
}

static void spread_live(const FunctionTable *table)
{
    LIST(const Definition *) live = {0};
    EACH(definition, table->definitions)
        if ((*definition)->is_live)
            PUSH(live, *definition);
    for (size_t n = 0; n < live.count; n++) {
        const Definition *caller = live.items[n];
        EACH(callee, caller->mentions) {
            if (!(*callee)->is_live)
                PUSH(live, *callee);
            (*callee)->is_live = true;
        }
    }
}

typedef LIST(Definition *) Definitions;

static void add_compiled(Definitions *compiled, Definition *definition)
{
    if (!definition->is_compiled)
        PUSH(*compiled, definition);
    definition->is_compiled = true;
}

/* Compilers check the calls in dead code too, but not those of a constexpr function that they only
 * evaluate. */
static void spread_compiled(const FunctionTable *table)
{
    Definitions compiled = {0};
    EACH(definition, table->definitions)
        if ((*definition)->is_live)
            add_compiled(&compiled, *definition);
    for (size_t n = 0; n < compiled.count; n++) {
        const Definition *caller = compiled.items[n];
        if (caller->is_host_only || (caller->function->is_constexpr && !caller->is_live))
            continue;
        EACH(callee, caller->mentions)
            add_compiled(&compiled, *callee);
        EACH(callee, caller->dead_mentions)
            add_compiled(&compiled, *callee);
    }
}

void find_function_sides(const FunctionTable *table)
{
    spread_device_only(table);
    spread_host_only(table);
    spread_live(table);
    spread_compiled(table);
}

/* A constexpr function is on both sides already. One that only the host can run is left alone,
 * because its calls may be in code that the compiler drops. */
bool needs_mark(const Definition *definition)
{
    const Function *function = definition->function;
    return function->stays_unmarked && definition->is_compiled && definition->tree &&
           !function->follows_caller && !function->is_constexpr && !function->is_marked_host &&
           !definition->is_host_only;
}
