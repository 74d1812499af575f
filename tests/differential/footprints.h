/* Checks what kgen says about a kernel's arrays against a trace of what the kernel does. */
#ifndef FOOTPRINTS_H
#define FOOTPRINTS_H

#include "trace.h"

/* `bounded` means right, with both bounds for every array that the run touched. */
enum class Footprints { wrong, unknown, bounded };

Footprints check_footprints(const Case &of, const Trace &trace);

#endif
