/* Stands in for the device side of CUDA's header on the cpu backend. */
#ifndef KGEN_COMPAT_CUDA_H
#define KGEN_COMPAT_CUDA_H

#include <kgen/device.h>

#endif
