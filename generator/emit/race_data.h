/* Two tables of a kernel's descriptor, which <kgen/races.h> explains. In the race table, a launch
 * looks for two calls that touch one element. The tail table tells it whether the range may end
 * inside a warp or a block. The analyses have built both; this only writes them as text. */
#ifndef KGEN_RACE_DATA_H
#define KGEN_RACE_DATA_H

#include "model.h"
#include "support/template.h"

void add_race_data(json_t *data, const Kernel *kernel);

#endif
