/* Judges the runtime's race check, and -Wrace, against a trace of the serial loop. */
#ifndef RACES_H
#define RACES_H

#include "layout.h"

/* Launches a trial in which two calls conflict. A refusal must leave the memory untouched, and must
 * name two calls and an element on which they do conflict. A planted race must be refused. */
bool check_conflict(const Case &of, const Trace &trace, const Placed &placed);

/* Checks a trial that has no race against kgen's -Wrace warnings, which are in kgen.log. */
bool check_unwarned(const Case &of, const Trial &trial);

bool is_warned(const Case &of);

#endif
