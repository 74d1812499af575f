#include "clang/variables.h"

#include "clang/fixed_headers.h"
#include "clang/mark_places.h"

/* libclang does not print a variable's `inline`. */
static bool is_inline(const Unit *unit, CXCursor variable)
{
    return clang_getCursorLinkage(variable) == CXLinkage_External &&
           clang_Cursor_getStorageClass(variable) == CX_SC_None &&
           strings_contain(with_macros(unit, tokens_of(unit, variable)), "inline");
}

static TokenPlace start_in_input(const Unit *unit, CXCursor variable)
{
    return (TokenPlace){&unit->source, token_from(&unit->source, span_of(unit, variable).start)};
}

static void mark_table(Unit *unit, TokenPlace place, CXCursor table)
{
    add_mark(unit, place, EDIT_MARK_TABLE);
    if (is_inline(unit, table))
        add_mark(unit, place, EDIT_MARK_PRIVATE);
}

/* A header's function may read it before INPUT or another header defines it. */
static void mark_all_declarations(Unit *unit, CXCursor table)
{
    EACH(other, unit->parsed.variables) {
        if (!is_same_entity(*other, table))
            continue;
        const TokenPlace place = is_in_input(unit, *other) ? start_in_input(unit, *other)
                                                           : place_in_header(unit, *other);
        if (!place.source)
            continue;
        mark_table(unit, place, *other);
        if (!clang_isCursorDefinition(clang_getCanonicalCursor(table)))
            add_mark(unit, place, EDIT_MARK_EARLY);
    }
}

void mark_tables(ModuleReader *reader)
{
    Unit *unit = reader->unit;
    EACH(table, reader->functions->tables)
        mark_table(unit, start_in_input(unit, *table), *table);
    CursorMap settled = {0};
    EACH(use, reader->functions->header_tables) {
        /* An unmarked function that only dead code calls stays on the host. */
        if ((!use->user->is_live && use->user->function->stays_unmarked) ||
            cursor_map_get(&settled, use->variable))
            continue;
        if (place_in_header(unit, use->variable).source)
            mark_all_declarations(unit, use->variable);
        else if (!refuse_unmarked_table(unit, use))
            continue;
        cursor_map_put(&settled, use->variable, &settled);
    }
}

void keep_clause_constants(ModuleReader *reader, PragmaSites sites)
{
    const Unit *unit = reader->unit;
    Map named = {0};
    EACH(one, sites) {
        Strings tokens = {0};
        EACH(token, one->tokens)
            PUSH(tokens, token->text);
        tokens = with_macros(unit, tokens);
        EACH(token, tokens)
            map_put(&named, *token, token);
    }
    EACH(declaration, unit->parsed.declarations)
        if (declaration->cursor.kind == CXCursor_VarDecl &&
            clang_getCursorLinkage(declaration->cursor) != CXLinkage_External &&
            map_get(&named, name_of(declaration->cursor)) &&
            !macro_call_at(unit, declaration->span.start))
            PUSH(reader->module->edits,
                 {.kind = EDIT_MAY_BE_UNUSED, .offset = declaration->span.start});
}

static void note_extern_shared(Module *module, CXCursor variable)
{
    if (variable.kind == CXCursor_VarDecl &&
        clang_Cursor_getStorageClass(variable) == CX_SC_Extern && is_shared(variable))
        strings_add_once(&module->extern_shared, take_string(clang_Cursor_getMangling(variable)));
}

static enum CXChildVisitResult visit_for_extern_shared(CXCursor cursor, CXCursor parent,
                                                       CXClientData module)
{
    (void)parent;
    note_extern_shared(module, cursor);
    return clang_isExpression(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

/* In functions that no kernel reaches as well, because they too must link. */
void find_extern_shared(ModuleReader *reader)
{
    EACH(variable, reader->functions->variables)
        note_extern_shared(reader->module, *variable);
    EACH(declaration, reader->unit->parsed.declarations) {
        note_extern_shared(reader->module, declaration->cursor);
        if (declaration->cursor.kind == CXCursor_FunctionDecl)
            clang_visitChildren(declaration->cursor, visit_for_extern_shared, reader->module);
    }
}
