/* NOLINTFILE: a C header with no device marks. */
// clang-format off
#ifndef HEADER_MARKS_H
#define HEADER_MARKS_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct Pair { int low, high; };
static const double WEIGHT[3] = {1, 4, 1}, OTHER[2] = {5, 6};
static const struct Pair PAIRS[] = {{1, 2}, {3, 4}};
static const struct Pair ORIGIN = {7, 8};
static const double *const ROWS[] = {WEIGHT, OTHER};
static const int ONLY_FOLDED[] = {10, 20};
#define TABLE(name, ...) static const int name[] = {__VA_ARGS__}
TABLE(FROM_A_MACRO, 2, 3);

static inline double weigh(int k);
static inline double twice(int k) { return 2 * weigh(k); }
static inline double weigh(int k) { return WEIGHT[k % 3]; }
static inline const struct Pair *pair(int k) { return &PAIRS[k % 2]; }
static inline double converts(float x) { return abs(x); }
#define INLINE static inline
INLINE int after_a_macro(int k) { return k + 1; }
#define ADDER(name, n) static inline int name(int k) { return k + n; }
ADDER(add_two, 2)
static inline int only_in_dead_code(int k) { return OTHER[k % 2]; }
static inline void only_for_the_host(int k) { fprintf(stderr, "%d\n", k); }

int in_the_input(int k);
extern const int DEFINED_LATER[2];
static inline int calls_the_input(int k) { return in_the_input(k) + DEFINED_LATER[k % 2]; }

#endif
