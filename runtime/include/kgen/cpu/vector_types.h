/* CUDA's vector types, with CUDA's sizes and alignments, for the cpu backend. C99 and C++. */
#ifndef KGEN_CPU_VECTOR_TYPES_H
#define KGEN_CPU_VECTOR_TYPES_H

#define KGEN_EACH_VECTOR_ELEMENT(X)                                                                \
    X(char, signed char)                                                                           \
    X(uchar, unsigned char)                                                                        \
    X(short, short)                                                                                \
    X(ushort, unsigned short)                                                                      \
    X(int, int)                                                                                    \
    X(uint, unsigned)                                                                              \
    X(long, long)                                                                                  \
    X(ulong, unsigned long)                                                                        \
    X(longlong, long long)                                                                         \
    X(ulonglong, unsigned long long)                                                               \
    X(float, float)                                                                                \
    X(double, double)

/* clang-format off */
#define KGEN_VECTOR_TYPES(name, T)                                                                 \
    typedef struct name##1 { T x; } name##1;                                                       \
    typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 { T x, y; } name##2;            \
    typedef struct name##3 { T x, y, z; } name##3;                                                 \
    typedef struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16))) name##4 {          \
        T x, y, z, w;                                                                              \
    } name##4;
/* clang-format on */

KGEN_EACH_VECTOR_ELEMENT(KGEN_VECTOR_TYPES)

#undef KGEN_VECTOR_TYPES

#endif
