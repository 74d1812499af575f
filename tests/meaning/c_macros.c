/* Macros and conditions whose meaning kgen's edits must keep, as in c_arithmetic.c. NOLINTFILE */
// clang-format off
#define USE_DRAG true
#if USE_DRAG
#define DRAG 1
#else
#define DRAG 2
#endif
#ifndef isinf
#define LACKED_ISINF 1
#endif

#include "c_macros.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef isfinite
#define isfinite(x) ((x) == (x))
#endif
#ifndef bool
#define bool int
#endif

#define PUT(...) (lines[n] = __LINE__, y[n++] = (double)(__VA_ARGS__))
#define ACT tanh
#define SPECIES X(H) X(He) X(Li)
#define EXPECT(c) do { if (!(c)) failures++, in.zero && printf("failed: %s\n", #c); } while (0)
#define LOG(format, ...) (in.zero && printf(format, ##__VA_ARGS__))

#define X(s) s,
enum species { SPECIES SPECIES_COUNT };
#undef X

static double tanh_prime(double v) { return 1 - v * v; }

static int quoted(struct inputs in, double *y, int *lines, int n)
{
    const enum species k = in.zero, beyond = in.minus_one;
    const size_t at = in.zero;
    int failures = 0;
    PUT(ACT(in.x)); PUT(sizeof QUOTE(ACT)); PUT(JOIN(ACT, _prime)(in.x));
    PUT(SQUASH(in.x)); PUT(sizeof QUOTE(SQUASH));
#define X(s) PUT(sizeof #s + s); PUT(at + s); PUT(at % 3 == s);
    SPECIES
#undef X
    assert(k < SPECIES_COUNT);
    EXPECT(k < SPECIES_COUNT); PUT(failures);
    EXPECT(beyond < SPECIES_COUNT); PUT(failures);
    LOG("none"); LOG("%d", k - 1 < 0);
    PUT(sizeof(__typeof__(in.zero && (abs)(sizeof 'a'))));
    return n;
}

static double first(const double all[AT_LEAST(1)]) { return *all; }

static double load(const void *from)
{
#ifdef __cplusplus
    const double *number = static_cast<const double *>(from);
#else
    const double *number = from;
#endif
    return *number;
}

#define HAS_C99 (__STDC_VERSION__ >= 199901L)
static int conditions(struct inputs in, double *y, int *lines, int n)
{
    const bool truth = in.minus_one;
#if HAS_C99
    const struct inputs named = {.zero = 3, .x = 1};
#else
    const struct inputs named = {1, 0, 3};
#endif
    PUT(isfinite(in.x / in.zero)); PUT(!!signbit(in.x)); PUT(truth); PUT(DRAG); PUT(LACKED_ISINF);
    PUT(first(y)); PUT(load(y)); PUT(named.zero);
#if USE_DRAG && defined(static_assert)
    PUT(1);
#endif
#ifndef __cplusplus
    PUT(2);
#endif
    return n;
}

#pragma kgen kernel
void evaluate(int i, struct inputs in, double *y, int *lines, int *count)
{
    count[i] = conditions(in, y, lines, quoted(in, y, lines, i));
}

#ifdef __cplusplus
static int calls;
#else
#include <stdatomic.h>
static atomic_int calls;
#endif

double on_host(float x)
{
    return calls + NEAREST(-2.7 + 0 * x) + sizeof QUOTE(ACT);
}
