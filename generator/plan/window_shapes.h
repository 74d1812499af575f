/* Which windows (see window.h) are worth having, and their shapes: how many calls along x, and how
 * many rows. bench/loops and bench/stencils measure these choices. */
#ifndef KGEN_WINDOW_SHAPES_H
#define KGEN_WINDOW_SHAPES_H

#include "backends.h"
#include "plan/variant.h"

/* `items` is the pragma's, or 0. Each gives NULL if none is legal or would pay. */

/* A window of 16-byte words. `obstacle` gets what rules it out, if the user could change that. */
const Window *wide_window(const Kernel *kernel, int items, const Backend *backend,
                          Reason *obstacle);
/* A window with words of two elements, or four bytes. Rows with a halo are often aligned to
 * that. */
const Window *narrow_window(const Kernel *kernel, int items, const Backend *backend);
/* A window of 4-byte words, for narrow elements that cannot all be copied, as under a mask. A
 * warp's calls then still cover whole cache lines. It needs restrict pointers. */
const Window *partial_window(const Kernel *kernel, const Backend *backend);

/* Gives the variant its items, its block and its least range. */
void apply_window_shape(Variant *variant, int items);

#endif
