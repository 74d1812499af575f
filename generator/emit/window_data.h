/* The data for a wrapper that calls the function on copies of its arrays: a window in registers
 * (plan/window.h), or a tile in shared memory (plan/tile.h).
 *
 * It has `loads` and `stores`, which move the bytes, and `on_copies`, the call between them. That
 * call gets stand-ins: pointers that lead to the copies, and small constants for the indices. */
#ifndef KGEN_WINDOW_DATA_H
#define KGEN_WINDOW_DATA_H

#include "plan/variant.h"
#include "support/template.h"

/* To the data of a body. The variant has a window or a tile. */
void add_window_data(json_t *data, const Kernel *kernel, const Variant *variant);
/* The host function that tells whether a launch may take that variant. */
const char *conditions_text(const Kernel *kernel, const Variant *variant);

#endif
