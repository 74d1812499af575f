/* Writes what a loop becomes: a kernel before its function, and a launch in its place.
 *
 *     #pragma kgen for reduce(+: sum)            #pragma kgen kernel index(i) reduce(+: sum)
 *     for (i = 0; i < n; i++) {                  static void f_loop1_kgen_body(const int i,
 *         t = x[i];                     ->           double *const x, double &sum) { double t;
 *         sum += t * t;                              { t = x[i]; sum += t * t; }
 *     }                                          }
 *
 * The body keeps its text, its lines and the macros that it had, because the function's directives
 * are repeated around it. */
#ifndef KGEN_IN_PLACE_OUTLINING_H
#define KGEN_IN_PLACE_OUTLINING_H

#include "clang/in_place/nests.h"

/* The kernels of all its loops. INPUT's splices are sorted. */
const Draft *kernels_of(const HostFunction *function);
/* The launch, on one line. `is_in_cxx` says that it goes into the device's copy of the input. */
const char *launch_of(const HostFunction *function, const Nest *nest, bool is_in_cxx);

#endif
