/* A plain variable under `#pragma kgen symbol` stays in host memory, and each file has a copy of it
 * on the device, which runtime/core/symbols.c keeps up to date. The generator puts KGEN_GLOBAL
 * around its name in the functions that kernels reach, so each side finds its own.
 *
 * The cpu backend needs no copy. A test may ask the emulator for one with KGEN_COPIES_GLOBALS; the
 * host must then call none of those functions. */
#ifndef KGEN_WRAPPER_GLOBALS_H
#define KGEN_WRAPPER_GLOBALS_H

#include <kgen/abi.h>
#include <kgen/target.h>

#if defined(KGEN_ON_HOST) && !defined(KGEN_COPIES_GLOBALS)

#define KGEN_GLOBAL(finder, ...) __VA_ARGS__
#define KGEN_HIDE_GLOBAL(name, finder, ...)
#define KGEN_DECLARE_COPY(finder)
#define KGEN_DEFINE_COPY(finder, copy, ...)
#define KGEN_COPY_ADDRESS(copy) nullptr

#else

#if defined(KGEN_ON_HOST) || defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define KGEN_THIS_SIDE(copy, ...) copy
#else
#define KGEN_THIS_SIDE(copy, ...) (void *)&__VA_ARGS__
#endif

/* The copy is an array of bytes, and `finder` is a function that returns its address. Kernels use
 * it before it is defined, and its type is not yet known at the top of the file. */
#define KGEN_GLOBAL(finder, ...) (*(__typeof__(__VA_ARGS__) *)finder())
#define KGEN_HIDE_GLOBAL(name, finder, ...)                                                        \
    __attribute__((__unused__)) auto &name = KGEN_GLOBAL(finder, __VA_ARGS__);
#define KGEN_DECLARE_COPY(finder)                                                                  \
    static __host__ __device__ inline __attribute__((__unused__)) void *finder();
#define KGEN_DEFINE_COPY(finder, copy, ...)                                                        \
    alignas(__alignof__(__VA_ARGS__)) static __device__ unsigned char copy[sizeof(__VA_ARGS__)];   \
    static __host__ __device__ inline void *finder()                                               \
    {                                                                                              \
        return KGEN_THIS_SIDE(copy, __VA_ARGS__);                                                  \
    }
#define KGEN_COPY_ADDRESS(copy) (const void *)&copy

#endif

/* Lets the runtime find a symbol for as long as its file is loaded. */
struct kgen_registration {
    kgen_symbol *const symbol;

    explicit kgen_registration(kgen_symbol *known) : symbol(known) { kgen_symbol_register(symbol); }
    ~kgen_registration() { kgen_symbol_unregister(symbol); }
};

#endif
