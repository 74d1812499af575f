/* Loops on the abstract machine. Dry runs of the body first find the counters and the number of
 * iterations. A loop of a few constant iterations is then unrolled. Any other is run once, with a
 * symbol for the iteration's number: in
 *
 *     for (k = 0; k < n; k++) sum += x[k];
 *
 * the one load is x[{0..n - 1}]. */
#ifndef KGEN_INTERPRET_LOOPS_H
#define KGEN_INTERPRET_LOOPS_H

#include "analyse/interpret/machine.h"

void evaluate_loop(Machine *machine, const Ir *loop);

#endif
