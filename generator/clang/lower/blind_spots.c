#include "clang/lower/blind_spots.h"

#include "clang/lower/assembly.h"
#include "clang/lower/conditions.h"

#include <string.h>

/* libclang skips the first clause of `switch (init; ...)` and `for (init; x : range)`, and before
 * version 16 that of `if (init; ...)`. */
static const bool skips_init_of_if = CINDEX_VERSION_MINOR < 63;

bool may_hide_statement(enum CXCursorKind kind)
{
    return kind == CXCursor_SwitchStmt || kind == CXCursor_CXXForRangeStmt ||
           (kind == CXCursor_IfStmt && skips_init_of_if);
}

/* Directly inside the parentheses that open at `at`. */
static int count_semicolons(const char *at)
{
    int semicolons = 0;
    for (int depth = 0; *at && (depth += !!strchr("({", *at) - !!strchr(")}", *at)); at++) {
        semicolons += depth == 1 && *at == ';';
        if (*at != '"' && *at != '\'')
            continue;
        for (const char quote = *at++; at[0] && at[1] && *at != quote; at++)
            at += *at == '\\';
        at -= !*at;
    }
    return semicolons;
}

static bool has_init_statement(const char *code, const char *opening)
{
    for (const char *at = code; (at = strstr(at, opening)); at++)
        if (count_semicolons(strchr(at, '(')) == 1)
            return true;
    return false;
}

bool has_if_with_init(Lowering *lowering)
{
    const char *code = printed_function(lowering);
    return has_init_statement(code, "if (") || has_init_statement(code, "if constexpr (");
}

bool has_cleanup(const Unit *unit, const Node *variable)
{
    EACH(child, variable->children)
        if ((*child)->kind == CXCursor_UnexposedAttr &&
            is_one_of(token_at(unit, clang_getCursorLocation((*child)->cursor)).text,
                      "cleanup __cleanup__ gnu"))
            return true;
    return false;
}

/* libclang leaves out whatever it finds fault with. */
static void add_faults(Lowering *lowering)
{
    const CXCursor cursor = lowering->definition->cursor;
    const CompilerErrors errors =
        errors_within(lowering->table->errors, lowering->table->unit, cursor);
    EACH(error, errors) {
        if (error->fault == FAULT_OF_ASSEMBLY)
            add_rejected_assembly(lowering, error);
        else if (error->fault != FAULT_OF_ASSERTION && error->fault != FAULT_HARMLESS)
            add_fault(lowering, EFFECT(UNSEEN), "code that libclang rejects", error);
    }
    if (clang_isInvalidDeclaration(cursor))
        add_effects(lowering, EFFECT(UNSEEN), "code that libclang rejects", cursor);
}

void add_blind_spots(Lowering *lowering)
{
    add_faults(lowering);
    add_unsure_conditions(lowering);
    if (!lowering->may_hide_statements)
        return;
    const char *code = printed_function(lowering);
    if (has_init_statement(code, "switch (") || has_init_statement(code, "for (") ||
        (skips_init_of_if && has_if_with_init(lowering)))
        add_effects(lowering, EFFECT(UNSEEN), "an init-statement", lowering->definition->cursor);
}
