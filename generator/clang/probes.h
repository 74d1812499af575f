/* Probes: small functions that kgen adds to INPUT's text to learn what libclang's API does not
 * tell, such as the value of a clause. For `block(2 * N)` the probe is
 *
 *     void kgen_probe_0() { constexpr auto kgen_value = (2 * N); }
 *
 * and the answer is read from its tree. A probe that the present parse does not hold yet is
 * "pending". The caller continues without the answer; read.c then parses again and repeats the
 * whole analysis. */
#ifndef KGEN_PROBES_H
#define KGEN_PROBES_H

#include "clang/unit.h"

/* Where a probe goes, and so which names it can use. */
typedef struct {
    size_t offset;
    const char *template_head, *template_arguments; /* NULL outside a template */
    const char *base; /* a class whose members are in scope, or NULL */
} ProbeScope;

typedef struct {
    Node *body;        /* of the probe's function; NULL if it is pending or has an error */
    const char *error; /* NULL unless the probe does not compile */
} Answer;

ProbeScope end_of_input(const Unit *unit);
Answer ask(Unit *unit, ProbeScope scope, const char *statements);
/* Sets `value` if the answer has a body. */
Answer ask_integer(Unit *unit, ProbeScope scope, const char *expression, long long *value);
bool has_pending_probes(const Unit *unit);

#endif
