/* C's keywords, for input that is compiled as C++. */
#ifndef KGEN_C_SPELLINGS_H
#define KGEN_C_SPELLINGS_H

/* These stand for __STDC_VERSION__ in the input's conditions. */
#define KGEN_C99_VERSION 199901L
#define KGEN_C11_VERSION 201112L
#define KGEN_C17_VERSION 201710L
#define KGEN_C23_VERSION 202311L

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
