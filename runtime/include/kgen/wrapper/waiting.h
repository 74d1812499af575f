/* Programmatic dependent launch: the runtime may start a KGEN_VARIANT_WAITS wrapper before the
 * kernel ahead of it has ended, and the wrapper itself waits.
 *
 * No load may move above that wait. Compilers do move loads that they know to be read-only, so
 * such a wrapper has no restrict pointers, and hides where its pointers came from in case a flag
 * (nvcc -restrict) declares them all so. It never lets the next kernel start early. */
#ifndef KGEN_WRAPPER_WAITING_H
#define KGEN_WRAPPER_WAITING_H

#include <kgen/device.h>

namespace kgen
{

#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900

template <class T> KGEN_DEVICE_INLINE void hide_origin(T *&array)
{
    size_t address = __cvta_generic_to_global(array);
    asm volatile("" : "+l"(address));
    array = static_cast<T *>(__cvta_global_to_generic(address));
}

template <class... T> KGEN_DEVICE_INLINE void wait_for_earlier_kernels(T *&...arrays)
{
    asm volatile("griddepcontrol.wait;" ::: "memory");
    (hide_origin(arrays), ...);
}

#else

template <class... T> KGEN_DEVICE_INLINE void wait_for_earlier_kernels(T *&.../*arrays*/) {}

#endif

} // namespace kgen

#endif
