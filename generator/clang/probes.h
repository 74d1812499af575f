/* Questions that only the compiler can answer, such as a clause's value.
 *
 * A question that the present parse does not hold yet is remembered and is "pending". The caller
 * carries on without the answer; parse.c then parses again and repeats the whole analysis. */
#ifndef KGEN_PROBES_H
#define KGEN_PROBES_H

#include "clang/unit.h"

/* Where a question is asked. */
typedef struct {
    size_t offset;
    const char *template_head, *template_arguments; /* NULL outside a template */
    const char *base; /* a class whose members are in scope, or NULL */
} ProbeScope;

typedef struct {
    Node *body;        /* of a function with the statements; NULL if pending or wrong */
    const char *error; /* NULL unless wrong */
} Answer;

ProbeScope end_of_input(const Unit *unit);
Answer ask(Unit *unit, ProbeScope scope, const char *statements);
/* Sets `value` if the answer has a body. */
Answer ask_integer(Unit *unit, ProbeScope scope, const char *expression, long long *value);
bool has_pending_probes(const Unit *unit);

#endif
