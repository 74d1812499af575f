/* What device code may use on every backend: the machine's constants, warp and block collectives,
 * and CUDA's own spellings where the compiler lacks them. Every generated source begins with this
 * header and the generator parses it on every run, so it includes nothing heavy. */
#ifndef KGEN_DEVICE_H
#define KGEN_DEVICE_H

#include <kgen.h>
#include <kgen/target.h>

#if defined(KGEN_ON_HOST)
#include <kgen/cpu/spellings.h>
#elif defined(KGEN_ON_AMD)
#include <kgen/device/amd.h>
#elif defined(KGEN_HIP)
#include <hip/hip_runtime.h>
#endif

#include <kgen/device/atomics.h>
#include <kgen/device/collectives.h>
#include <kgen/device/warp.h>

/* Like KGEN_WARP_SIZE, these describe the architecture being compiled for. */
#define KGEN_LOG_WARP_SIZE (KGEN_WARP_SIZE == 64 ? 6 : 5)
#define KGEN_NUM_BANKS (kgen::bank_count)
#define KGEN_LOG_NUM_BANKS (KGEN_NUM_BANKS == 64 ? 6 : 5)
#define KGEN_MAX_THREADS_PER_BLOCK (int(KGEN_BLOCK_LIMIT))
#define KGEN_MAX_SHARED_BYTES (kgen::shared_bytes_limit)

/* Padding for a shared array of 4-byte elements: keep element i at i + the offset, and a warp that
 * strides by a power of two, up to the number of banks, hits each bank once. */
#define KGEN_CONFLICT_FREE_OFFSET(i) ((i) >> KGEN_LOG_NUM_BANKS)

/* Generated once for each `extern __shared__` array, which only the emulator has to place. */
#ifndef KGEN_EXTERN_SHARED
#define KGEN_EXTERN_SHARED(mangled_name)
#endif

#endif
