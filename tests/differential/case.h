/* How the test program sees a kernel that invent.cpp wrote: a Case describes the kernel, and a Call
 * holds the arguments of one launch. */
#ifndef CASE_H
#define CASE_H

#include <kgen/abi.h>

enum { MOST_ARRAYS = 6, MOST_RESULTS = 3, RESULT_BYTES = 8, TABLE_LENGTH = 256, REACH = 2 };

/* Of each array of an arithmetic kernel. */
enum { ELEMENTS_OF_INDEX = 8 };

/* Named after their grammars. */
enum class Family { traps, accesses, races, arithmetic, windows };

/* What must become of a launch in which two calls conflict; races.txt explains these. */
enum class Conflicts { unsure, planted, harmless };

/* What an element may hold. `padded` is any bits, of which byte 1 is padding. A small_float is
 * whole, and a real is not. The last two are doubles that the maths library computes, with that
 * precision. */
enum class Content {
    bits,
    padded,
    small_integer,
    small_float,
    flag,
    real,
    near_float,
    near_double
};

/* Which elements a call touches; the grammars explain these. */
enum class Use { own, optional, shifted, table, keys };

struct Array {
    const char *name;
    int size;        /* of an element; 0 past the last array */
    int number_size; /* less than `size` if an element is a row of numbers; a struct's alignment */
    int type;        /* the same number for the same type */
    Content content;
    Use use;
    bool is_written, is_restrict;
};

/* Axis 0 is the innermost. The kernel's parameters have the names of the scalars. */
struct Call {
    kgen_range ranges[KGEN_MAX_RANK];
    long long strides[KGEN_MAX_RANK]; /* traps: `i` is the sum of index times stride */
    long long n, m, d, step, pitch, plane, volume, h; /* see the grammars */
    long long extents[KGEN_MAX_RANK];                 /* windows: where the upper edges are */
    unsigned s;
    int on;
    void *arrays[MOST_ARRAYS];
    void *results[MOST_RESULTS];
};

struct Case {
    const kgen_kernel *kernel;
    kgen_status (*launch)(const Call &call);
    void (*run_serially)(const Call &call);
    const char *place;    /* of its text: FILE:LINE */
    const char *features; /* words; see windows.txt */
    Family family;
    Conflicts conflicts;
    bool skips_odd; /* so that arrays may overlap at an odd distance */
    int result_count;
    Array arrays[MOST_ARRAYS];

    /* The other grammars hold loads that a compiler drops even at -O0, as in `(x[i], t)`. */
    bool keeps_every_load() const { return family == Family::accesses || family == Family::races; }

    int array_count() const
    {
        int count = 0;
        while (count < MOST_ARRAYS && arrays[count].size)
            count++;
        return count;
    }
};

/* Ends with a null kernel. */
extern const Case cases[];

/* The launch's scalar of that name. An integer is often at an edge of its type's range. */
void draw_bytes(const Call &call, char name, void *bytes, size_t size);

template <class T> T drawn(const Call &call, char name)
{
    T value;
    draw_bytes(call, name, &value, sizeof value);
    return value;
}

/* Within 100 of 0. */
template <> double drawn(const Call &call, char name);

/* A serial loop calls this before each call of the kernel. */
void trace_next_call();

#endif
