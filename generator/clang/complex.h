/* Makes C's complex types work on every backend.
 *
 * nvcc drops a kernel that computes with _Complex, and C++ has neither C's <complex.h> nor all its
 * conversions. So where a parse shows that INPUT needs it, the types are respelled as the class of
 * <kgen/complex/number.h>, in INPUT and in the user's headers, and INPUT is parsed again:
 *
 *     const double complex *z      becomes      const kgen_z<double> *z
 *
 * A new spelling is padded to the length of the old one, so every offset stays valid. libclang and
 * the compiler then read the same text, and a built-in complex type that is left shows in the tree.
 * clang/header_copies.h brings the respelled headers into the generated source. */
#ifndef KGEN_COMPLEX_H
#define KGEN_COMPLEX_H

#include "clang/unit.h"

/* Call it after a parse has been lowered. True if INPUT must be read again. */
bool respell_complex(Unit *unit);
/* Refuses the uses of a complex type for which the class would not work. */
void check_complex(Unit *unit);

#endif
