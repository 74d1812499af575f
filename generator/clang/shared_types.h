/* The types that host code and kernels must lay out alike. */
#ifndef KGEN_SHARED_TYPES_H
#define KGEN_SHARED_TYPES_H

#include "clang/reading.h"
#include "clang/types.h"

/* Adds what a launcher's parameter of this type leads to. */
void note_shared_types(KernelReading *reading, CXType type, bool is_address,
                       const TypeNaming *naming);
/* Marks the types that another architecture lays out otherwise. */
void merge_shared_types(Module *module, const Module *other);

#endif
