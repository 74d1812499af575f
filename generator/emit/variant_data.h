/* One variant of a kernel, as the data that templates read: its wrapper, its row in the
 * descriptor, and its line in --explain. The kind of wrapper picks one template of
 * templates/wrapper/, which is rendered here as `body_text`. */
#ifndef KGEN_EMIT_VARIANT_DATA_H
#define KGEN_EMIT_VARIANT_DATA_H

#include "plan/variant.h"
#include "support/template.h"

/* `of_kernel` is the kernel's own data, which the body reads too. */
json_t *variant_data(const json_t *of_kernel, const Kernel *kernel, const Variant *variant);

#endif
