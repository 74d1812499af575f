/* The effects of a kernel: barriers, atomics, unseen code and the like (see Effect in ir/ir.h).
 * Each comes from a vendor's function or an opaque node. For messages, the kernel keeps the
 * shortest chain of calls that leads there. */
#ifndef KGEN_EFFECTS_H
#define KGEN_EFFECTS_H

#include "backends.h"
#include "model.h"

/* Adds those of `root` that the kernel does not have yet. */
void find_effects(Function *root, const Backend *backend, Kernel *kernel);

#endif
