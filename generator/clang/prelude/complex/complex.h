/* What the generator writes in place of <complex.h>; see clang/complex.h. */
#include <kgen/complex/standard.h>
