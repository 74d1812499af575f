/* Lets input in C initialise as C does, without the complaints of C++. */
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
