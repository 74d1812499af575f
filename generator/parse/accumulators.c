/* A reduction's pointer leads to one private accumulator, so any other element is an overrun. */
#include "parse/reading.h"

enum { DEEPEST_CALLS = 6 };

static bool is_zero(const Node *node)
{
    long long value = 1;
    return evaluate_integer(node->cursor, &value) && value == 0;
}

static const Node *overrun_in(CXCursor function, unsigned position, int depth);

/* `use` is the pointer, with its parentheses and conversions. */
static const Node *overrun_by(const Node *use, int depth)
{
    const Node *around = use->parent;
    if (around->kind == CXCursor_CallExpr) {
        const CXCursor callee = clang_getCursorReferenced(around->cursor);
        const int count = clang_Cursor_getNumArguments(around->cursor);
        /* A member operator's arguments begin with its object. */
        const int skipped = count - clang_Cursor_getNumArguments(callee);
        for (int n = skipped; skipped >= 0 && is_function(callee) && n < count; n++)
            if (clang_Cursor_getArgument(around->cursor, (unsigned)n).data[1] ==
                use->cursor.data[1])
                return overrun_in(callee, (unsigned)(n - skipped), depth + 1);
        return NULL;
    }
    const bool is_pointer = is_pointer_like(type_of(around->cursor));
    if (around->kind == CXCursor_UnaryOperator) /* ++ and -- keep the type */
        return clang_equalTypes(type_of(around->cursor), type_of(use->cursor)) ? around : NULL;
    const bool moves = around->kind == CXCursor_ArraySubscriptExpr ||
                       (is_pointer && (around->kind == CXCursor_BinaryOperator ||
                                       around->kind == CXCursor_CompoundAssignOperator));
    if (!moves || around->children.count != 2)
        return NULL;
    const Node *distance = around->children.items[around->children.items[0] == use];
    return !is_pointer_like(type_of(distance->cursor)) && !is_zero(distance) ? around : NULL;
}

static const Node *find_overrun(const Node *node, CXCursor pointer, int depth)
{
    const Node *taken = NULL;
    if (is_settled_if(node, &taken))
        return taken ? find_overrun(taken, pointer, depth) : NULL;
    if (node->kind == CXCursor_DeclRefExpr &&
        clang_equalCursors(clang_getCursorReferenced(node->cursor), pointer)) {
        while (node->parent->kind == CXCursor_ParenExpr || is_implicit(node->parent))
            node = node->parent;
        return overrun_by(node, depth);
    }
    const Node *found = NULL;
    for (size_t n = 0; n < node->children.count && !found; n++)
        found = find_overrun(node->children.items[n], pointer, depth);
    return found;
}

static const Node *overrun_in(CXCursor function, unsigned position, int depth)
{
    const CXCursor definition = clang_getCursorDefinition(function);
    const CXCursor pointer = clang_Cursor_getArgument(definition, position);
    if (depth > DEEPEST_CALLS || is_null(definition) || !is_pointer_like(type_of(pointer)) ||
        (depth && is_in_library(clang_getCursorLocation(definition))))
        return NULL;
    return find_overrun(tree_of(definition), pointer, depth);
}

bool check_accumulator(const Reading *reading, const Parameter *total, CXType declared)
{
    const unsigned position =
        (unsigned)(total - reading->kernel.parameters.items) - !is_null(reading->object);
    const Node *overrun = overrun_in(reading->function, position, 0);
    if (!overrun && clang_getArraySize(declared) <= 1)
        return true;
    error_at(overrun ? location_of(reading->reader->unit, overrun->cursor) : total->where,
             "the reduction's '%s' is one value, not an array", total->name);
    note_at(reading->kernel.clause_at[CLAUSE_REDUCE],
            "give each value a parameter of its own, or put them in a struct and write "
            "reduce(combine, init: %s)",
            total->name);
    return false;
}
