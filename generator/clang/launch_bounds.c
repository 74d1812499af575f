#include "clang/launch_bounds.h"

#include <ctype.h>
#include <string.h>

/* Exact enough to tell the commas between arguments from those inside one. */
static size_t token_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.'", text[length])))
        length++;
    if (!length)
        length = strspn(text, *text == ':' ? ":" : "+-*/%<>=!&|^");
    return length ? length : 1;
}

Phrases launch_bounds_in(const Unit *unit, CXCursor attribute)
{
    const char *text = attribute.kind == CXCursor_AnnotateAttr ? name_of(attribute) : "";
    if (!starts_with(text, "__launch_bounds__("))
        return (Phrases){0};
    Phrases tokens = {0};
    for (; *text; text += token_length(text))
        if (*text != ' ')
            PUSH(tokens, {slice(text, token_length(text)), location_of(unit, attribute)});
    return arguments_after(tokens);
}

/* A declaration also shows the attributes that it inherits, which stand before it. */
static Phrases written_on(const Unit *unit, CXCursor declaration)
{
    CXFile file = file_of_cursor(declaration);
    const Span span = span_of(unit, declaration);
    const Cursors children = children_of(declaration);
    EACH(child, children) {
        const Phrases bounds = launch_bounds_in(unit, *child);
        const CXSourceLocation at = clang_getCursorLocation(*child);
        if (bounds.count && clang_File_isEqual(file_of(at), file) &&
            offset_at(unit, at) >= span.start && offset_at(unit, at) <= span.end)
            return bounds;
    }
    return (Phrases){0};
}

/* The arguments are evaluated at the pragma, so template parameters must have the same names. */
static Phrases find_bounds(const Unit *unit, CXCursor declaration)
{
    const CXCursor others[] = {clang_getCursorDefinition(declaration),
                               clang_getCanonicalCursor(declaration)};
    const char *head = template_head(declaration, false);
    Phrases bounds = written_on(unit, declaration);
    for (size_t n = 0; n < COUNT_OF(others) && !bounds.count; n++) {
        const char *other_head = template_head(others[n], false);
        if (!is_null(others[n]) && (!head || (other_head && equal(head, other_head))))
            bounds = written_on(unit, others[n]);
    }
    return bounds;
}

const Pragma *inherit_launch_bounds(KernelReading *reading, CXCursor declaration)
{
    const Unit *unit = reading->reader->unit;
    const Pragma *stated = reading->pragma;
    if (stated->directive != DIRECTIVE_TEAM || !is_function(declaration) ||
        find_clause(stated, CLAUSE_UNBOUNDED))
        return stated;
    const Phrases bounds = find_bounds(unit, declaration);
    const ClauseId second = unit->options->backend->second_bound_counts_warps
                                ? CLAUSE_MIN_WARPS_PER_EU
                                : CLAUSE_MIN_BLOCKS;
    const bool is_stated[] = {
        find_clause(stated, CLAUSE_BLOCK) || find_clause(stated, CLAUSE_MAX_THREADS),
        find_clause(stated, CLAUSE_MIN_BLOCKS) || find_clause(stated, CLAUSE_MIN_WARPS_PER_EU)};
    Pragma *pragma = NEW(Pragma);
    *pragma = (Pragma){.directive = stated->directive, .where = stated->where};
    EACH(clause, stated->clauses)
        PUSH(pragma->clauses, *clause);
    for (size_t n = 0; n < bounds.count && n < COUNT_OF(is_stated); n++) {
        const ClauseId id = n ? second : CLAUSE_MAX_THREADS;
        if (is_stated[n])
            continue;
        PUSH(pragma->clauses,
             {.id = id, .where = bounds.items[n].where, .arguments = {bounds.items + n, 1}});
        reading->kernel.clause_at[id] = bounds.items[n].where;
        reading->kernel.is_inherited[id] = true;
    }
    return pragma;
}

bool merge_inherited_bounds(Kernel *kernel, Kernel *other)
{
    bool differ = false;
    for (ClauseId id = 0; id < CLAUSE_COUNT; id++) {
        if (!kernel->is_inherited[id] && !other->is_inherited[id])
            continue;
        int *ours = request_field(&kernel->request, id);
        int *theirs = request_field(&other->request, id);
        if (*ours == *theirs)
            continue;
        differ = true;
        *ours = *theirs = 0;
        kernel->is_inherited[id] = true;
    }
    return differ;
}
