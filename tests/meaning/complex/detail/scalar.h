/* A guarded header that is reached only by way of another. NOLINTFILE */
#ifndef SCALAR_H
#define SCALAR_H

#include <complex.h>

#include "sizes.h"

#define REAL double
#define COMPLEX_OF(T) T complex
#define SQUARE(z) ((z) * (z))

typedef REAL complex scalar;

#endif
