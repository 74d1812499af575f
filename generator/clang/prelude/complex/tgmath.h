/* What the generator writes in place of <tgmath.h>; see clang/complex.h. */
#include <kgen/complex/generic.h>
