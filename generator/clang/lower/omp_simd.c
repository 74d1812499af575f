#include "clang/lower/omp_simd.h"

#include "support/files.h"
#include "clang/header_copies.h"

#include <string.h>

/* From INPUT, if there is no header. Lines keep their numbers, and stay joined. */
static void remove_text(FunctionTable *table, UserHeader *header, Span span)
{
    if (!header) {
        PUSH(table->edits,
             {.kind = EDIT_REMOVE, .offset = span.start, .length = span.end - span.start});
        return;
    }
    if (!header->is_changed)
        header->source.text = slice(header->source.text, header->source.length);
    char *text = (char *)header->source.text;
    for (size_t at = span.start; at < span.end; at++) {
        if (strchr(" \\\r\n", text[at]))
            continue;
        text[at] = ' ';
        table->unit->has_stale_headers = header->is_changed = true;
    }
}

static void remove_from_macros(FunctionTable *table, UserHeader *header)
{
    const Source *source = header ? &header->source : &table->unit->source;
    const Token *tokens = source->tokens.items;
    for (size_t n = 0; n + 3 < source->tokens.count; n++) {
        /* _Pragma("omp simd"), or a macro that quotes its argument for one. */
        const char *argument = format("%s %s", tokens[n + 2].text, tokens[n + 3].text);
        if (!tokens[n].is_in_directive || !equal(tokens[n + 1].text, "(") ||
            !starts_with(argument + (*argument == '"'), "omp simd"))
            continue;
        size_t last = n + 1;
        for (int depth = 1; depth && last + 1 < source->tokens.count;) {
            last++;
            depth += equal(tokens[last].text, "(") - equal(tokens[last].text, ")");
        }
        remove_text(table, header, (Span){tokens[n].start, tokens[last].end});
    }
}

static UserHeaders headers_to_edit(Unit *unit)
{
    if (unit->options->backend->is_gpu)
        return (UserHeaders){0};
    if (!unit->complex.headers.count)
        unit->complex.headers = editable_headers(unit);
    return unit->complex.headers;
}

void remove_simd(FunctionTable *table, CXCursor function, const ForeignDirective *directive,
                 bool holds_code)
{
    if (!holds_code && is_in_input(table->unit, function)) {
        remove_text(table, NULL, directive->span);
        return;
    }
    const UserHeaders headers = headers_to_edit(table->unit);
    if (!holds_code) {
        const char *path = path_resolved(path_of(file_of(clang_getCursorLocation(function))));
        EACH(header, headers)
            if (equal(path_resolved(header->source.path), path))
                remove_text(table, header, directive->span);
    } else if (!table->has_simd_macros_removed) {
        table->has_simd_macros_removed = true;
        remove_from_macros(table, NULL);
        EACH(header, headers)
            remove_from_macros(table, header);
    }
}
