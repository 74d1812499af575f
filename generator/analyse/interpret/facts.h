/* What the conditions on a path say, and how that narrows a subscript. After `if (i > 0)`, i is
 * rewritten as not_negative(i - 1) + 1, so the interval of x[i - 1] starts at 0 and not at -1. */
#ifndef KGEN_INTERPRET_FACTS_H
#define KGEN_INTERPRET_FACTS_H

#include "analyse/interpret/machine.h"

/* Facts may be forgotten, but never made up. */
const Fact *with_fact(const Fact *facts, Polynomial value, bool is_not_zero);
const Fact *with_facts(const Fact *facts, const Fact *more);
bool has_fact(const Fact *facts, Polynomial value, bool is_not_zero);
const Fact *common_facts(const Fact *a, const Fact *b);
/* Equal to `value` wherever the facts hold, and with an interval that may be smaller. */
Polynomial narrow(Symbols *symbols, Polynomial value, const Fact *facts);

#endif
