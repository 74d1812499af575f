/* The host helpers that the examples share. Each ends the program if it fails. */
#ifndef KGEN_EXAMPLE_H
#define KGEN_EXAMPLE_H

#include <kgen.h>

#include <stdio.h>
#include <stdlib.h>

static inline void require(kgen_status status)
{
    if (status != KGEN_OK) {
        fprintf(stderr, "%s\n", kgen_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline void *device_array(size_t bytes)
{
    void *array = NULL;
    require(kgen_malloc(&array, bytes));
    return array;
}

static inline void *upload(const void *values, size_t bytes)
{
    void *array = device_array(bytes);
    require(kgen_copy(NULL, array, values, bytes));
    return array;
}

/* The same 31-bit numbers on every run. */
static inline unsigned next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33);
}

/* In [-1, 1). */
static inline double random_real(void)
{
    return next_random() * 0x1p-30 - 1;
}

/* Prints how the results compared with the serial reference, and gives main's exit status. */
static inline int conclude(const char *example, long right, long total)
{
    kgen_device_info device;
    require(kgen_device_query(&device));
    printf("%s: %ld of %ld results are right on %s (%s, warps of %d)\n", example, right, total,
           device.name, device.backend, device.warp_size);
    return right == total ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
