/* Functions with which generated code tests, at each launch, whether a wrapper's wide loads and
 * stores are valid: alignment, pitches and limits of values. Programs do not use it.
 *
 * Each returns a mask with bit n set if the condition holds for a skip of n (see kgen_skip_function
 * in <kgen/abi.h>), so that several conditions combine with &. For example, with floats at an
 * address that is 4 past a multiple of 16, 16-byte windows are aligned for the skips 1, 5, 9 and
 * 13. */
#ifndef KGEN_CONDITIONS_H
#define KGEN_CONDITIONS_H

#include <kgen/intervals.h>

#ifdef __cplusplus
extern "C" {
#endif

uint32_t kgen_skips_if_within(kgen_interval value, int64_t low, int64_t high);
/* A unit is a power of two. */
uint32_t kgen_skips_if_multiple(kgen_interval value, uint32_t unit);
/* The skips that make `pointer + offset + stride * (x.low - skip)` a multiple of the unit. The
 * pointer is `member` bytes into `argument`, and counts as 0 if `argument` is NULL. If the pointer
 * itself is null, every skip is allowed, since nothing is accessed through it. */
uint32_t kgen_skips_aligning(const void *argument, size_t member, kgen_interval offset,
                             int64_t stride, kgen_interval x, uint32_t unit);

#ifdef __cplusplus
}
#endif

#endif
