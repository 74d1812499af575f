/* A test double of AMD's HIP library. It needs no GPU, and proves nothing about one.
 *
 * It follows the rules of the version in double_version about events, captures and user objects.
 * Work stays pending until the host waits for it. Destroyed objects are really freed, so
 * AddressSanitizer reports a call that would read one in HIP. A launch whose scratch another
 * stream may still be using ends the program with DOUBLE_VIOLATION. */
#ifndef KGEN_TESTS_HIP_DOUBLE_H
#define KGEN_TESTS_HIP_DOUBLE_H

#if !defined(__HIP_PLATFORM_AMD__)
#define __HIP_PLATFORM_AMD__ /* NOLINT(bugprone-reserved-identifier) */
#endif

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <stdbool.h>
#include <stdint.h>

enum { DOUBLE_DEVICES = 2, DOUBLE_VIOLATION = 3 };

/* Ten times the major version, plus the minor one. Set it before the first call. */
extern int double_version;
/* Whether a new stream gets the handle of the last destroyed one, as malloc often has it. */
extern bool double_recycles_streams;

/* The double's kernels store `value`, plus what `addend` points to when they run. */
typedef struct double_effect {
    uint64_t *result;
    uint64_t value;
    const uint64_t *addend; /* or NULL */
    const char *scratch;    /* or NULL; its first byte must be 0 when the kernel runs */
} double_effect;

/* What hipLaunchKernel takes as a function. It is called at once, to read the arguments. */
typedef double_effect double_kernel(void **arguments);

long double_live_allocations(void);
/* Of the calling thread. */
long double_calls(void);

#endif
