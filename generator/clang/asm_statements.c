#include "clang/asm_statements.h"

#include <ctype.h>
#include <string.h>

/* Past the string or character literal that starts at `at`, or else past one character. */
static const char *skip_one(const char *at)
{
    const char quote = *at++;
    if (quote != '"' && quote != '\'')
        return at;
    while (*at && *at != quote)
        at += 1 + (*at == '\\' && at[1]);
    return at + !!*at;
}

static bool skip_text(const char **at, const char *text)
{
    const bool is_there = starts_with(*at, text);
    *at += is_there ? strlen(text) : 0;
    return is_there;
}

/* Of the escapes, only white space is decoded. NULL if no string is there. */
static const char *read_string(const char **at)
{
    if (**at != '"')
        return NULL;
    const char *end = skip_one(*at);
    Text text = {0};
    for (const char *letter = *at + 1; letter < end - 1;) {
        if (skip_text(&letter, "\\n"))
            text_put(&text, "\n");
        else if (skip_text(&letter, "\\t") || skip_text(&letter, "\\r"))
            text_put(&text, " ");
        else
            text_add(&text, letter++, 1);
    }
    *at = end;
    return text_string(&text);
}

/* As in `[name] "=f" (y[i]), "=f" (z)`; there may be none. */
static bool read_operands(const char **at, AsmStatement *statement)
{
    while (**at == '"' || **at == '[') {
        AsmOperand operand = {.name = ""};
        if (skip_text(at, "[")) {
            operand.name = slice(*at, strcspn(*at, "]"));
            skip_text(at, format("%s] ", operand.name));
        }
        operand.constraint = read_string(at);
        if (!operand.constraint || !skip_text(at, " ("))
            return false;
        for (int depth = 1; depth && **at; *at = skip_one(*at))
            depth += (**at == '(') - (**at == ')');
        PUSH(statement->operands, operand);
        skip_text(at, ", ");
    }
    return true;
}

/* `at` is after the keyword. */
static bool read_statement(const char *at, AsmStatement *statement)
{
    skip_text(&at, "volatile ");
    if (!skip_text(&at, "("))
        return false;
    statement->code = read_string(&at);
    if (!statement->code || !skip_text(&at, " : ") || !read_operands(&at, statement))
        return false;
    statement->output_count = statement->operands.count;
    return (!skip_text(&at, " : ") || read_operands(&at, statement)) && starts_with(at, ");");
}

static Strings after_keywords(const char *code)
{
    Strings found = {0};
    bool is_in_word = false;
    for (const char *at = code; *at; at = skip_one(at)) {
        if (!is_in_word && starts_with(at, "asm "))
            PUSH(found, at + strlen("asm "));
        is_in_word = isalnum((unsigned char)*at) || strchr("_$", *at) || (*at & 0x80);
    }
    return found;
}

/* False if an asm statement is at a place that libclang may visit in another order than it prints:
 * outside the body, as in a constructor's initialisers, or in the variable of a condition. */
static bool find_sites(const Node *node, bool is_in_order, AsmSites *sites)
{
    const bool is_site = node->kind == CXCursor_GCCAsmStmt;
    if (is_site)
        PUSH(*sites, {.node = node});
    bool is_certain = is_in_order || !is_site;
    EACH(child, node->children) {
        const bool may_move = is_function(node->cursor) ? !clang_isStatement((*child)->kind)
                                                        : (*child)->kind == CXCursor_VarDecl &&
                                                              node->kind != CXCursor_DeclStmt;
        is_certain &= find_sites(*child, is_in_order && !may_move, sites);
    }
    return is_certain;
}

AsmSites read_asm_statements(const Node *function, const char *printed_function)
{
    const Strings texts = after_keywords(printed_function);
    AsmSites sites = {0};
    AsmSites known = {0};
    if (!find_sites(function, true, &sites) || sites.count != texts.count)
        return known;
    for (size_t n = 0; n < sites.count; n++) {
        AsmSite site = sites.items[n];
        if (!read_statement(texts.items[n], &site.statement))
            continue;
        if (site.statement.operands.count != site.node->children.count)
            return (AsmSites){0};
        PUSH(known, site);
    }
    return known;
}
