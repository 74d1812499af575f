/* The candidates of a kernel: other values for its block(), items(), lanes() and min_blocks(), each
 * with the wrappers that it would get. A tuning run compares them with the default. */
#ifndef KGEN_CANDIDATES_H
#define KGEN_CANDIDATES_H

#include "plan/plan.h"

typedef struct {
    const char *label; /* the clauses that the pragma would need, such as "block(128) items(2)" */
    Variants variants;
} Candidate;

typedef LIST(Candidate) Candidates;

/* Reports the tune() lists that could change what the kernel computes, or are too long. */
void check_tune_lists(const Kernel *kernel);
/* No two of them have the same wrappers, and none has the plan's own. */
Candidates candidates_for(const Plan *plan, const Options *options);
/* Equal for two lists if they would behave alike. Fingerprints hash it, so it must not change for
 * wrappers that do not. */
const char *describe_variants(Variants variants);

#endif
