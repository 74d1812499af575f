#include "clang/lower/symbol_uses.h"

#include "clang/lower/globals.h"

static size_t token_written_at(const Unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    return clang_File_isEqual(file, unit->parsed.input)
               ? token_from(&unit->source, offset_in_input(unit, offset))
               : unit->source.tokens.count;
}

/* Also in a macro's argument. These insertions are the innermost at their offsets. */
static bool surround_name(FunctionTable *table, const char *spelling, const char *symbol,
                          const Node *name)
{
    const Source *source = &table->unit->source;
    const size_t first =
        token_written_at(table->unit, clang_getRangeStart(clang_getCursorExtent(name->cursor)));
    const size_t last = token_written_at(table->unit, clang_getCursorLocation(name->cursor));
    if (first > last || !equal(token_text(source, last), spelling) ||
        (first < last && !equal(token_text(source, last - 1), "::")))
        return false;
    const size_t end = source->tokens.items[last].end;
    PUSH(table->edits,
         {EDIT_INSERT, source->tokens.items[first].start,
          .text = format(" KGEN_GLOBAL(%s_kgen_find, ", symbol), .encloses = end, .name = "~"});
    PUSH(table->edits, {EDIT_INSERT, end, .text = ")", .name = " "});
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
    const Unit *unit = lowering->table->unit;
    const char *spelling = name_of(variable);
    const Node *tree = lowering->definition->tree;
    const Node *body = name;
    while (body && body->parent != tree)
        body = body->parent;
    const CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(name->cursor));
    if (!body || body->kind != CXCursor_CompoundStmt ||
        !clang_equalLocations(start, clang_getCursorLocation(name->cursor)) ||
        declares(tree, spelling) || declares(body, spelling))
        return false;
    /* It would give the type of the reference. */
    if (strings_contain(with_macros(unit, tokens_of(unit, body->cursor)), "decltype"))
        return false;
    const size_t brace = token_written_at(unit, clang_getCursorLocation(body->cursor));
    if (!equal(token_text(&unit->source, brace), "{"))
        return false;
    PUSH(lowering->table->edits, {EDIT_INSERT, unit->source.tokens.items[brace].end,
                                  .text = format(" KGEN_HIDE_GLOBAL(%s, %s_kgen_find, %s%s)",
                                                 spelling, symbol, scope_of(variable), spelling),
                                  .name = format(" %s", spelling)});
    return true;
}

void redirect_to_copy(Lowering *lowering, CXCursor variable, const char *symbol, const Node *name)
{
    const Unit *unit = lowering->table->unit;
    if (probe_at(unit, clang_getCursorLocation(name->cursor)) ||
        surround_name(lowering->table, name_of(variable), symbol, name) ||
        hide_variable(lowering, variable, symbol, name))
        return;
    const Location where = location_of(unit, name->cursor);
    error_at(where, "kgen cannot give this use of '%s' the device's copy, because it is in a %s",
             name_of(variable),
             is_in_input(unit, name->cursor) ? "macro or a member access" : "header");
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
    return table->symbols.by_hash.count && !is_in_library(clang_getCursorLocation(function)) &&
           holds_plain_symbol(table, tree_of(function));
}
