#include "clang/global_functions.h"

#include <string.h>

const char *copy_global_function(Reader *reader, CXCursor function, Location pragma)
{
    const Unit *unit = reader->unit;
    const CXCursor pattern = clang_getCursorDefinition(pattern_of(function));
    const char *name = name_of(function);
    const char *text = is_null(pattern) ? NULL : text_of_file(unit, pattern);
    const size_t name_at = offset_at(unit, clang_getCursorLocation(pattern));
    if (!text || !starts_with(text + name_at, name)) {
        error_at(pragma,
                 "kgen can wrap a __global__ function only where its definition is written out");
        note_at(pragma, "make '%s' a __device__ function instead", name);
        return name;
    }
    const Span span = span_of(unit, pattern);
    const size_t from = name_at + strlen(name);
    Edit copy = {.kind = EDIT_DEVICE_COPY,
                 .offset = span.end,
                 .text = slice(text + from, span.end - from),
                 .name = format("kgen_body_%s", name),
                 .template_head = template_head(pattern, true),
                 .origin = location_of(unit, pattern),
                 .has_c_linkage = has_c_linkage(function)};
    const char *scope = scope_of(function);
    if (is_in_input(unit, pattern)) {
        PUSH(reader->module->edits, {.kind = EDIT_MAY_BE_UNUSED, .offset = name_at});
        copy.original_length = span.end - from;
    } else {
        copy.offset = unit->source.length;
        copy.namespaces = namespaces_of(function);
    }
    PUSH(reader->module->edits, copy);
    return format("%s%s%s", scope, copy.name,
                  callable_name(function) + strlen(scope) + strlen(name));
}

void inherit_launch_bounds(const Unit *unit, const Declaration *declaration, Pragma *pragma)
{
    const Source *source = &unit->source;
    const size_t end =
        token_from(source, offset_at(unit, clang_getCursorLocation(declaration->cursor)));
    size_t at = token_from(source, declaration->span.start);
    while (at < end && !equal(token_text(source, at), "__launch_bounds__"))
        at++;
    if (at >= end || pragma->directive != DIRECTIVE_TEAM || find_clause(pragma, CLAUSE_UNBOUNDED))
        return;
    Phrases tokens = {0};
    for (; at < end; at++)
        PUSH(tokens, {token_text(source, at), locate(source, source->tokens.items[at].start)});
    const Phrases bounds = arguments_after(tokens);
    const ClauseId second = unit->options->backend->second_bound_counts_warps
                                ? CLAUSE_MIN_WARPS_PER_EU
                                : CLAUSE_MIN_BLOCKS;
    const bool is_stated[] = {
        find_clause(pragma, CLAUSE_BLOCK) || find_clause(pragma, CLAUSE_MAX_THREADS),
        find_clause(pragma, CLAUSE_MIN_BLOCKS) || find_clause(pragma, CLAUSE_MIN_WARPS_PER_EU)};
    for (size_t n = 0; n < bounds.count && n < COUNT_OF(is_stated); n++)
        if (!is_stated[n])
            PUSH(pragma->clauses, {.id = n ? second : CLAUSE_MAX_THREADS,
                                   .where = bounds.items[n].where,
                                   .arguments = {bounds.items + n, 1}});
}
