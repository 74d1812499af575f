/* A reduction's subscript as device code. */
#ifndef KGEN_EMIT_SUBSCRIPT_TEXT_H
#define KGEN_EMIT_SUBSCRIPT_TEXT_H

#include "model.h"

/* It names the kernel's parameters, and is an int64_t. */
const char *subscript_text(const Kernel *kernel, const Subscript *subscript);

#endif
