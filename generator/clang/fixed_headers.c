#include "clang/fixed_headers.h"

#include "clang/header_copies.h"
#include "clang/includes.h"
#include "clang/macros/libraries.h"
#include "clang/sides.h"

/* Whether a macro or a directive stands before the name. It may give the compiler a mark that it
 * did not give libclang. */
static bool may_hide_mark(const Unit *unit, CXCursor declaration)
{
    CXTranslationUnit tu = unit->parsed.tu;
    const CXSourceLocation name = clang_getCursorLocation(declaration);
    const size_t end = offset_at(unit, name);
    const char *text = text_of_file(unit, declaration);
    if (!text || strstr(text, "force_cuda_host_device"))
        return true;
    size_t start = end;
    while (start && !strchr(";{}", text[start - 1]))
        start--;
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(tu,
                   clang_getRange(clang_getLocationForOffset(tu, file_of(name), (unsigned)start),
                                  clang_getLocationForOffset(tu, file_of(name), (unsigned)end)),
                   &tokens, &count);
    bool may_hide = false;
    for (unsigned n = 0; n + 1 < count; n++)
        may_hide |= is_one_of(take_string(clang_getTokenSpelling(tu, tokens[n])),
                              "__device__ __constant__") ||
                    clang_getCursor(tu, clang_getTokenLocation(tu, tokens[n])).kind ==
                        CXCursor_MacroExpansion;
    clang_disposeTokens(tu, tokens, count);
    return may_hide;
}

/* The standard library's and the vendors' headers are not the user's to change. */
static bool needs_users_mark(const Unit *unit, const Map *libraries, CXCursor declaration)
{
    const CXSourceLocation location = clang_getCursorLocation(declaration);
    return (!is_in_library(location) || map_get(libraries, path_of(file_of(location)))) &&
           !may_hide_mark(unit, declaration) &&
           !any_contains(users_texts(unit), "force_cuda_host_device");
}

static const char *obstacle(Unit *unit, CXCursor declaration)
{
    return editable_source(unit, file_of_cursor(declaration))
               ? "inside this macro"
               : "in a header from -include or -isystem";
}

static void refuse_helper(Unit *unit, const Function *caller, const Definition *helper)
{
    const Function *function = helper->function;
    error_at(function->where, "'%s' calls '%s', which kgen cannot mark as device code %s",
             caller->name, function->name, obstacle(unit, helper->cursor));
    note_at(function->where, "write %s before each of its declarations",
            function->is_device_only ? "__device__" : "KGEN_FUNCTION, from <kgen.h>,");
}

void refuse_unmarked_helpers(const FunctionTable *table)
{
    /* Code need not be right for an architecture that it is never built for. */
    if (!table->unit->target.is_first)
        return;
    const Map libraries = find_users_libraries(table->unit);
    CursorMap seen = {0};
    EACH(entry, table->definitions) {
        const Function *caller = (*entry)->function;
        /* A library may call its own functions in ways that only its compiler understands. */
        if (!(*entry)->is_live || !(*entry)->tree || caller->is_library || caller->is_constexpr)
            continue;
        EACH(callee, (*entry)->mentions) {
            const CXCursor pattern = pattern_of((*callee)->cursor);
            if (!needs_mark(*callee) || cursor_map_get(&seen, pattern))
                continue;
            cursor_map_put(&seen, pattern, &seen);
            if (needs_users_mark(table->unit, &libraries, pattern))
                refuse_helper(table->unit, caller, *callee);
        }
    }
}

bool refuse_unmarked_table(Unit *unit, const TableUse *use)
{
    const Function *user = use->user->function;
    /* Clang copies a constant by itself, and check/check.c reports a constexpr function's. */
    if (!unit->target.is_first || !unit->options->backend->drops_host_code || !use->is_certain ||
        !use->user->is_live || user->is_library || user->is_constexpr)
        return false;
    const Map libraries = find_users_libraries(unit);
    if (!needs_users_mark(unit, &libraries, use->variable))
        return false;
    const Location where = location_of(unit, use->variable);
    error_at(where, "'%s' reads '%s', which kgen cannot copy to the device %s", user->name,
             name_of(use->variable), obstacle(unit, use->variable));
    note_at(where, "write KGEN_CONSTANT_TABLE, from <kgen.h>, before its definition");
    return true;
}
