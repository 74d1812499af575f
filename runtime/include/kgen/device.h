/* What device code can use on NVIDIA, AMD and the cpu backend alike. Every generated source
 * includes this header, so a kernel file need not. The manual's page device.md has the full rules.
 *
 *   this file                KGEN_WARP_SIZE and the other constants below
 *   device/warp.h            kgen_shfl, kgen_shfl_up, _down and _xor; kgen_ballot, _any and _all
 *   device/collectives.h     kgen_warp_sum, _min, _max and _scan; kgen_block_ and kgen_lane_ too
 *   device/atomics.h         kgen_atomic_add, _min, _max, _and, _or, _xor and the exchanges
 *
 * For example, this gives every thread of a block the sum of all their values, for any block size:
 *
 *   const float total = kgen_block_sum(value);
 *
 * On AMD and on the cpu backend, it also defines those of CUDA's own names, such as __shfl_sync,
 * that the compiler lacks. The generator parses this header on every run, so it includes no large
 * one. */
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

/* Constants of the architecture being compiled for. They can differ between the architectures of
 * one binary, so host code must ask kgen_device_query instead.
 *
 *   KGEN_WARP_SIZE               threads in a warp: 32 or 64 (from <kgen/target.h>)
 *   KGEN_NUM_BANKS               banks of shared memory
 *   KGEN_MAX_THREADS_PER_BLOCK   1024
 *   KGEN_MAX_SHARED_BYTES        shared memory per block, static and dynamic together
 *
 * The LOG names are logarithms to base 2. Only the two for the warp work in #if. */
#define KGEN_LOG_WARP_SIZE (KGEN_WARP_SIZE == 64 ? 6 : 5)
#define KGEN_NUM_BANKS (kgen::bank_count)
#define KGEN_LOG_NUM_BANKS (KGEN_NUM_BANKS == 64 ? 6 : 5)
#define KGEN_MAX_THREADS_PER_BLOCK (int(KGEN_BLOCK_LIMIT))
#define KGEN_MAX_SHARED_BYTES (kgen::shared_bytes_limit)

/* Avoids bank conflicts in a shared array of 4-byte elements. Keep element i at i +
 * KGEN_CONFLICT_FREE_OFFSET(i). If a warp's threads then access elements a power of two apart (at
 * most KGEN_NUM_BANKS), each uses a different bank. */
#define KGEN_CONFLICT_FREE_OFFSET(i) ((i) >> KGEN_LOG_NUM_BANKS)

/* For generated code, which uses it once for each `extern __shared__` array. Only the cpu backend
 * needs it: see <kgen/cpu/shared.h>. */
#ifndef KGEN_EXTERN_SHARED
#define KGEN_EXTERN_SHARED(mangled_name)
#endif

#endif
