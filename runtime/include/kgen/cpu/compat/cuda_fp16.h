/* Stands in for CUDA's IEEE half precision on the cpu backend. */
#ifndef KGEN_COMPAT_CUDA_FP16_H
#define KGEN_COMPAT_CUDA_FP16_H

#include <kgen/hide_macros.h>

#include <kgen/device.h>
#include <kgen/narrow/half.h>

#include <kgen/restore_macros.h>

#endif
