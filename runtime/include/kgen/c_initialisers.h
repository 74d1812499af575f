/* Turns off C++ warnings about initialisers that are normal in C, such as `{0}` or a narrowing
 * conversion. It is for a .c input, whose device code is compiled as C++. */
#ifndef KGEN_C_INITIALISERS_H
#define KGEN_C_INITIALISERS_H

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wnarrowing"
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wc99-designator"
#pragma clang diagnostic ignored "-Wmissing-braces"
#endif
#if defined(__NVCC__)
#pragma nv_diag_suppress 2361, 2362
#endif

#endif
