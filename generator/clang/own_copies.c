#include "clang/own_copies.h"

#include "support/files.h"
#include "clang/header_copies.h"

#include <inttypes.h>

static void spread_to_callers(const FunctionTable *table)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        /* Callees come after their callers, so one pass backwards is nearly always enough. */
        for (size_t n = table->definitions.count; n--;) {
            Definition *caller = table->definitions.items[n];
            EACH(callee, caller->mentions)
                if ((*callee)->is_rewritten && !caller->is_rewritten &&
                    !is_in_input(table->unit, (*callee)->cursor))
                    has_grown = caller->is_rewritten = true;
        }
    }
}

/* A lambda, or a member of a local class, is named after the function around it. */
static bool is_shared_with_other_files(const Unit *unit, const Definition *definition)
{
    const CXCursor function = definition->cursor;
    const CXCursor pattern = pattern_of(function);
    return definition->tree && !definition->function->follows_caller &&
           !definition->function->is_library && !is_kernel_entry(function) &&
           !is_in_input(unit, function) && !is_in_input(unit, clang_getCursorDefinition(pattern)) &&
           clang_getCursorLinkage(function) == CXLinkage_External &&
           (clang_Cursor_isFunctionInlined(function) || !clang_equalCursors(pattern, function));
}

/* The specifier that gives the function a name of its own, or inlines it. An ABI tag does not work
 * with C's linkage. GCC drops the tag of a global template, and Clang that of a class template's
 * member. */
static const char *specifier_for(const Unit *unit, CXCursor function)
{
    const CXCursor pattern = clang_getCanonicalCursor(pattern_of(function));
    const CXCursor scope = clang_getCursorLexicalParent(pattern);
    if (has_c_linkage(function) || is_c_input(unit))
        return " __attribute__((__always_inline__)) ";
    if (pattern.kind == CXCursor_FunctionTemplate && !is_class(scope) &&
        equal(scope_of(function), "::"))
        return " static ";
    return format(" __attribute__((__abi_tag__(\"kgen_%" PRIx64 "\"))) %s",
                  hash_text(unit->source.text),
                  pattern.kind != CXCursor_FunctionTemplate &&
                          !clang_equalCursors(pattern_of(function), function)
                      ? "KGEN_INLINE_FOR_CLANG "
                      : "");
}

static void keep_own_copy(Unit *unit, const Definition *definition)
{
    const CXCursor function = definition->cursor;
    const CXSourceLocation location =
        clang_getCursorLocation(clang_getCanonicalCursor(pattern_of(function)));
    const TokenPlace name = editable_token(unit, token_at(unit, location).start);
    if (!name.source || name.source != editable_source(unit, file_of(location)) ||
        name.source->tokens.items[name.index].start != offset_at(unit, location)) {
        error_at(definition->function->where,
                 "kgen must edit its own copy of '%s' but cannot rename it, so the linker may "
                 "choose another file's unedited copy",
                 definition->function->name);
        note_at(definition->function->where, "make it static, or declare it outside any macro");
        return;
    }
    /* After the star of a result's type, it would belong to that type. */
    const Token *token = &name.source->tokens.items[name.index];
    while (token > name.source->tokens.items && !token[-1].is_in_directive &&
           (equal(token[-1].text, "*") ||
            is_one_of(token[-1].text, "& && const volatile __restrict*")))
        token--;
    add_edit(unit, name.source,
             (Edit){EDIT_INSERT, token->start, .text = specifier_for(unit, function)});
}

void keep_own_copies(const FunctionTable *table)
{
    if (!has_header_edits(table->unit))
        return;
    spread_to_callers(table);
    EACH(definition, table->definitions)
        if ((*definition)->is_rewritten && is_shared_with_other_files(table->unit, *definition))
            keep_own_copy(table->unit, *definition);
}
