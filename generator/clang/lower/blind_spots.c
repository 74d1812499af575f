#include "clang/lower/blind_spots.h"

#include "clang/lower/assembly.h"
#include "clang/lower/implicit_calls.h"
#include "clang/lower/partial_trees.h"
#include "clang/primitives.h"

#include <ctype.h>
#include <string.h>

/* libclang skips the first clause of `switch (init; ...)` and `for (init; x : range)`, and before
 * version 16 that of `if (init; ...)`. */
static const bool skips_init_of_if = CINDEX_VERSION_MINOR < 63;

bool may_hide_statement(enum CXCursorKind kind)
{
    return kind == CXCursor_SwitchStmt || kind == CXCursor_CXXForRangeStmt ||
           (kind == CXCursor_IfStmt && skips_init_of_if);
}

/* What stands before the semicolon, if the parentheses that open at `at` hold exactly one. */
static const char *init_statement_in(const char *at)
{
    const char *start = at + 1;
    const char *end = NULL;
    int semicolons = 0;
    for (int depth = 0; *at && (depth += !!strchr("({", *at) - !!strchr(")}", *at)); at++) {
        if (depth == 1 && *at == ';' && !semicolons++)
            end = at;
        if (*at != '"' && *at != '\'')
            continue;
        for (const char quote = *at++; at[0] && at[1] && *at != quote; at++)
            at += *at == '\\';
        at -= !*at;
    }
    return semicolons == 1 ? slice(start, (size_t)(end - start)) : NULL;
}

static void find_init_statements(Strings *found, const char *code, const char *opening)
{
    for (const char *at = code; (at = strstr(at, opening)); at++) {
        const char *statement = init_statement_in(strchr(at, '('));
        if (statement)
            PUSH(*found, statement);
    }
}

static Strings init_statements_of_if(const char *code)
{
    Strings found = {0};
    find_init_statements(&found, code, "if (");
    find_init_statements(&found, code, "if constexpr (");
    return found;
}

bool has_if_with_init(Lowering *lowering)
{
    return init_statements_of_if(printed_function(lowering)).count > 0;
}

/* Only their names are left of the calls in it. */
static void add_hidden_statement(Lowering *lowering, const char *statement)
{
    const CXCursor cursor = lowering->definition->cursor;
    add_effects(lowering, EFFECT(UNSEEN), "an init-statement", cursor);
    for (const char *at = statement; *at; at += !!*at) {
        const char *start = at;
        while (isalnum((unsigned char)*at) || *at == '_')
            at++;
        const char *word = slice(start, (size_t)(at - start));
        if (!*word || (*at != '(' && *at != '<'))
            continue;
        add_calls_by_name(lowering, word, cursor);
        if (effects_of_primitive(word))
            add_effects(lowering, effects_of_primitive(word), word, cursor);
    }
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

/* A vendor's built-in function is known by its name, even where this parse cannot call it. */
static void add_rejected_code(Lowering *lowering, const CompilerError *error)
{
    const char *name = quoted_after(error->text, "'");
    if (error->kind == ERROR_HOST_DEVICE && effects_of_primitive(name))
        add_effects_at_error(lowering, effects_of_primitive(name), name, error);
    add_effects_at_error(lowering, EFFECT(UNSEEN),
                         format("code that libclang rejects (%s)", error->text), error);
}

static const char *reason_of_invalid(CompilerErrors errors)
{
    return errors.count ? errors.items[0].text : "a type in its declaration is invalid";
}

/* libclang leaves out whatever it finds fault with. */
static void add_compiler_errors(Lowering *lowering)
{
    const CXCursor cursor = lowering->definition->cursor;
    const CompilerErrors errors =
        errors_within(lowering->table->errors, lowering->table->unit, cursor);
    EACH(error, errors) {
        if (error->kind == ERROR_NVCC_ASSEMBLY)
            add_rejected_assembly(lowering, error);
        else if (error->kind == ERROR_IN_CODE || error->kind == ERROR_HOST_DEVICE)
            add_rejected_code(lowering, error);
    }
    if (clang_isInvalidDeclaration(cursor))
        add_effects(lowering, EFFECT(UNSEEN),
                    format("code that libclang rejects (%s)", reason_of_invalid(errors)), cursor);
}

void add_blind_spots(Lowering *lowering)
{
    add_missing_parts(lowering);
    add_compiler_errors(lowering);
    if (!lowering->may_hide_statements)
        return;
    const char *code = printed_function(lowering);
    Strings hidden = skips_init_of_if ? init_statements_of_if(code) : (Strings){0};
    find_init_statements(&hidden, code, "switch (");
    find_init_statements(&hidden, code, "for (");
    EACH(statement, hidden)
        add_hidden_statement(lowering, *statement);
}
