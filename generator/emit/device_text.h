/* Small pieces of C++ that several templates' data share: types, flags, a kernel's arguments, and
 * polynomials as expressions in a wrapper. The polynomial 4*i + 4*n becomes
 * "4 * kgen_first.x + 4 * int64_t(n)", where `kgen_first` holds the indices of a thread's first
 * call.
 */
#ifndef KGEN_EMIT_DEVICE_TEXT_H
#define KGEN_EMIT_DEVICE_TEXT_H

#include "model.h"

typedef struct {
    unsigned flag;
    const char *name;
} FlagName;

/* Such as "A | B", or "0". `names` ends with a NULL name. */
const char *flags_text(unsigned flags, const FlagName *names);
/* Such as "uint32_t". */
const char *integer_type(Type type);
/* The type of a wrapper's first parameter, which describes its piece of the range. */
const char *piece_type(const Kernel *kernel);
/* The type in <kgen/wrapper/totals.h> for a reduction's operation, such as "kgen::add<float>". For
 * the user's own functions, it is the struct that source/combiner.tmpl defines. */
const char *operation_text(const Kernel *kernel, const Parameter *reduction);
/* An argument, or an integer or a pointer inside one. */
const char *argument_text(const Kernel *kernel, ArgumentPart part);
/* With `is_in_call`, it names the call's own indices, and otherwise those of `kgen_first`. */
const char *device_text(const Kernel *kernel, Polynomial value, bool is_in_call);
/* The address that lies `offset` bytes into an array, for the indices of `kgen_first`. */
const char *bytes_into(const Kernel *kernel, const Array *array, Polynomial offset);

#endif
