/* A kernel with three arrays, whose pointers and footprints a test sets before each launch.
 *
 * The first pointer is an argument, and the others are members of a struct that is passed by
 * value. They are only numbers: the recording backend runs nothing. */
#ifndef KGEN_TESTS_ARRAYS_H
#define KGEN_TESTS_ARRAYS_H

#include "recorder.h"

enum { SAMPLE_ARRAYS = 3, SAMPLE_VECTOR = 4 };

typedef struct sample_state {
    kgen_array arrays[SAMPLE_ARRAYS];
    uintptr_t address[SAMPLE_ARRAYS];
    kgen_footprint footprints[SAMPLE_ARRAYS];

    /* Of the latest launch. */
    int evaluations;
    kgen_interval indices[KGEN_MAX_RANK];
} sample_state;

extern sample_state sample;

/* Starts again with arrays of floats that are never accessed: "x", "view.data" and "view.mask". */
kgen_kernel sample_kernel(uint32_t rank, const kgen_variant *variants, uint32_t variant_count);
/* A window of rank 1, for calls that each touch their own element of every array. */
kgen_variant sample_window(void);
/* The bytes from low to high are both possible and certain. */
void set_array(int n, uint32_t flags, uintptr_t address, int64_t low, int64_t high);
kgen_status launch_sample(const kgen_kernel *kernel, kgen_stream stream, const kgen_range *ranges);

#endif
