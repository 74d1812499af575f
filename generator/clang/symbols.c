#include "clang/symbols.h"

#include "clang/kernels.h"
#include "clang/lower/globals.h"
#include "clang/number_types.h"

/* Each file's copy is made byte by byte. */
static bool can_copy(ModuleReader *reader, CXCursor variable, const char *qualified)
{
    const Location where = location_of(reader->unit, variable);
    const CXType element = innermost_element(type_of(variable));
    if (is_reference(type_of(variable))) {
        error_at(where, "'%s' is a reference; mark the variable that it refers to",
                 name_of(variable));
        return false;
    }
    const CXCursor defined = clang_getCursorDefinition(variable);
    if (clang_Type_getSizeOf(type_of(is_null(defined) ? variable : defined)) < 0) {
        error_at(where, "the size of '%s' is not known here; declare it with its whole type",
                 name_of(variable));
        return false;
    }
    if (element.kind != CXType_Record || clang_isPODType(element) ||
        is_one_of(type_text(element), "__half* __nv_bfloat16* HIP_vector_type<*"))
        return true;
    long long is_copyable = 0;
    const Answer answer =
        ask_integer(reader->unit, end_of_input(reader->unit),
                    format("__is_trivially_copyable(decltype(%s))", qualified), &is_copyable);
    if (!answer.body || is_copyable)
        return true;
    error_at(where, "'%s' cannot be copied to a device: '%s' is not trivially copyable",
             name_of(variable), type_text(element));
    note_at(where, "mark a pointer to device memory, or a struct of pointers and numbers");
    return false;
}

static void read_symbol(ModuleReader *reader, const Pragma *pragma, CXCursor variable)
{
    const Clause *clause = find_clause(pragma, CLAUSE_NAME);
    DeviceSymbol symbol = {.name = clause ? clause->arguments.items[0].text
                                          : written_name(reader->unit, variable),
                           .variable = format("%s%s", scope_of(variable), name_of(variable)),
                           .is_plain = !is_marked_for_device(variable),
                           .number = number_type_of(type_of(variable))};
    symbol.is_shared =
        symbol.is_plain && clang_getCursorLinkage(variable) == CXLinkage_External &&
        !starts_with(take_string(clang_Cursor_getMangling(variable)), SHARED_STATIC_PREFIX);
    const char *earlier = cursor_map_get(&reader->functions->symbols, variable);
    if (earlier && equal(earlier, symbol.name))
        return;
    cursor_map_put(&reader->functions->symbols, variable, (void *)symbol.name);
    if (clang_isConstQualifiedType(type_of(variable)))
        error_at(location_of(reader->unit, variable),
                 "'%s' is const, so nothing can be uploaded to it; remove 'const' or the pragma",
                 name_of(variable));
    else if (is_private_to_thread(reader->functions, variable))
        error_at(location_of(reader->unit, variable),
                 "each host thread has its own '%s', so it cannot be a symbol; pass its value to "
                 "the kernel as an argument",
                 name_of(variable));
    else if ((!symbol.is_plain || can_copy(reader, variable, symbol.variable)) &&
             claim_name(reader, symbol.name, pragma->where))
        PUSH(reader->module->symbols, symbol);
}

static void read_declaration(ModuleReader *reader, const Pragma *pragma, Cursors variables)
{
    if (!variables.count || is_shared(variables.items[0])) {
        error_at(pragma->where, "'#pragma kgen symbol' must be followed by a global variable");
    } else if (variables.count > 1 && find_clause(pragma, CLAUSE_NAME)) {
        error_at(pragma->where, "name(...) can name one variable, but this declaration has %zu",
                 variables.count);
        note_at(pragma->where, "declare each by itself, under a pragma of its own");
    } else {
        EACH(variable, variables)
            read_symbol(reader, pragma, *variable);
    }
}

/* As in `int nx, nz;` and `struct grid { ... } fine, coarse;`. */
static Cursors variables_declared(const Unit *unit, const PragmaSite *site)
{
    const Declaration *first = site->declaration;
    const Declaration *end = unit->parsed.declarations.items + unit->parsed.declarations.count;
    const bool is_in_macro =
        macro_call_at(unit, offset_at(unit, clang_getCursorLocation(first->cursor)));
    Cursors variables = {0};
    for (const Declaration *next = first; next < end; next++) {
        if (next > first &&
            (next->span.start > first->span.start || (is_in_macro && !site->is_directive)))
            break;
        if (next->cursor.kind == CXCursor_VarDecl)
            PUSH(variables, next->cursor);
    }
    return variables;
}

/* From the pragma's first word to the next semicolon. */
static Cursors variables_after(const Unit *unit, CXSourceLocation at)
{
    Cursors variables = {0};
    for (WrittenToken token = token_at(unit, at); *token.text && !equal(token.text, ";");
         token = token_at(unit, token.end)) {
        const CXCursor cursor = clang_getCursor(unit->parsed.tu, token.start);
        if (cursor.kind == CXCursor_VarDecl &&
            clang_equalLocations(clang_getCursorLocation(cursor), token.start))
            PUSH(variables, cursor);
    }
    return variables;
}

typedef struct {
    Pragma pragma;
    Cursors variables;
} SymbolPragma;

typedef LIST(SymbolPragma) SymbolPragmas;

/* A header's pragma on a variable that it defines counts only where that header is the input. */
static SymbolPragmas find_symbol_pragmas(const Unit *unit, PragmaSites sites)
{
    SymbolPragmas all = {0};
    const HeaderPragmas found = find_header_pragmas(unit);
    EACH(one, found) {
        Pragma pragma;
        if (one->tokens.count < 2 || !equal(one->tokens.items[1].text, "symbol"))
            continue;
        const Cursors variables = variables_after(unit, one->start);
        if (variables.count && clang_Cursor_getStorageClass(variables.items[0]) == CX_SC_Extern &&
            !is_marked_for_device(variables.items[0]) && parse_pragma(one->tokens, &pragma))
            PUSH(all, {pragma, variables});
    }
    EACH(one, sites)
        if (one->pragma.directive == DIRECTIVE_SYMBOL)
            PUSH(all, {one->pragma, variables_declared(unit, one)});
    return all;
}

Cursors marked_variables(const Unit *unit, PragmaSites sites)
{
    const SymbolPragmas all = find_symbol_pragmas(unit, sites);
    Cursors variables = {0};
    EACH(one, all)
        EACH(variable, one->variables)
            PUSH(variables, *variable);
    return variables;
}

void read_symbols(ModuleReader *reader, PragmaSites sites)
{
    const SymbolPragmas all = find_symbol_pragmas(reader->unit, sites);
    EACH(one, all)
        read_declaration(reader, &one->pragma, one->variables);
}
