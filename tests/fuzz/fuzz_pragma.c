/* The pragma parser, on any tokens. It must report a fault exactly when it refuses, and what it
 * accepts must obey the table of clauses, on which later passes rely without checking. */
#include "pragma/clauses.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Words, doubled signs such as :: and >>, and single bytes. */
static Phrases tokens_of(const char *text)
{
    Phrases tokens = {0};
    for (size_t at = 0, length = 0; text[at]; at += length) {
        length = 1 + (strchr(":<>&|", text[at]) && text[at + 1] == text[at]);
        while (is_word_byte(text[at]) && is_word_byte(text[at + length]))
            length++;
        if (!isspace((unsigned char)text[at]))
            PUSH(tokens, {slice(text + at, length), {"input.c", 1, (unsigned)at + 1}});
    }
    return tokens;
}

static void check_accepted(const Pragma *pragma)
{
    assert(pragma->directive < DIRECTIVE_COUNT);
    EACH(clause, pragma->clauses) {
        const ClauseRule *rule = &clause_rules[clause->id];
        assert(rule->directives & 1U << pragma->directive);
        assert(clause->arguments.count >= rule->fewest && clause->arguments.count <= rule->most);
        assert(rule->has_head ? clause->head.count : find_clause(pragma, clause->id) == clause);
        EACH(phrase, clause->head)
            assert(*phrase->text);
        EACH(phrase, clause->arguments)
            assert(rule->form == OF_NAMES ? is_identifier(phrase->text) : *phrase->text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Phrases tokens = tokens_of(slice((const char *)data, size));
    if (is_meant_for_kgen(tokens)) {
        Pragma pragma;
        const bool is_accepted = parse_pragma(tokens, &pragma);
        assert(is_accepted != has_errors_since(0));
        if (is_accepted)
            check_accepted(&pragma);
    }
    if (tokens.count)
        arguments_after(tokens);
    diagnostics_discard_since(0);
    arena_reset();
    return 0;
}
