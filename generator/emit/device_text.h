/* Polynomials and arguments as expressions in a wrapper. */
#ifndef KGEN_EMIT_DEVICE_TEXT_H
#define KGEN_EMIT_DEVICE_TEXT_H

#include "model.h"

/* Such as "uint32_t". */
const char *integer_type(Type type);
const char *argument_text(const Kernel *kernel, ArgumentPart part);
/* Within a call the indices are its own. Elsewhere they are those of `kgen_first`. */
const char *device_text(const Kernel *kernel, Polynomial value, bool is_in_call);
/* The address at that offset, for the indices of `kgen_first`. */
const char *bytes_into(const Kernel *kernel, const Array *array, Polynomial offset);

#endif
