/* Reads the description of an array that another library gives by DLPack. */
#ifndef KGEN_CORE_DLPACK_H
#define KGEN_CORE_DLPACK_H

#include <kgen.h>

#pragma GCC visibility push(hidden)

typedef struct kgen_array_view {
    char *address;
    int64_t size;    /* in bytes */
    int device_type; /* KGEN_DLPACK_CPU for any host memory; managed memory is the GPU's */
    int device;
    bool is_contiguous; /* in row-major order */
    bool is_read_only;
} kgen_array_view;

/* `managed` is a DLManagedTensor, or with `is_versioned` a DLManagedTensorVersioned. The address is
 * NULL if the array has no memory. */
kgen_array_view kgen_view_tensor(const void *managed, bool is_versioned);

#pragma GCC visibility pop

#endif
