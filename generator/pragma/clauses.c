/* The table of clauses, and the parser. The parser splits a clause's arguments at the commas that
 * no bracket encloses, and then checks them against the clause's row of the table. */
#include "pragma/clauses.h"

#include <ctype.h>
#include <kgen/abi.h>
#include <kgen/architectures.h>
#include <limits.h>
#include <string.h>

enum {
    KERNEL = 1 << DIRECTIVE_KERNEL,
    TEAM = 1 << DIRECTIVE_TEAM,
    LANES = 1 << DIRECTIVE_LANES,
    FOR = 1 << DIRECTIVE_FOR,
    BOTH = KERNEL | TEAM,
    ANY = BOTH | FOR,
    ALL = ANY | 1 << DIRECTIVE_SYMBOL,
    MANY = 256,
    DEEPEST_NESTING = 64
};

/* clang-format off */
const ClauseRule clause_rules[CLAUSE_COUNT] = {
    /* name, usage, directives, form, fewest, most, least, greatest, has_head, is_tunable */
    {"name",             "name(id)",                ALL,    OF_NAMES,       1, 1,    0, 0,                false, false},
    {"instance",         "instance(id: args...)",   BOTH,   OF_TEMPLATE_ARGUMENTS, 0, MANY, 0, 0,         true,  false},
    {"index",            "index(a, ...) with one to six names", KERNEL, OF_NAMES, 1, KGEN_MAX_INDICES, 0, 0, false, false},
    {"block",            "block(x[, y[, z]])",      ANY,    OF_EXPRESSIONS, 1, 3,    1, KGEN_BLOCK_LIMIT, false, true},
    {"items",            "items(k)",          KERNEL | FOR, OF_EXPRESSIONS, 1, 1,    1, 256,              false, true},
    {"max_threads",      "max_threads(t)",          TEAM,   OF_EXPRESSIONS, 1, 1,    1, KGEN_BLOCK_LIMIT, false, false},
    {"min_blocks",       "min_blocks(b)",           ANY,    OF_EXPRESSIONS, 1, 1,    0, 1 << 16,          false, true},
    {"min_warps_per_eu", "min_warps_per_eu(w)",     ANY,    OF_EXPRESSIONS, 1, 1,    0, 1 << 16,          false, true},
    {"unbounded",        "unbounded",               ANY,    OF_NAMES,       0, 0,    0, 0,                false, false},
    {"reduce",           "reduce(op: p, ...)",      KERNEL | LANES | FOR, OF_NAMES, 1, MANY, 1, 16384,      true,  false},
    {"active",           "active(p)",               KERNEL, OF_NAMES,       1, 1,    0, 0,                false, false},
    {"lanes",            "lanes(n) or lanes(auto)", ANY,    OF_EXPRESSIONS, 1, 1,    1, KGEN_BLOCK_LIMIT, false, true},
    {"shared",           "shared(bytes)",           BOTH,   OF_EXPRESSIONS, 1, 1,    0, 1 << 20,          false, false},
    {"tune",             "tune(clause: v, ...)",    ANY,    OF_EXPRESSIONS, 1, 32,   0, 0,                true,  false},
    {"scan",             "scan(op: p, ...)",        KERNEL, OF_NAMES,       1, MANY, 0, 0,                true,  false},
    {"final",            "final(f)",                KERNEL, OF_NAMES,       1, 1,    0, 0,                false, false},
    {"collapse",         "collapse(n)",             FOR,    OF_EXPRESSIONS, 1, 1,    0, 0,                false, false},
    {"stream",           "stream(s)",               FOR,    OF_EXPRESSIONS, 1, 1,    0, 0,                false, false},
    {"status",           "status(v)",               FOR,    OF_EXPRESSIONS, 1, 1,    0, 0,                false, false},
    {"cooperative",      "cooperative or cooperative(condition)", TEAM, OF_EXPRESSIONS, 0, 1, INT_MIN, INT_MAX,               false, false},
    {"cluster",          "cluster(x[, y[, z]])",    TEAM,   OF_EXPRESSIONS, 1, 3,    1, LARGEST_CLUSTER,  false, false},
};
/* clang-format on */

static const char *directive_names[DIRECTIVE_COUNT] = {"kernel", "team", "symbol", "lanes", "for"};

ClauseId clause_named(const char *name)
{
    ClauseId id = 0;
    while (id < CLAUSE_COUNT && !equal(name, clause_rules[id].name))
        id++;
    return id;
}

const Clause *find_clause(const Pragma *pragma, ClauseId id)
{
    EACH(clause, pragma->clauses)
        if (clause->id == id)
            return clause;
    return NULL;
}

bool is_identifier(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_' && !(*at & 0x80))
            return false;
    return *text && !isdigit((unsigned char)*text);
}

static Directive directive_named(const char *name)
{
    Directive directive = 0;
    while (directive < DIRECTIVE_COUNT && !equal(name, directive_names[directive]))
        directive++;
    return directive;
}

bool is_meant_for_kgen(Phrases tokens)
{
    if (!tokens.count)
        return false;
    const char *kgen = "kgen";
    const char *first = tokens.items[0].text;
    return is_one_of(first, "kgen kgen_kernel kgen_team kgen_symbol kgen_lanes kgen_for") ||
           (tokens.count > 1 && directive_named(tokens.items[1].text) != DIRECTIVE_COUNT &&
            *did_you_mean(first, (Strings){&kgen, 1}));
}

typedef struct {
    Phrases tokens;
    size_t at;
} Parser;

static bool next_is(const Parser *parser, const char *text)
{
    return parser->at < parser->tokens.count && equal(parser->tokens.items[parser->at].text, text);
}

/* Whether the `<` that is next opens template arguments: it follows a name, and a `>` closes it
 * before its bracket ends. */
static bool opens_angle(const Parser *parser)
{
    if (!next_is(parser, "<") || !is_identifier(parser->tokens.items[parser->at - 1].text))
        return false;
    int depth = 0;
    for (size_t at = parser->at; at < parser->tokens.count && depth >= 0; at++) {
        const char *text = parser->tokens.items[at].text;
        if (depth == 0 && is_one_of(text, "> >>"))
            return true;
        depth += is_one_of(text, "( [ {") - is_one_of(text, ") ] }");
    }
    return false;
}

/* Up to the next comma, closing parenthesis or, in a head, colon that no bracket encloses. */
static Phrase read_phrase(Parser *parser, bool in_head)
{
    const Phrase *tokens = parser->tokens.items;
    const Location where =
        tokens[parser->at < parser->tokens.count ? parser->at : parser->at - 1].where;
    Strings words = {0};
    int depth = 0;
    int angles = 0;
    for (; parser->at < parser->tokens.count && depth <= DEEPEST_NESTING; parser->at++) {
        const char *text = tokens[parser->at].text;
        if (depth == 0) {
            if (equal(text, ")") || (angles == 0 && is_one_of(text, in_head ? ", :" : ",")))
                break;
            if (angles < DEEPEST_NESTING && opens_angle(parser))
                angles++;
            else if (is_one_of(text, "> >>"))
                angles -= kgen_lesser(angles, (int)strlen(text));
        }
        depth += is_one_of(text, "( [ {") - is_one_of(text, ") ] }");
        PUSH(words, text);
    }
    if (depth > DEEPEST_NESTING) {
        error_at(where, "brackets nest deeper than the limit of %d", DEEPEST_NESTING);
        parser->at = parser->tokens.count;
    }
    return (Phrase){join(words, " "), where};
}

static Phrases read_phrases(Parser *parser, bool in_head)
{
    Phrases phrases = {0};
    if (next_is(parser, ")"))
        return phrases;
    for (;; parser->at++) {
        PUSH(phrases, read_phrase(parser, in_head));
        if (!next_is(parser, ","))
            return phrases;
    }
}

/* False if the parenthesis is never closed. */
static bool read_arguments(Parser *parser, bool has_head, Clause *clause)
{
    parser->at++;
    clause->arguments = read_phrases(parser, has_head);
    if (has_head && next_is(parser, ":")) {
        parser->at++;
        clause->head = clause->arguments;
        clause->arguments = read_phrases(parser, false);
    }
    if (!next_is(parser, ")"))
        return false;
    parser->at++;
    return true;
}

Phrases arguments_after(Phrases tokens)
{
    Parser parser = {tokens, 1};
    Clause clause = {0};
    return next_is(&parser, "(") && read_arguments(&parser, false, &clause) ? clause.arguments
                                                                            : (Phrases){0};
}

bool combines(const Clause *clause)
{
    return clause->id == CLAUSE_REDUCE || clause->id == CLAUSE_SCAN;
}

/* Leaves the name in `argument`, if one pair of brackets is all that follows it. */
static Brackets split_brackets(Phrase *argument, Directive directive)
{
    const char *open = strstr(argument->text, " [ ");
    if (!open || !ends_with(open + 2, " ]") || !open[4])
        return (Brackets){0};
    const char *inside = slice(open + 3, strlen(open) - 5);
    argument->text = slice(argument->text, (size_t)(open - argument->text));
    if (strstr(inside, "] [") && directive != DIRECTIVE_FOR) {
        error_at(argument->where,
                 "'%s' may have only one pair of brackets; declare it as a pointer to single "
                 "elements, and write %s[i * n + j]",
                 argument->text, argument->text);
        return (Brackets){0};
    }
    if (starts_with(inside, "0 : "))
        return (Brackets){.length = inside + 4};
    if (!strchr(inside, '?') && (strstr(format(" %s ", inside), " : ")))
        error_at(argument->where, "write this array section as %s[0:N], with a constant N",
                 argument->text);
    return (Brackets){.subscript = inside};
}

static void check_head(const Clause *clause)
{
    const Phrase first = clause->head.items[0];
    if (combines(clause)) {
        const bool is_builtin =
            clause->head.count == 1 &&
            (is_one_of(first.text, "+ min max & | ^ && ||") || equal(first.text, "*"));
        const bool names_functions =
            clause->head.count == 2 && *first.text && *clause->head.items[1].text;
        if (!is_builtin && !names_functions)
            error_at(
                first.where,
                "'%s' is not a reduction operator: write one of + * min max & | ^ && ||, or two "
                "functions, as in %s(combine, init: p)",
                first.text, clause_rules[clause->id].name);
    } else if (clause->head.count != 1 || !is_identifier(first.text)) {
        error_at(first.where, "expected one name before the colon, as in %s",
                 clause_rules[clause->id].usage);
    } else if (clause->id == CLAUSE_TUNE) {
        Strings tunable = {0};
        for (ClauseId id = 0; id < CLAUSE_COUNT; id++)
            if (clause_rules[id].is_tunable)
                PUSH(tunable, clause_rules[id].name);
        if (!strings_contain(tunable, first.text))
            error_at(first.where, "'%s' cannot be tuned (%s can)%s", first.text,
                     join(tunable, ", "), did_you_mean(first.text, tunable));
    }
}

static void check_clause(const Pragma *pragma, const Clause *clause)
{
    const ClauseRule *rule = &clause_rules[clause->id];
    if (!(rule->directives & 1U << pragma->directive)) {
        error_at(clause->where, "'%s' is not a clause of '#pragma kgen %s'", rule->name,
                 directive_names[pragma->directive]);
        if (clause->id == CLAUSE_MAX_THREADS && pragma->directive == DIRECTIVE_KERNEL)
            note_at(clause->where, "block(n) sets a kernel's threads per block");
        return;
    }
    if (!rule->has_head && find_clause(pragma, clause->id))
        error_at(clause->where, "'%s' is given twice", rule->name);
    if (clause->arguments.count < rule->fewest || clause->arguments.count > rule->most ||
        (rule->has_head && !clause->head.count)) {
        error_at(clause->where, "wrong arguments for '%s': write %s", rule->name, rule->usage);
        return;
    }
    if (rule->has_head)
        check_head(clause);
    EACH(argument, clause->arguments)
        if (!*argument->text || (rule->form == OF_NAMES && !is_identifier(argument->text)))
            error_at(argument->where, "expected %s here, as in %s",
                     rule->form == OF_NAMES ? "a name" : "an argument", rule->usage);
}

static void read_clause(Parser *parser, Pragma *pragma)
{
    const Phrase word = parser->tokens.items[parser->at++];
    Clause clause = {.id = clause_named(word.text), .where = word.where};
    const bool is_known = clause.id != CLAUSE_COUNT;
    if (!is_known) {
        Strings names = {0};
        for (ClauseId id = 0; id < CLAUSE_COUNT; id++)
            PUSH(names, clause_rules[id].name);
        error_at(word.where,
                 is_identifier(word.text) ? "unknown clause '%s'%s"
                                          : "expected a clause, not '%s'%s",
                 word.text, did_you_mean(word.text, names));
    }
    if (next_is(parser, "(") &&
        !read_arguments(parser, is_known && clause_rules[clause.id].has_head, &clause)) {
        error_at(word.where, "missing ')' after the arguments of '%s'", word.text);
        parser->at = parser->tokens.count;
    } else if (is_known) {
        for (size_t n = 0; combines(&clause) && n < clause.arguments.count; n++) {
            const Brackets brackets = split_brackets(&clause.arguments.items[n], pragma->directive);
            PUSH(clause.brackets, brackets);
        }
        check_clause(pragma, &clause);
        PUSH(pragma->clauses, clause);
    }
}

bool parse_pragma(Phrases tokens, Pragma *pragma)
{
    enum { MOST_TOKENS = 8192 };
    const size_t mark = diagnostics_mark();
    const Phrase first = tokens.items[0];
    *pragma = (Pragma){.where = first.where};
    if (!equal(first.text, "kgen")) {
        error_at(first.where, "unknown pragma '%s'; did you mean '%s'?", first.text,
                 starts_with(first.text, "kgen_") ? format("kgen %s", first.text + 5) : "kgen");
        return false;
    }
    if (tokens.count < 2 || tokens.count > MOST_TOKENS) {
        error_at(first.where, "%s",
                 tokens.count < 2
                     ? "expected 'kernel', 'team', 'for', 'symbol' or 'lanes' after 'kgen'"
                     : format("this pragma is longer than the limit of %d tokens", MOST_TOKENS));
        return false;
    }
    const Phrase second = tokens.items[1];
    pragma->directive = directive_named(second.text);
    if (pragma->directive == DIRECTIVE_COUNT) {
        error_at(second.where,
                 "unknown directive '%s' (there are kernel, team, for, symbol and lanes)%s",
                 second.text,
                 did_you_mean(second.text, (Strings){directive_names, DIRECTIVE_COUNT}));
        return false;
    }
    for (Parser parser = {tokens, 2}; parser.at < tokens.count;) {
        if (next_is(&parser, ","))
            parser.at++;
        else
            read_clause(&parser, pragma);
    }
    return !has_errors_since(mark);
}
