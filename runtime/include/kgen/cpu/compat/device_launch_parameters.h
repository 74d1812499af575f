/* Stands in for CUDA's header on the cpu backend. */
#ifndef KGEN_COMPAT_DEVICE_LAUNCH_PARAMETERS_H
#define KGEN_COMPAT_DEVICE_LAUNCH_PARAMETERS_H

#include <kgen/device.h>

#endif
