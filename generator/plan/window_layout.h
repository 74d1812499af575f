/* Where a window's rows lie in its buffer.
 *
 * The function finds a row by its own subscripts, so the layout follows from the stand-ins. They
 * must keep apart the rows that are apart in memory, must not make a subscript wrap, and should be
 * small. This tries a few values for each, and keeps the first that do. */
#ifndef KGEN_WINDOW_LAYOUT_H
#define KGEN_WINDOW_LAYOUT_H

#include "plan/window.h"

/* Gives values to the window's stand-ins, and places to its arrays. Returns NULL, or an array that
 * has no place, and then `obstacle` says why. */
const Array *lay_out_window(const Kernel *kernel, Window *window, int64_t most_bytes,
                            Reason *obstacle);

#endif
