/* The C++ that generated wrappers are made of. Programs do not use it.
 * <kgen/abi.h> defines the terms.
 *
 * A wrapper calls one function template of these headers. It passes a lambda that calls the user's
 * function, and the template decides which thread makes which call:
 *
 *     using kgen_tiling = kgen::tiling<kgen::indices<int>, 256, 1, 1, 4, 1>;
 *     kgen::for_each_in_range<kgen_tiling>(
 *         kgen_part, [&](const kgen::place &, int i) { ::saxpy(i, a, x, y); });
 *
 * Start with wrapper/tiling.h, wrapper/totals.h and wrapper/walks.h, which that example uses. The
 * form of this code is tuned: after a change, compare the machine code or measure. */
#ifndef KGEN_WRAPPER_H
#define KGEN_WRAPPER_H

#include <kgen/abi.h>
#include <kgen/conditions.h>
#include <kgen/device.h>
#include <kgen/intervals.h>
#include <kgen/marks.h>
#include <kgen/wrapper/axes.h>
#include <kgen/wrapper/globals.h>
#include <kgen/wrapper/omp_atomic.h>
#include <kgen/wrapper/opaque.h>
#include <kgen/wrapper/scan.h>
#include <kgen/wrapper/shared_tiles.h>
#include <kgen/wrapper/waiting.h>
#include <kgen/wrapper/walks.h>
#include <kgen/wrapper/windows.h>

#if defined(KGEN_ON_HOST)
#include <kgen/wrapper/host.h>
#include <kgen/wrapper/host_axes.h>
#include <kgen/wrapper/host_scan.h>
#define KGEN_ENTRY(wrapper) reinterpret_cast<kgen_entry>(kgen::entry<wrapper>)
#define KGEN_EMULATED_WARP_SIZE KGEN_WARP_SIZE
#else
#define KGEN_ENTRY(wrapper) reinterpret_cast<kgen_entry>(wrapper)
#define KGEN_EMULATED_WARP_SIZE 0
#endif

/* The users of a shared library call its launchers, whatever -fvisibility says. */
#define KGEN_EXPORT __attribute__((visibility("default")))

/* Switches off optimisation where it would only slow the build: on a wrapper's host side, which no
 * launch runs, and on functions that only call the runtime. */
#if defined(__NVCC__) && !defined(__CUDA_ARCH__) && !defined(__clang__)
#define KGEN_HOST_GLUE __attribute__((__optimize__("O0")))
#else
#define KGEN_HOST_GLUE
#endif

#if defined(__NVCC__)
/* nvcc only warns when device code calls host code, and then emits an empty kernel. */
#pragma nv_diag_error 20011, 20013, 20014, 20015
#endif

namespace kgen
{

/* Makes a call's own copy of an argument an lvalue. A reference parameter needs that, and so does
 * a functor whose operator() is qualified with &. */
template <class T> KGEN_DEVICE_INLINE T &as_lvalue(T &&temporary)
{
    return static_cast<T &>(temporary);
}

template <class T> KGEN_DEVICE_INLINE T copied(T value)
{
    return value;
}

template <class T> inline void *member_address(T &holder, size_t offset)
{
    return &reinterpret_cast<char &>(holder) + offset;
}

/* A copy whose pointers nvcc cannot trace, so that it cannot wrongly treat them as restrict. */
template <class T> KGEN_DEVICE_INLINE T untraceable_copy(T value)
{
#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__)
    KGEN_UNROLL
    for (size_t at = 0; at + sizeof(uint64_t) <= sizeof(T); at += sizeof(uint64_t)) {
        uint64_t word;
        __builtin_memcpy(&word, &reinterpret_cast<char &>(value) + at, sizeof word);
        asm("" : "+l"(word));
        __builtin_memcpy(&reinterpret_cast<char &>(value) + at, &word, sizeof word);
    }
#endif
    return value;
}

/* The descriptor of an argument that points to `count` results. */
template <class Pointer>
constexpr kgen_argument describe_result(uint32_t kind, const char *name, size_t count = 1)
{
    return {kind, sizeof(Pointer), uint32_t(count * sizeof(*Pointer())), name};
}

} // namespace kgen

#include <kgen/c_spellings.h>

#endif
