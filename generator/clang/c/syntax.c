#include "clang/c/syntax.h"

typedef struct {
    const Unit *unit; /* NULL to report nothing */
    SourceLocations found;
} Search;

/* Clang accepts the constructs below in C++ too, but g++ and nvcc do not. */
static void refuse(Search *search, CXCursor cursor, const char *what, const char *fix)
{
    PUSH(search->found, clang_getCursorLocation(cursor));
    if (!search->unit)
        return;
    const Location where = location_of(search->unit, cursor);
    error_at(where, "C++ has no %s", what);
    note_at(where, "kgen compiles C as C++, as GPU compilers do: %s", fix);
}

static void check_designators(Search *search, CXCursor list)
{
    const Cursors items = children_of(list);
    long long previous = -1;
    for (size_t n = 0; n < items.count; n++) {
        const CXCursor item = items.items[n];
        const Cursors parts = children_of(item);
        if (item.kind != CXCursor_UnexposedExpr || type_of(item).kind != CXType_Void ||
            parts.count < 2)
            continue;
        long long place = (long long)n;
        const bool is_field = parts.items[0].kind == CXCursor_MemberRef;
        if (is_field)
            place = clang_Cursor_getOffsetOfField(clang_getCursorReferenced(parts.items[0]));
        else
            evaluate_integer(parts.items[0], &place);
        /* A field of an unnamed struct or union has a hidden designator before its own. */
        const bool is_hidden = is_field && !is_identifier(name_of(parts.items[0]));
        if (parts.count > 2 && !is_hidden)
            refuse(search, item, "nested designators", "write '.a = {.b = 1}'");
        else if (is_field ? place < previous : place != (long long)n)
            refuse(search, item, "designators out of order",
                   "name fields in their declared order, and every element of an array");
        previous = place;
    }
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData search)
{
    const CXType type = type_of(cursor);
    if (cursor.kind == CXCursor_InitListExpr)
        check_designators(search, cursor);
    if (cursor.kind == CXCursor_ParmDecl && has_variable_length(type))
        refuse(search, cursor, "parameters of variable length",
               "write an array parameter as a pointer, as in 'float *restrict x'");
    if (cursor.kind == CXCursor_CompoundLiteralExpr && is_array(type) &&
        !clang_isConstQualifiedType(type) && parent.kind == CXCursor_UnexposedExpr)
        refuse(search, cursor, "pointers to array literals", "give the array a name");
    return CXChildVisit_Recurse;
}

void adapt_c_syntax(const Unit *unit, Module *module)
{
    EACH(declaration, unit->parsed.declarations) {
        const CXCursor variable = declaration->cursor;
        if (variable.kind == CXCursor_VarDecl &&
            clang_Cursor_getStorageClass(variable) == CX_SC_None &&
            clang_getCursorLinkage(variable) == CXLinkage_Internal &&
            !macro_call_at(unit, declaration->span.start) && !has_device_mark(variable) &&
            !has_child(variable, CXCursor_CUDAConstantAttr) && !is_constexpr(variable))
            PUSH(module->edits, {.kind = EDIT_MARK_EXTERN, .offset = declaration->span.start});
    }
    EACH(token, unit->source.tokens)
        if (equal(token->text, "register") && !token->is_in_directive)
            PUSH(
                module->edits,
                {.kind = EDIT_REMOVE, .offset = token->start, .length = token->end - token->start});
}

static void search_unit(const Unit *unit, Search *search)
{
    EACH(function, unit->parsed.functions)
        clang_visitChildren(*function, visit, search);
    EACH(declaration, unit->parsed.declarations)
        if (declaration->cursor.kind == CXCursor_VarDecl)
            clang_visitChildren(declaration->cursor, visit, search);
}

void check_c_syntax(const Unit *unit)
{
    search_unit(unit, &(Search){.unit = unit});
}

SourceLocations find_c_only_syntax(const Unit *unit)
{
    Search search = {0};
    search_unit(unit, &search);
    return search.found;
}
