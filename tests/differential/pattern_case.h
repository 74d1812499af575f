/* What invent_patterns.cpp tells compare_patterns.cpp about a kernel, and the arguments of a trial.
 */
#ifndef PATTERN_CASE_H
#define PATTERN_CASE_H

#include <kgen.h>

#include <limits>

enum { MOST_INDICES = 6, MOST_PATTERN_ARRAYS = 10 };

/* A kernel's scalars, which have these names in it too. Index 0 is the outermost. */
struct Scalars {
    long extents[MOST_INDICES]; /* n0 to n5: the indices are below these */
    long n, pitch;              /* of a row, for lane loops */
    int k;
    unsigned rarity;
};

struct PatternCall {
    kgen_range ranges[MOST_INDICES];
    Scalars scalars;
    void *arrays[MOST_PATTERN_ARRAYS];
};

/* An array holds 0 to 7 in integers or in reals, or else any bits. */
enum class Filling { integers, reals, bits };

struct PatternArray {
    const char *name;
    size_t size, alignment; /* of an element */
    Filling filling;
    bool is_real; /* so that 0 and -0 are equal */
};

struct PatternCase {
    const char *name;
    int rank;
    bool has_rows;    /* which are n long */
    int least_n;      /* and if `is_n_fixed`, the only one */
    bool is_n_fixed;  /* the kernel's loops have a constant length */
    bool is_shifted;  /* its ranges start k lower */
    bool is_in_place; /* its first two arrays may be one */
    void (*measure)(const PatternCall &, size_t *lengths);
    void (*run_serially)(const PatternCall &);
    kgen_status (*launch)(const PatternCall &);
    PatternArray arrays[MOST_PATTERN_ARRAYS + 1]; /* up to one with no name */
};

/* Up to one with no name. */
extern const PatternCase pattern_cases[];

template <class T, class Limits = std::numeric_limits<T>>
constexpr T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();
template <class T, class Limits = std::numeric_limits<T>>
constexpr T lowest = Limits::has_infinity ? -Limits::infinity() : Limits::min();

#endif
