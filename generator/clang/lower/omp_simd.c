#include "clang/lower/omp_simd.h"

#include "support/files.h"
#include "clang/header_copies.h"

/* From INPUT, if there is no header. */
static void remove_text(FunctionTable *table, UserHeader *header, Span span)
{
    if (!header) {
        PUSH(table->edits,
             {.kind = EDIT_REMOVE, .offset = span.start, .length = span.end - span.start});
        return;
    }
    blank_in_header(table->unit, header, span);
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

void remove_simd(FunctionTable *table, CXCursor function, const ForeignDirective *directive,
                 bool holds_code)
{
    if (!holds_code && is_in_input(table->unit, function)) {
        remove_text(table, NULL, directive->span);
        return;
    }
    const UserHeaders headers =
        table->unit->options->backend->is_gpu ? (UserHeaders){0} : editable_headers(table->unit);
    if (!holds_code) {
        const char *path = path_resolved(path_of(file_of_cursor(function)));
        EACH(header, headers)
            if (equal(path_resolved((*header)->source.path), path))
                remove_text(table, *header, directive->span);
    } else if (!table->has_simd_macros_removed) {
        table->has_simd_macros_removed = true;
        remove_from_macros(table, NULL);
        EACH(header, headers)
            remove_from_macros(table, *header);
    }
}
