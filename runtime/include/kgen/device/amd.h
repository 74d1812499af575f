/* Includes HIP's runtime header, and defines the CUDA names that HIP lacks. Part of
 * <kgen/device.h>.
 *
 * Programs often define their own versions of these names, and those must take priority. So each
 * function here and in kgen/amd/ is a template that ends in an empty parameter pack (`None...`),
 * which overload resolution ranks below any other function or template. Its name is in parentheses,
 * so that a function-like macro of that name does not expand. */
#ifndef KGEN_DEVICE_AMD_H
#define KGEN_DEVICE_AMD_H

#include <kgen/amd/runtime.h>

#include <kgen/amd/memory.h>
#include <kgen/amd/sync.h>

/* clang-format off */
/* A narrower type would match both of HIP's overloads. */
template <class T, class... None> __device__ __forceinline__ int (__ffsll)(T bits, None...)
{
    return __builtin_ffsll(static_cast<long long>(bits));
}

template <class... None> __device__ __forceinline__ void (__trap)(None...)
{
    __builtin_trap();
}
/* clang-format on */

#ifndef __grid_constant__
#define __grid_constant__
#endif

#ifndef __maxnreg__
#define __maxnreg__(...)
#endif

#endif
