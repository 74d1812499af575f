/* Recognises a counted `for`, whose number of iterations is known when it starts:
 *
 *     for (START; c < LIMIT; c += AMOUNT)
 *
 * The test may be any of < <= > >= !=, either way round. The step may be ++, --, +=, -=,
 * `c = c + AMOUNT` or `c = c - AMOUNT`. */
#ifndef KGEN_COUNTED_LOOPS_H
#define KGEN_COUNTED_LOOPS_H

#include "clang/unit.h"

typedef struct {
    CXCursor counter;
    const Node *condition, *step, *limit, *body;
    const Node *amount; /* NULL for ++ and -- */
    LoopForm form;
} CountedLoop;

/* `loop` is a `for` whose first token is in INPUT. Reports an error if it is not a counted loop. */
bool read_counted_loop(const Unit *unit, const Node *loop, CountedLoop *counted);
/* The offset after its semicolon, which libclang leaves out of some statements. */
size_t end_of_statement(const Unit *unit, const Node *statement);
/* The node may be NULL. */
bool mentions_variable(const Node *node, CXCursor variable);
/* The first `break`, `continue`, `return` or `goto` that leaves the statement, or NULL. */
const Node *jump_out_of(const Node *statement, bool counts_continue);

#endif
