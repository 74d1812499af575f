/* On AMD, CUDA's results and types for the functions that HIP has too, with others.
 *
 * A program that is written for HIP may rely on HIP's, as max(i - 1, 0U) does. So only the sources
 * that are generated from other inputs include this header. */
#ifndef KGEN_AMD_CUDA_MEANING_H
#define KGEN_AMD_CUDA_MEANING_H

#include <kgen/device.h>

#if defined(KGEN_ON_AMD)
#include <kgen/amd/integers.h>
#include <kgen/amd/maths.h>
#include <kgen/device/float_overloads.h>
#include <kgen/device/wide_masks.h>
#endif

#endif
