#include "clang/in_place/outer_arrays.h"

#include "clang/in_place/uses.h"
#include "clang/in_place/variable_summaries.h"

typedef struct {
    const HostFunction *function;
    CursorMap varying; /* the variables whose values depend on the counters */
    bool has_grown;
} Spread;

static bool depends_on_counters(const Spread *spread, const Node *node)
{
    const CXCursor named = variable_named(node);
    if (!is_null(named) && cursor_map_get(&spread->varying, named))
        return true;
    EACH(child, node->children)
        if (depends_on_counters(spread, *child))
            return true;
    return false;
}

static void add_varying(Spread *spread, CXCursor variable)
{
    spread->has_grown |= !cursor_map_get(&spread->varying, variable);
    cursor_map_put(&spread->varying, variable, spread);
}

static void spread_within(Spread *spread, const Node *node, CXCursor array)
{
    const CXCursor named = variable_named(node);
    if (node->kind == CXCursor_VarDecl && depends_on_counters(spread, node))
        add_varying(spread, node->cursor);
    if (!is_null(named) && !is_same_entity(named, array)) {
        const Use use = use_of(spread->function->files->unit, node, spread->function->is_c);
        if (use.may_write && (use.escapes || depends_on_counters(spread, use.access->parent)))
            add_varying(spread, named);
    }
    EACH(child, node->children)
        spread_within(spread, *child, array);
}

typedef struct {
    const Node *first_store;
    bool may_write, has_varying_store;
} Stores;

static Stores stores_in(const HostFunction *function, const Nest *nest, CXCursor array)
{
    Spread spread = {.function = function};
    EACH(level, nest->levels)
        add_varying(&spread, level->counted.counter);
    while (spread.has_grown) {
        spread.has_grown = false;
        spread_within(&spread, nest->body, array);
    }
    Stores stores = {0};
    Nodes mentions = {0};
    list_mentions(nest->body, &mentions);
    EACH(mention, mentions) {
        if (!is_same_entity(variable_named(*mention), array))
            continue;
        const Use use = use_of(function->files->unit, *mention, function->is_c);
        stores.may_write |= use.may_write;
        stores.has_varying_store |= use.may_write && depends_on_counters(&spread, use.access);
        if (use.writes && !stores.first_store)
            stores.first_store = *mention;
    }
    return stores;
}

static bool is_only_scratch(const HostFunction *function, CXCursor array)
{
    if (!is_automatic(array) || clang_Type_getSizeOf(type_of(array)) <= 0 ||
        type_of(array).kind != CXType_ConstantArray || !clang_isPODType(type_of(array)))
        return false;
    const Nodes *mentions = &summary_of(function, array)->mentions;
    EACH(mention, *mentions)
        if (!nest_around(function, *mention))
            return false;
    const bool has_value = !is_null(clang_Cursor_getVarDeclInitializer(array));
    const Nest *first = nest_around(function, mentions->items[0]);
    const Nest *last = nest_around(function, mentions->items[mentions->count - 1]);
    const Nest *judged = NULL;
    EACH(mention, *mentions) {
        const Nest *nest = nest_around(function, *mention);
        if (nest == judged)
            continue;
        judged = nest;
        const Stores stores = stores_in(function, nest, array);
        if (!stores.may_write || (has_value && !stores.first_store) ||
            (stores.has_varying_store && first != last))
            return false;
    }
    return true;
}

bool is_scratch_array(const HostFunction *function, CXCursor array)
{
    VariableSummary *summary = summary_of(function, array);
    if (summary->scratch == SCRATCH_UNKNOWN)
        summary->scratch = is_only_scratch(function, array) ? SCRATCH : NOT_SCRATCH;
    return summary->scratch == SCRATCH;
}

const Node *store_to_same_elements(const HostFunction *function, const Nest *nest, CXCursor array)
{
    const Stores stores = stores_in(function, nest, array);
    return stores.has_varying_store ? NULL : stores.first_store;
}
