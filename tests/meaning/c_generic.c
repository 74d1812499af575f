/* The macros of <tgmath.h> follow their arguments' types. NOLINTFILE */
#include <math.h>
#include <stdlib.h>

float x;
_Static_assert(sizeof cos(x) == sizeof(double), "not yet");

#include <tgmath.h>

double whole;
_Static_assert(sizeof cos(x) == sizeof(float), "generic");
_Static_assert(sizeof pow(x, x) == sizeof(float), "generic");
_Static_assert(sizeof ldexp(x, 2) == sizeof(float), "generic");
_Static_assert(sizeof pow(x, 2) == sizeof(double), "an integer counts as a double");
_Static_assert(sizeof(cos)(x) == sizeof(double), "the function itself");
_Static_assert(sizeof modf(x, &whole) == sizeof(double), "it has no macro");
_Static_assert(sizeof abs(whole) == sizeof(int), "nor has this");

#pragma kgen kernel
void wave(int i, float *y)
{
    y[i] = cos(y[i]);
}
