/* Assertions and seeded random numbers for the tests' C and C++ programs (host code only).
 *
 * A failed check prints its place and values, and the program goes on; each macro's value says
 * whether it held. main ends with `return check_finish();`. */
#ifndef KGEN_TESTS_CHECK_H
#define KGEN_TESTS_CHECK_H

#include <kgen.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
/* With a printf message, to say which case of a loop failed. */
#define CHECK_THAT(condition, ...) check_that(__FILE__, __LINE__, (condition), __VA_ARGS__)
/* Integers. */
#define CHECK_EQUAL(actual, expected)                                                              \
    check_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
/* Within `tolerance`, relative for an expected value above 1. Equal infinities and NaNs match. */
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    check_near(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected), (tolerance))
#define CHECK_CONTAINS(text, part) check_contains(__FILE__, __LINE__, (text), (part))
/* These evaluate `call` before they read kgen_last_error(). */
#define CHECK_STATUS(call, expected)                                                               \
    check_status(__FILE__, __LINE__, #call, (call), (expected), kgen_last_error)
#define CHECK_OK(call) CHECK_STATUS(call, KGEN_OK)
/* For set-up: ends the program if the call fails. */
#define REQUIRE_OK(call) (CHECK_OK(call) ? (void)0 : exit(EXIT_FAILURE))

enum { CHECK_FAILURES_SHOWN = 40 };

/* Weak, so that the files of one program share the counts. */
__attribute__((weak)) long check_count;    /* NOLINT(misc-definitions-in-headers) */
__attribute__((weak)) long check_failures; /* NOLINT(misc-definitions-in-headers) */

__attribute__((format(printf, 4, 5))) static inline bool
check_that(const char *file, int line, bool holds, const char *format, ...)
{
    __atomic_fetch_add(&check_count, 1, __ATOMIC_RELAXED);
    if (holds || __atomic_fetch_add(&check_failures, 1, __ATOMIC_RELAXED) >= CHECK_FAILURES_SHOWN)
        return holds;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: failed: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static inline bool check_equal(const char *file, int line, const char *what, long long actual,
                               long long expected)
{
    return check_that(file, line, actual == expected, "%s is %lld, not %lld", what, actual,
                      expected);
}

static inline bool check_near(const char *file, int line, const char *what, double actual,
                              double expected, double tolerance)
{
    const bool holds = isfinite(expected)
                           ? fabs(actual - expected) <= tolerance * fmax(1, fabs(expected))
                           : actual == expected || (isnan(actual) && isnan(expected));
    return check_that(file, line, holds, "%s is %.17g, not %.17g", what, actual, expected);
}

static inline bool check_contains(const char *file, int line, const char *text, const char *part)
{
    return check_that(file, line, text && strstr(text, part), "\"%s\" lacks \"%s\"",
                      text ? text : "(null)", part);
}

static inline bool check_status(const char *file, int line, const char *call, kgen_status actual,
                                kgen_status expected, const char *(*last_error)(void))
{
    return check_that(file, line, actual == expected, "%s gave status %d, not %d: %s", call,
                      (int)actual, (int)expected, actual == KGEN_OK ? "no error" : last_error());
}

/* The exit status. A program that checked nothing has failed. */
static inline int check_finish(void)
{
    if (check_count > 0 && check_failures == 0)
        return EXIT_SUCCESS;
    fprintf(stderr, "%ld of %ld checks failed\n", check_failures, check_count);
    return EXIT_FAILURE;
}

/* SplitMix64: any seed is good, and gives the same numbers everywhere. */
static inline uint64_t random_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* In [low, high], both included. */
static inline int64_t random_between(uint64_t *state, int64_t low, int64_t high)
{
    const uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    const uint64_t bits = random_bits(state);
    return (int64_t)((uint64_t)low + (choices ? bits % choices : bits));
}

/* In [0, 1). */
static inline double random_unit(uint64_t *state)
{
    return (double)(random_bits(state) >> 11) * 0x1p-53;
}

#endif
