/* Stands in for HIP's header on the cpu backend. */
#ifndef KGEN_COMPAT_HIP_HIP_BF16_H
#define KGEN_COMPAT_HIP_HIP_BF16_H

/* The generator writes the names that it has read, and a real HIP lacks CUDA's. */
#if defined(KGEN_PARSE) && defined(KGEN_HIP)
#define KGEN_AS_HIP_BFLOAT16
#endif

#include <kgen/hide_macros.h>

#include <kgen/device.h>
#include <kgen/narrow/bfloat16.h>

#include <kgen/restore_macros.h>

#endif
