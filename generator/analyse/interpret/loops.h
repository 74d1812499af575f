/* Loops on the abstract machine. Rehearsals find the counters and the number of rounds. A few
 * constant rounds are then run one by one; any others once, with a symbol for the round. */
#ifndef KGEN_INTERPRET_LOOPS_H
#define KGEN_INTERPRET_LOOPS_H

#include "analyse/interpret/machine.h"

void evaluate_loop(Machine *machine, const Ir *loop);

#endif
