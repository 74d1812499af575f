/* Makes a kernel's race table, from which each launch looks for two calls that race.
 *
 * The table lists each load and store whose address and condition a launch can compute. For a
 * store, it also says what the value is computed from, since stores of equal values are no race. An
 * access that a launch cannot compute is left out, so a race that depends on the data is missed.
 * <kgen/races.h> has the format. */
#ifndef KGEN_ANALYSE_RACES_H
#define KGEN_ANALYSE_RACES_H

#include "analyse/interpret/machine.h"

RaceTable find_races(const Machine *machine);
/* Copies it into the present arena, and takes the sizes of elements from `arrays`. */
RaceTable copy_race_table(const RaceTable *table, const Accesses *arrays);
bool is_same_race_table(const RaceTable *a, const RaceTable *b);

#endif
