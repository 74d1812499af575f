/* Which variables with static storage a kernel uses, and whether it writes them.
 *
 * The analysis ignores the order of statements. For each local variable, parameter and result it
 * finds the globals that it may point into, and whether it may differ from one index to the next.
 * It repeats over the kernel's functions until nothing changes. A pointer that goes where it cannot
 * follow counts as a write. */
#ifndef KGEN_ANALYSE_GLOBALS_H
#define KGEN_ANALYSE_GLOBALS_H

#include "model.h"

/* Adds to kernel->globals. */
void find_globals(Kernel *kernel, const Body *body);
/* The variables under `#pragma kgen symbol` that have a copy on the host, and that any of INPUT's
 * device code uses. A call that kgen cannot see may reach any of them. */
GlobalUses find_symbols_of_file(const Module *module);

#endif
