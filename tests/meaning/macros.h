/* NOLINTFILE: the choices that macros.cpp takes from a header. */
#ifndef MACROS_H
#define MACROS_H

#ifdef OTHER
#define HEADER_STEP 2
#else
#define HEADER_STEP 0
#endif

#define AT_LEAST(major) (__GNUC__ >= (major))
#if AT_LEAST(3)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#else
#define LIKELY(condition) (condition)
#endif

#ifdef __clang__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

#endif
