/* The text of a wrapper that calls the function on copies: a window's or a tile's. */
#ifndef KGEN_WINDOW_DATA_H
#define KGEN_WINDOW_DATA_H

#include "plan/variant.h"
#include "support/template.h"

/* Adds `body_text` and `conditions_text` to the variant's data. `of_kernel` has the parameters. */
void add_window_data(json_t *data, const json_t *of_kernel, const Kernel *kernel,
                     const Variant *variant);
/* A copy of the kernel's data, with the names that the three window_*.tmpl read. */
json_t *window_data(const json_t *of_kernel, const Window *window);

#endif
