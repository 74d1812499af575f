/* Makes the table from which a launch looks for two calls that race. */
#ifndef KGEN_ANALYSE_RACES_H
#define KGEN_ANALYSE_RACES_H

#include "analyse/interpret/machine.h"

RaceTable find_races(const Machine *machine);
/* Into the present arena. It counts elements as `arrays` do. */
RaceTable copy_race_table(const RaceTable *table, const Accesses *arrays);
bool is_same_race_table(const RaceTable *a, const RaceTable *b);

#endif
