/* The two structs have the layout that version 1 of DLPack fixes. */
#include "dlpack.h"

#include <kgen/python.h>

enum { CUDA_PINNED = 3, ROCM_PINNED = 11, CUDA_MANAGED = 13, READ_ONLY = 1 };

typedef struct tensor {
    char *data;
    int32_t device_type, device;
    int32_t rank;
    uint8_t code, bits;
    uint16_t lanes;
    const int64_t *shape;
    const int64_t *strides; /* in elements; NULL for a contiguous array */
    uint64_t byte_offset;
} tensor;

typedef struct versioned_tensor {
    uint32_t major, minor;
    void *context;
    void (*deleter)(void *);
    uint64_t flags;
    tensor tensor;
} versioned_tensor;

kgen_array_view kgen_view_tensor(const void *managed, bool is_versioned)
{
    const versioned_tensor *versioned = managed;
    const tensor *array = is_versioned ? &versioned->tensor : managed;
    uint64_t count = 1;
    bool is_contiguous = true;
    for (int32_t axis = array->rank - 1; axis >= 0; axis--) {
        if (array->strides && array->shape[axis] != 1 && (uint64_t)array->strides[axis] != count)
            is_contiguous = false;
        count *= (uint64_t)array->shape[axis];
    }
    const int type = array->device_type;
    return (kgen_array_view){.address = array->data ? array->data + array->byte_offset : NULL,
                             .size = (int64_t)(count * array->bits * array->lanes / 8),
                             .device_type = type == CUDA_PINNED || type == ROCM_PINNED
                                                ? KGEN_DLPACK_CPU
                                            : type == CUDA_MANAGED ? KGEN_DLPACK_CUDA
                                                                   : type,
                             .device = array->device,
                             .is_contiguous = is_contiguous || !count,
                             .is_read_only = is_versioned && (versioned->flags & READ_ONLY)};
}
