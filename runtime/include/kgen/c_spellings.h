/* C's keywords, for input that is compiled as C++. */
#ifndef KGEN_C_SPELLINGS_H
#define KGEN_C_SPELLINGS_H

/* Stands for __STDC_VERSION__ in the conditions that a kernel reaches. */
#define KGEN_C_VERSION 201710L

#ifndef restrict
#define restrict __restrict__
#endif
#ifndef _Bool
#define _Bool bool
#endif
#ifndef _Static_assert
#define _Static_assert static_assert
#endif
#ifndef _Noreturn
#define _Noreturn __attribute__((__noreturn__))
#endif
#ifndef _Alignas
#define _Alignas alignas
#endif
#ifndef _Alignof
#define _Alignof alignof
#endif

#endif
