#include "clang/lower/indirect_calls.h"

#include "clang/lower/openmp.h"
#include "clang/lower/symbol_uses.h"
#include "clang/primitives.h"

typedef struct Callers {
    CXCursor function;
    LIST(struct Callers *) callers;
    bool has_barrier, needs_edits, is_address_taken;
} Callers;

typedef struct CallGraph {
    CursorMap by_function;
    LIST(Callers *) all;
    LIST(Callers *) with_barrier;
    LIST(Callers *) candidates; /* those, and the others that a possible call must lower */
} CallGraph;

static Callers *callers_of(CallGraph *graph, CXCursor function)
{
    Callers *entry = cursor_map_get(&graph->by_function, function);
    if (!entry) {
        cursor_map_put(&graph->by_function, function, entry = NEW(Callers));
        entry->function = function;
        PUSH(graph->all, entry);
    }
    return entry;
}

static bool is_called(const Node *name)
{
    const Node *around = name->parent;
    while (around && (is_implicit(around) || around->kind == CXCursor_ParenExpr))
        around = around->parent;
    return around && around->kind == CXCursor_CallExpr &&
           is_same_entity(clang_getCursorReferenced(around->cursor),
                          clang_getCursorReferenced(name->cursor));
}

static void add_references(CallGraph *graph, Callers *user, const Node *node)
{
    const bool is_name = node->kind == CXCursor_DeclRefExpr;
    const CXCursor named = is_name || node->kind == CXCursor_CallExpr
                               ? clang_getCursorReferenced(node->cursor)
                               : clang_getNullCursor();
    if (is_function(named)) {
        Callers *callee = callers_of(graph, named);
        callee->is_address_taken |= is_name && !is_called(node);
        if (user && !is_name)
            PUSH(callee->callers, user);
    }
    EACH(child, node->children)
        add_references(graph, user, *child);
}

static void mark_barrier(CallGraph *graph, Callers *entry)
{
    if (!entry->has_barrier)
        PUSH(graph->with_barrier, entry);
    entry->has_barrier = true;
}

static void find_candidates(CallGraph *graph, const FunctionTable *table)
{
    const bool is_gpu = table->unit->options->backend->is_gpu;
    LIST(Callers *) edited = {0};
    EACH(entry, graph->all) {
        const CXCursor defined = clang_getCursorDefinition((*entry)->function);
        if (!is_null(defined) && (has_directive(table, defined, "atomic critical") ||
                                  (is_gpu && names_plain_symbol(table, defined))))
            PUSH(edited, *entry);
    }
    for (size_t n = 0; n < edited.count; n++) {
        Callers *entry = edited.items[n];
        if (entry->needs_edits ||
            has_directive(table, clang_getCursorDefinition(entry->function), "parallel"))
            continue;
        entry->needs_edits = true;
        EACH(caller, entry->callers)
            PUSH(edited, *caller);
    }
    EACH(entry, graph->all)
        if ((*entry)->has_barrier ||
            ((*entry)->needs_edits && (!is_gpu || has_device_mark((*entry)->function))))
            PUSH(graph->candidates, *entry);
}

/* The call graph of all the user's functions, host code included, and of what they call. */
static const CallGraph *call_graph_of(const FunctionTable *table)
{
    Unit *unit = table->unit;
    if (unit->parsed.call_graph)
        return unit->parsed.call_graph;
    CallGraph *graph = unit->parsed.call_graph = NEW(CallGraph);
    EACH(function, unit->parsed.functions)
        callers_of(graph, *function);
    EACH(variable, unit->parsed.variables)
        add_references(graph, NULL, tree_of(*variable));
    for (size_t n = 0; n < graph->all.count; n++) {
        Callers *entry = graph->all.items[n];
        const CXCursor defined = clang_getCursorDefinition(entry->function);
        const bool is_library = is_library_cursor(entry->function);
        if (is_library && effects_of_primitive(name_of(entry->function)) & EFFECT(BARRIER))
            mark_barrier(graph, entry);
        else if (!is_null(defined) && (!is_library || equal(name_of(defined), "sync")))
            add_references(graph, entry, tree_of(defined));
    }
    for (size_t n = 0; n < graph->with_barrier.count; n++)
        EACH(caller, graph->with_barrier.items[n]->callers)
            mark_barrier(graph, *caller);
    find_candidates(graph, table);
    return graph;
}

void add_pointer_targets(Lowering *lowering, const Node *call)
{
    if (!call->children.count)
        return;
    CXType type = type_of(call->children.items[0]->cursor);
    type = type.kind == CXType_Pointer ? pointee_of(type) : type;
    const CallGraph *graph = call_graph_of(lowering->table);
    EACH(entry, graph->candidates)
        if ((*entry)->is_address_taken && clang_equalTypes(type_of((*entry)->function), type))
            add_call(lowering, (*entry)->function, call->cursor);
}

static bool overrides(CXCursor function, CXCursor method)
{
    CXCursor *overridden = NULL;
    unsigned count = 0;
    bool found = false;
    clang_getOverriddenCursors(function, &overridden, &count);
    for (unsigned n = 0; n < count && !found; n++)
        found = is_same_entity(overridden[n], method) || overrides(overridden[n], method);
    clang_disposeOverriddenCursors(overridden);
    return found;
}

void add_overrides(Lowering *lowering, CXCursor method, CXCursor at)
{
    const CallGraph *graph = call_graph_of(lowering->table);
    EACH(entry, graph->candidates)
        if (overrides((*entry)->function, method))
            add_call(lowering, (*entry)->function, at);
}

void add_cleanup_function(Lowering *lowering, const Node *variable)
{
    const Unit *unit = lowering->table->unit;
    const Strings words = with_macros(unit, tokens_of(unit, variable->parent->cursor));
    const CallGraph *graph = call_graph_of(lowering->table);
    EACH(entry, graph->candidates)
        if (strings_contain(words, name_of((*entry)->function)))
            add_call(lowering, (*entry)->function, variable->cursor);
}
