/* Makes the table from which a launch looks for two calls that race, and finds the races that
 * need no launch to see. */
#ifndef KGEN_ANALYSE_RACES_H
#define KGEN_ANALYSE_RACES_H

#include "analyse/interpret/machine.h"

/* `arrays` give the regions their names. */
RaceTable find_races(const Machine *machine, const Accesses *arrays);
/* Into the present arena. */
RaceTable copy_race_table(const RaceTable *table);
bool is_same_race_table(const RaceTable *a, const RaceTable *b);

#endif
