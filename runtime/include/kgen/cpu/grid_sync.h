/* The barrier of a whole grid on the emulator, for the stand-in of cooperative groups. */
#ifndef KGEN_CPU_GRID_SYNC_H
#define KGEN_CPU_GRID_SYNC_H

#include <kgen/device.h>

namespace kgen::cpu
{

KGEN_DEVICE_INLINE void sync_grid(kgen_site site)
{
    kgen_fiber_grid_barrier(site);
}

} // namespace kgen::cpu

#endif
