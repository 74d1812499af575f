/* What generated wrappers are made of. Programs do not use it. */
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

/* Optimising these would only slow the build: a wrapper's host side, which no launch runs, and
 * functions that are nothing but calls into the runtime. */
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

/* A call's own copy of a functor, whose operator() may be qualified with &. */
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

/* A copy whose pointers nvcc cannot trace, so that it takes none of them for restrict by mistake.
 */
template <class T> KGEN_DEVICE_INLINE T hidden(T value)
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

template <class Pointer> constexpr kgen_argument describe(uint32_t kind, size_t count = 1)
{
    return {kind, sizeof(Pointer), uint32_t(count * sizeof(*Pointer()))};
}

} // namespace kgen

#include <kgen/c_spellings.h>

#endif
