/* HIP's runtime header, and CUDA's spellings where HIP lacks them or means something else.
 *
 * Programs often bring their own versions of these. So what HIP lacks is a template that ends in an
 * empty parameter pack, which loses to any function or template of the program's. Its name is in
 * parentheses, where a macro from the command line does not expand. */
#ifndef KGEN_DEVICE_AMD_H
#define KGEN_DEVICE_AMD_H

#include <kgen/amd/runtime.h>

#include <kgen/amd/maths.h>
#include <kgen/amd/memory.h>
#include <kgen/amd/sync.h>

#ifndef __grid_constant__
#define __grid_constant__
#endif

#ifndef __maxnreg__
#define __maxnreg__(...)
#endif

#endif
