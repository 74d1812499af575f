/* Code that runs but is missing from libclang's tree. It counts as unseen. */
#include "parse/call_graph.h"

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

bool has_cleanup(const Node *variable)
{
    EACH(child, variable->children) {
        if ((*child)->kind != CXCursor_UnexposedAttr)
            continue;
        CXTranslationUnit tu = clang_Cursor_getTranslationUnit(variable->cursor);
        const CXSourceLocation at = clang_getCursorLocation((*child)->cursor);
        CXToken *token = NULL;
        unsigned count = 0;
        clang_tokenize(tu, clang_getRange(at, at), &token, &count);
        const char *name = count ? take(clang_getTokenSpelling(tu, *token)) : "";
        clang_disposeTokens(tu, token, count);
        if (is_one_of(name, "cleanup __cleanup__ gnu"))
            return true;
    }
    return false;
}

/* libclang leaves out whatever it finds fault with. */
static void walk_faults(Walk walk)
{
    const CXCursor cursor = walk.function->cursor;
    const CompilerErrors errors = errors_within(walk.graph->errors, walk.graph->unit, cursor);
    EACH(error, errors) {
        if (error->fault == FAULT_OF_ASSEMBLY)
            walk_rejected_assembly(walk, error);
        else if (error->fault != FAULT_OF_ASSERTION && error->fault != FAULT_HARMLESS)
            add_effects(walk, EFFECT(UNSEEN), "code that libclang rejects",
                        clang_getDiagnosticLocation(error->diagnostic));
    }
    if (clang_isInvalidDeclaration(cursor))
        add_effects(walk, EFFECT(UNSEEN), "code that libclang rejects",
                    clang_getCursorLocation(cursor));
}

void walk_blind_spots(Walk walk)
{
    walk_faults(walk);
    walk_conditions(walk);
    if (!walk.function->may_hide_statements)
        return;
    const char *code = printed(walk.function->cursor);
    if (has_init_statement(code, "switch (") || has_init_statement(code, "for (") ||
        (skips_init_of_if &&
         (has_init_statement(code, "if (") || has_init_statement(code, "if constexpr ("))))
        add_effects(walk, EFFECT(UNSEEN), "an init-statement",
                    clang_getCursorLocation(walk.function->cursor));
}
