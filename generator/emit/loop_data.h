/* The descriptor of a `#pragma kgen for`: its loops, and the variables that its body takes from
 * outside. A launch checks with it that the device can reach those, and that copies of them will
 * do. The data goes into the kernel's, as `in_place`. */
#ifndef KGEN_LOOP_DATA_H
#define KGEN_LOOP_DATA_H

#include "model.h"
#include "support/template.h"

void add_loop_data(json_t *data, const Kernel *kernel);

#endif
