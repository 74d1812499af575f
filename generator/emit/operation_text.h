/* The C++ type that stands for a reduction's operation in <kgen/wrapper/totals.h>. */
#ifndef KGEN_EMIT_OPERATION_TEXT_H
#define KGEN_EMIT_OPERATION_TEXT_H

#include "model.h"

/* Such as "kgen::add<float>". For a combiner, it names the struct that kernels.tmpl defines. */
const char *operation_text(const Kernel *kernel, const Parameter *reduction);

#endif
