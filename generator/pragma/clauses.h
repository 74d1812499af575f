/* The grammar of kgen's pragmas: the table of clauses, and a parser that works on tokens alone. In
 *
 *     #pragma kgen kernel block(64, 4) reduce(+: sum)
 *
 * `kernel` is the directive, and there are two clauses. The second has the head `+` and the
 * argument `sum`. Arguments stay text; clang/ evaluates them later. */
#ifndef KGEN_CLAUSES_H
#define KGEN_CLAUSES_H

#include "support/diagnostics.h"

typedef enum {
    DIRECTIVE_KERNEL,
    DIRECTIVE_TEAM,
    DIRECTIVE_SYMBOL,
    DIRECTIVE_LANES,
    DIRECTIVE_FOR,
    DIRECTIVE_COUNT
} Directive;

typedef enum {
    CLAUSE_NAME,
    CLAUSE_INSTANCE,
    CLAUSE_INDEX,
    CLAUSE_BLOCK,
    CLAUSE_ITEMS,
    CLAUSE_MAX_THREADS,
    CLAUSE_MIN_BLOCKS,
    CLAUSE_MIN_WARPS_PER_EU,
    CLAUSE_UNBOUNDED,
    CLAUSE_REDUCE,
    CLAUSE_ACTIVE,
    CLAUSE_LANES,
    CLAUSE_SHARED,
    CLAUSE_TUNE,
    CLAUSE_SCAN,
    CLAUSE_FINAL,
    CLAUSE_COLLAPSE,
    CLAUSE_STREAM,
    CLAUSE_STATUS,
    CLAUSE_COOPERATIVE,
    CLAUSE_CLUSTER,
    CLAUSE_COUNT
} ClauseId;

enum { LARGEST_CLUSTER = 16 }; /* in blocks */

typedef enum { OF_NAMES, OF_EXPRESSIONS, OF_TEMPLATE_ARGUMENTS } ArgumentForm;

typedef struct {
    const char *name;
    const char *usage;
    unsigned directives; /* a bit for each that takes it */
    ArgumentForm form;
    size_t fewest, most; /* the number of arguments, after the colon if there is one */
    int least, greatest; /* the range of each argument's value */
    bool has_head;       /* as in reduce(HEAD: arguments); such a clause may be repeated */
    bool is_tunable;
} ClauseRule;

extern const ClauseRule clause_rules[CLAUSE_COUNT];

/* A token, or a run of them joined by spaces. */
typedef struct {
    const char *text;
    Location where;
} Phrase;

typedef LIST(Phrase) Phrases;

/* What follows a name in reduce(): `y[r]` has a subscript, and `p[0:N]` a length. Or NULLs.
 * A loop's `c[i][j]` has the subscript "i ] [ j". */
typedef struct {
    const char *subscript, *length;
} Brackets;

typedef struct {
    ClauseId id;
    Location where;
    Phrases head, arguments;
    LIST(Brackets) brackets; /* of reduce() and scan(): one for each argument, which is a name */
} Clause;

typedef struct {
    Directive directive;
    Location where;
    LIST(Clause) clauses;
} Pragma;

/* CLAUSE_COUNT if there is none of that name. */
ClauseId clause_named(const char *name);

bool is_identifier(const char *text);
/* Whether it is reduce() or scan(). */
bool combines(const Clause *clause);
/* Whether the tokens after `#pragma` are meant for kgen, even with its name misspelt. */
bool is_meant_for_kgen(Phrases tokens);
/* Reports every fault that it finds. `tokens` is what follows `#pragma`. */
bool parse_pragma(Phrases tokens, Pragma *pragma);
/* The arguments of `name(a, b)`, with which `tokens` begins. */
Phrases arguments_after(Phrases tokens);
/* The first such clause, or NULL. */
const Clause *find_clause(const Pragma *pragma, ClauseId id);

#endif
