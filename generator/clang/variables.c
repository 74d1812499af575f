#include "clang/variables.h"

void mark_tables(Reader *reader)
{
    EACH(table, reader->functions->tables)
        PUSH(reader->module->edits,
             {.kind = EDIT_MARK_TABLE, .offset = span_of(reader->unit, *table).start});
}

void keep_clause_constants(Reader *reader, MarkedList marked)
{
    const Unit *unit = reader->unit;
    Map named = {0};
    EACH(one, marked) {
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
        strings_add_once(&module->extern_shared, take(clang_Cursor_getMangling(variable)));
}

static enum CXChildVisitResult visit_for_extern_shared(CXCursor cursor, CXCursor parent,
                                                       CXClientData module)
{
    (void)parent;
    note_extern_shared(module, cursor);
    return clang_isExpression(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

/* In functions that no kernel reaches as well, because they too must link. */
void find_extern_shared(Reader *reader)
{
    EACH(variable, reader->functions->variables)
        note_extern_shared(reader->module, *variable);
    EACH(declaration, reader->unit->parsed.declarations) {
        note_extern_shared(reader->module, declaration->cursor);
        if (declaration->cursor.kind == CXCursor_FunctionDecl)
            clang_visitChildren(declaration->cursor, visit_for_extern_shared, reader->module);
    }
}
