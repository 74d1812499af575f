/* Stands in for CUDA's bfloat16 on the cpu backend. */
#ifndef KGEN_COMPAT_CUDA_BF16_H
#define KGEN_COMPAT_CUDA_BF16_H

#include <kgen/hide_macros.h>

#include <kgen/device.h>
#include <kgen/narrow/bfloat16.h>

#include <kgen/restore_macros.h>

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#endif
