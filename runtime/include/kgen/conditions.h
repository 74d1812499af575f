/* The conditions of a window or a tile, which generated code evaluates at a launch. Programs do not
 * use it. Each function gives the skips with which its condition holds: see kgen_skip_function. */
#ifndef KGEN_CONDITIONS_H
#define KGEN_CONDITIONS_H

#include <kgen/intervals.h>

#ifdef __cplusplus
extern "C" {
#endif

uint32_t kgen_skips_if_within(kgen_interval value, int64_t low, int64_t high);
/* A unit is a power of two. */
uint32_t kgen_skips_if_multiple(kgen_interval value, uint32_t unit);
/* Those that make `pointer + offset + stride * (x.low - skip)` a multiple of the unit. The pointer
 * lies `member` bytes into `argument`, and counts as 0 if that is NULL. Any skip suits a pointer
 * that is itself null, since nothing moves through it. */
uint32_t kgen_skips_aligning(const void *argument, size_t member, kgen_interval offset,
                             int64_t stride, kgen_interval x, uint32_t unit);

#ifdef __cplusplus
}
#endif

#endif
