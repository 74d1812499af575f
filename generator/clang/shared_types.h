/* Records the layout of the types that host code passes to kernels, so that the generated files can
 * assert that both sides agree on it. shared_types.c says which types those are. */
#ifndef KGEN_SHARED_TYPES_H
#define KGEN_SHARED_TYPES_H

#include "clang/reading.h"
#include "clang/types.h"

/* Adds the types that a launcher's parameter of this type holds or points to. */
void note_shared_types(KernelReading *reading, CXType type, bool is_address,
                       const TypeNaming *naming);
/* Notes the types that have another size on the other target. */
void merge_shared_types(Module *module, const Module *other);

#endif
