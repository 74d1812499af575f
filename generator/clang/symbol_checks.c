#include "clang/symbol_checks.h"

#include "clang/includes.h"
#include "clang/lower/globals.h"
#include "clang/lower/symbol_uses.h"
#include "clang/operators.h"

typedef struct {
    const FunctionTable *table;
    CursorMap seen;
    Cursors functions; /* that are still to be read */
} Walk;

static enum CXChildVisitResult refuse_plain_symbols(CXCursor cursor, CXCursor parent,
                                                    CXClientData data)
{
    (void)parent;
    Walk *walk = data;
    const CXCursor named = clang_getCursorReferenced(cursor);
    if (!clang_isExpression(cursor.kind) || is_null(named) || cursor_map_get(&walk->seen, named))
        return CXChildVisit_Recurse;
    cursor_map_put(&walk->seen, named, walk);
    if (is_function(named) && !is_library_cursor(named))
        PUSH(walk->functions, clang_getCursorDefinition(named));
    if (is_plain_symbol(walk->table, named)) {
        error_at(location_of(walk->table->unit, cursor),
                 "device code that may be launched by hand or by a library uses '%s', but only "
                 "kgen's launchers copy this variable to the device",
                 name_of(named));
        note_at(location_of(walk->table->unit, named), "declare it __device__ or __constant__");
    }
    return CXChildVisit_Recurse;
}

static bool is_lowered(const FunctionTable *table, CXCursor function)
{
    return cursor_map_get(&table->by_cursor[IMPLICIT_NONE], function) != NULL;
}

static bool has_device_word(Strings tokens)
{
    return strings_contain(tokens, "__device__") || strings_contain(tokens, "KGEN_FUNCTION");
}

static void add_device_lambdas(Walk *walk, const Node *node)
{
    const Unit *unit = walk->table->unit;
    if (node->kind == CXCursor_LambdaExpr &&
        has_device_word(with_macros(unit, tokens_of(unit, node->cursor))))
        PUSH(walk->functions, node->cursor);
    else
        EACH(child, node->children)
            add_device_lambdas(walk, *child);
}

/* A __global__ function that has no launcher, or that a header declares, is for other files. */
static void check_launches_by_hand(const FunctionTable *table)
{
    const Strings texts = users_texts(table->unit);
    const bool launches = any_contains(texts, "<<<") || any_contains(texts, "LaunchKernel") ||
                          any_contains(texts, "LaunchCooperativeKernel");
    const bool has_library = any_contains(texts, "thrust/") || any_contains(texts, "cub::Device") ||
                             any_contains(texts, "rocprim/");
    Walk walk = {.table = table};
    EACH(function, table->unit->parsed.functions) {
        const bool is_unreached = !is_lowered(table, *function);
        if (is_kernel_entry(*function)) {
            if (launches || !is_in_input(table->unit, *function) ||
                (is_unreached && function->kind == CXCursor_FunctionDecl))
                PUSH(walk.functions, clang_getCursorDefinition(*function));
        } else if (has_library && is_unreached) {
            if (has_device_mark(*function) && equal(name_of(*function), "operator()"))
                PUSH(walk.functions, *function);
            else
                add_device_lambdas(&walk, tree_of(*function));
        }
    }
    for (size_t n = 0; n < walk.functions.count; n++)
        clang_visitChildren(walk.functions.items[n], refuse_plain_symbols, &walk);
}

/* The outermost part of the variable that the expression names, as `grid.size[1]` is. */
static const Node *whole_access(const Node *node)
{
    while (node->parent && node == node->parent->children.items[0]) {
        const enum CXCursorKind kind = node->parent->kind;
        const bool is_decay = is_implicit(node->parent) && is_array(type_of(node->cursor));
        if (!is_decay && kind != CXCursor_ParenExpr && kind != CXCursor_MemberRefExpr &&
            kind != CXCursor_ArraySubscriptExpr)
            break;
        node = node->parent;
    }
    return node;
}

static bool is_assigned(const Unit *unit, const Node *access)
{
    const Node *user = access->parent;
    if (access != user->children.items[0])
        return false;
    const char *spelling = user->kind == CXCursor_BinaryOperator  ? binary_operator_of(unit, user)
                           : user->kind == CXCursor_UnaryOperator ? unary_operator_of(unit, user)
                           : user->kind == CXCursor_CallExpr      ? name_of(user->cursor)
                                                                  : NULL;
    return user->kind == CXCursor_CompoundAssignOperator ||
           (spelling && is_one_of(spelling, "= ++ -- operator="));
}

/* The prelude turns __managed__ into __device__, so only the text can tell. */
static bool may_be_managed(const Unit *unit, CXCursor variable)
{
    const Span span = span_of(unit, variable);
    const Source *source = &unit->source;
    const Strings tokens =
        texts_between(source, token_from(source, span.start), token_from(source, span.end));
    return !is_in_input(unit, variable) ||
           strings_contain(with_macros(unit, tokens), "__managed__");
}

/* A file that uploads the variable may be uploading what it has assigned. */
static void refuse_assignments(const FunctionTable *table, const Node *node)
{
    const Unit *unit = table->unit;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    const char *symbol =
        node->kind == CXCursor_DeclRefExpr ? cursor_map_get(&table->symbols, named) : NULL;
    if (symbol && is_marked_for_device(named) && is_assigned(unit, whole_access(node)) &&
        !may_be_managed(unit, named) &&
        !any_contains(users_texts(unit), format("%s_upload", symbol)) &&
        !any_contains(users_texts(unit), "MemcpyToSymbol")) {
        error_at(location_of(unit, node->cursor),
                 "host code assigns '%s', which lives on the device; a GPU would not see that",
                 name_of(named));
        note_at(location_of(unit, named),
                "call %s_upload, or remove its __device__ or __constant__", symbol);
    }
    if (node->kind != CXCursor_LambdaExpr)
        EACH(child, node->children)
            refuse_assignments(table, *child);
}

static void check_assignments(const FunctionTable *table)
{
    EACH(function, table->unit->parsed.functions)
        if (function->kind == CXCursor_FunctionDecl && !has_device_mark(*function) &&
            !is_kernel_entry(*function) && !is_lowered(table, *function))
            refuse_assignments(table, tree_of(*function));
}

void check_symbol_uses(const ModuleReader *reader)
{
    bool has_plain = false;
    bool has_marked = false;
    EACH(symbol, reader->module->symbols)
        *(symbol->is_plain ? &has_plain : &has_marked) = true;
    if (has_plain)
        check_launches_by_hand(reader->functions);
    if (has_marked && !has_pending_probes(reader->unit))
        check_assignments(reader->functions);
}
