/* The private contract between a generated Python module and its shared library.
 *
 * ctypes is slow for each argument, and cannot pass every C type by value. So each kernel has an
 * entry point that takes a whole call as bytes, with no padding:
 *
 *     the kgen_stream
 *     a kgen_range for each index, or a team's kgen_grid
 *     each argument of the launcher: a value as C has it, or a kgen_python_array for a pointer
 *
 * The module checks the arguments' types, and the runtime checks all else. */
#ifndef KGEN_PYTHON_H
#define KGEN_PYTHON_H

#include <kgen/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* DLPack's numbers for the kinds of device. */
enum { KGEN_DLPACK_CPU = 1, KGEN_DLPACK_CUDA = 2, KGEN_DLPACK_ROCM = 10 };

/* Entry points return this or a kgen_status. kgen_last_error() has the message for both. */
enum { KGEN_PYTHON_BAD_ARRAY = -1 };

enum { KGEN_PYTHON_TENSOR = -1, KGEN_PYTHON_VERSIONED_TENSOR = -2 };

/* A DLPack tensor, if `size` is one of the two above. Otherwise it is NULL, or that many bytes of
 * the module's own, such as for a result that it will return. */
typedef struct kgen_python_array {
    char *address;
    int64_t size;
} kgen_python_array;

typedef struct kgen_python_parameter {
    const char *name; /* NULL unless it is a pointer */
    bool is_written;
    uint32_t alignment;
    uint32_t least_size; /* of a reduction's result, in bytes; otherwise 0 */
} kgen_python_parameter;

typedef struct kgen_python_function {
    int device_type; /* that runs the kernels */
    uint32_t parameter_count;
    const kgen_python_parameter *parameters;
} kgen_python_function;

/* Calls NAME_launch. `arguments` are numbered as the kernel's are, and need not be aligned. */
typedef kgen_status kgen_python_launcher(kgen_stream stream, const kgen_range *ranges,
                                         const kgen_grid *grid, void *const *arguments);
int kgen_python_launch(const kgen_python_function *function, const char *packed,
                       const kgen_kernel *kernel, kgen_python_launcher *launcher);

/* Calls a symbol's NAME_upload or NAME_download. The function has one parameter, and no range. */
typedef kgen_status kgen_python_copier(kgen_stream stream, void *memory, size_t bytes);
int kgen_python_copy(const kgen_python_function *function, const char *packed,
                     kgen_python_copier *copier);

#ifdef __cplusplus
}

#if defined(KGEN_ON_NVIDIA)
#define KGEN_DLPACK_DEVICE KGEN_DLPACK_CUDA
#elif defined(KGEN_ON_AMD)
#define KGEN_DLPACK_DEVICE KGEN_DLPACK_ROCM
#else
#define KGEN_DLPACK_DEVICE KGEN_DLPACK_CPU
#endif

/* An aligned copy of an argument, whose type may have no default constructor. */
template <class kgen_type> union kgen_unpacked {
    kgen_type kgen_value;

    explicit kgen_unpacked(const void *kgen_bytes)
    {
        __builtin_memcpy((void *)this, kgen_bytes, sizeof(kgen_type));
    }
};
#endif

#endif
