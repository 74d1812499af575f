/* Stands in for HIP's header on the cpu backend. */
#ifndef KGEN_COMPAT_HIP_HIP_FP16_H
#define KGEN_COMPAT_HIP_HIP_FP16_H

#include <kgen/cpu/compat/cuda_fp16.h>

#endif
