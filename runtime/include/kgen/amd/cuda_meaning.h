/* Some functions exist in both HIP and CUDA, but with different results or types. On AMD, this
 * header gives them CUDA's.
 *
 * A program that is written for HIP may rely on HIP's behaviour, for example in max(i - 1, 0U). So
 * a generated source includes this header only if its input is not written for HIP. */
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
