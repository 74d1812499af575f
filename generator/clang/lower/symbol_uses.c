#include "clang/lower/symbol_uses.h"

#include "clang/header_copies.h"
#include "clang/lower/globals.h"

/* Puts KGEN_GLOBAL around the name, also in a macro's argument. These insertions are the innermost
 * at their offsets. */
static bool surround_name(Unit *unit, const char *spelling, const char *symbol, const Node *name)
{
    const TokenPlace first = editable_token(unit, cursor_start(name->cursor));
    const TokenPlace last = editable_token(unit, clang_getCursorLocation(name->cursor));
    const Source *source = first.source;
    if (!source || last.source != source || first.index > last.index ||
        !equal(token_text(source, last.index), spelling) ||
        (first.index < last.index && !equal(token_text(source, last.index - 1), "::")))
        return false;
    const size_t end = source->tokens.items[last.index].end;
    add_edit(unit, source,
             (Edit){EDIT_INSERT, source->tokens.items[first.index].start,
                    .text = format(" KGEN_GLOBAL(%s_kgen_find, ", symbol), .encloses = end,
                    .name = "~"});
    add_edit(unit, source, (Edit){EDIT_INSERT, end, .text = ")", .name = " "});
    return true;
}

static bool declares(const Node *scope, const char *spelling)
{
    EACH(child, scope->children)
        if ((clang_isDeclaration((*child)->kind) && equal(name_of((*child)->cursor), spelling)) ||
            ((*child)->kind == CXCursor_DeclStmt && declares(*child, spelling)))
            return true;
    return false;
}

static bool hide_variable(Lowering *lowering, CXCursor variable, const char *symbol,
                          const Node *name)
{
    Unit *unit = lowering->table->unit;
    const char *spelling = name_of(variable);
    const Node *tree = lowering->definition->tree;
    const Node *body = name;
    while (body && body->parent != tree)
        body = body->parent;
    const CXSourceLocation start = cursor_start(name->cursor);
    if (!body || body->kind != CXCursor_CompoundStmt ||
        !clang_equalLocations(start, clang_getCursorLocation(name->cursor)) ||
        declares(tree, spelling) || declares(body, spelling))
        return false;
    /* It would give the type of the reference. */
    if (strings_contain(with_macros(unit, tokens_of(unit, body->cursor)), "decltype"))
        return false;
    const TokenPlace brace = editable_token(unit, clang_getCursorLocation(body->cursor));
    if (!brace.source || !equal(token_text(brace.source, brace.index), "{"))
        return false;
    add_edit(unit, brace.source,
             (Edit){EDIT_INSERT, brace.source->tokens.items[brace.index].end,
                    .text = format(" KGEN_HIDE_GLOBAL(%s, %s_kgen_find, %s%s)", spelling, symbol,
                                   scope_of(variable), spelling),
                    .name = format(" %s", spelling)});
    return true;
}

void redirect_to_copy(Lowering *lowering, CXCursor variable, const char *symbol, const Node *name)
{
    Unit *unit = lowering->table->unit;
    const CXSourceLocation location = clang_getCursorLocation(name->cursor);
    lowering->definition->is_rewritten = true;
    if (probe_at(unit, location) || surround_name(unit, name_of(variable), symbol, name) ||
        hide_variable(lowering, variable, symbol, name))
        return;
    const Location where = location_of(unit, name->cursor);
    error_at(
        where,
        "kgen cannot redirect this use of '%s' to its copy on the device, because it is in a %s",
        name_of(variable),
        editable_source(unit, file_of(location)) ? "macro or a member access"
                                                 : "header that kgen cannot edit");
    note_at(where, "pass the value as an argument, or write the name out in the kernel's own file");
}

bool is_plain_symbol(const FunctionTable *table, CXCursor variable)
{
    return variable.kind == CXCursor_VarDecl && cursor_map_get(&table->symbols, variable) &&
           !is_marked_for_device(variable);
}

static bool holds_plain_symbol(const FunctionTable *table, const Node *node)
{
    EACH(child, node->children)
        if (holds_plain_symbol(table, *child))
            return true;
    return clang_isExpression(node->kind) &&
           is_plain_symbol(table, clang_getCursorReferenced(node->cursor));
}

bool names_plain_symbol(const FunctionTable *table, CXCursor function)
{
    return table->symbols.by_hash.count && !is_library_cursor(function) &&
           holds_plain_symbol(table, tree_of(function));
}
