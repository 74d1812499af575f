/* The part of the private contract (<kgen/abi.h>) between a generated Python module and its
 * library.
 *
 * ctypes cannot pass every C type by value, so the module packs a call into bytes, with no padding:
 *
 *     the stream, and the device's ordinal or -1 for the current one, 8 bytes each
 *     a kgen_range for each index, or a team's kgen_grid
 *     each argument of the launcher; a pointer is followed by its array's size in bytes, in 8 bytes
 *
 * The size is -1 for a result that the module is to return. Each kernel has an entry point that
 * hands those bytes to kgen_python_launch. */
#ifndef KGEN_PYTHON_H
#define KGEN_PYTHON_H

#include <kgen/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { KGEN_PYTHON_TOO_SHORT = -1 };

/* Calls the launcher. `arguments` are numbered as the kernel's are, and need not be aligned. */
typedef kgen_status kgen_python_launcher(kgen_stream stream, const kgen_range *ranges,
                                         const kgen_grid *grid, void *const *arguments);

/* `kinds` has a letter for each packed argument: 'p' for a pointer and 'v' for a value. Returns a
 * kgen_status, or KGEN_PYTHON_TOO_SHORT if a certain access lies outside its array. */
int kgen_python_launch(const kgen_kernel *kernel, const char *kinds, const char *packed,
                       kgen_python_launcher *launcher);

#ifdef __cplusplus
}

/* DLPack's number for the kind of device that runs the kernels. */
#if defined(KGEN_ON_NVIDIA)
#define KGEN_PYTHON_DEVICE_TYPE 2
#elif defined(KGEN_ON_AMD)
#define KGEN_PYTHON_DEVICE_TYPE 10
#else
#define KGEN_PYTHON_DEVICE_TYPE 1
#endif

/* An aligned copy of an argument, whose type may have no default constructor. This is read after
 * the user's macros, so each name has kgen's prefix. */
template <class kgen_type> union kgen_unpacked {
    kgen_type kgen_value;

    explicit kgen_unpacked(const void *kgen_bytes)
    {
        __builtin_memcpy((void *)this, kgen_bytes, sizeof(kgen_type));
    }

    ~kgen_unpacked() {}
};
#endif

#endif
