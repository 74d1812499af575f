/* The call of the user's function, as a wrapper writes it: "::saxpy(i, a, x, y)".
 *
 * Most arguments are the wrapper's variables of the same names. The others are built from those: an
 * index's class, a copy for a reference, or an accumulator's address less its subscript. */
#ifndef KGEN_EMIT_CALL_TEXT_H
#define KGEN_EMIT_CALL_TEXT_H

#include "plan/variant.h"

/* For each parameter NAME in `replaced`, the call passes the stand-in kgen_with_NAME. */
const char *call_text(const Kernel *kernel, const Variant *variant, Strings replaced);
/* The subscript of `reduce(op: p[subscript])`, as an int64_t that names the kernel's parameters. */
const char *subscript_text(const Kernel *kernel, const Subscript *subscript);

#endif
