/* Windows: a thread copies what several calls touch into local buffers, with wide loads, calls the
 * unchanged function on those, and stores what the calls have written.
 *
 * The function gets stand-ins: pointers into the buffers, and small constants for its indices and
 * pitches. With `j` and `i` as 0 and `n` as 8, `c[(j + 1)*n + i]` is a fixed place in a buffer,
 * so the compiler can keep all of it in registers. What the function also uses as a value keeps its
 * true value, and so does an array that cannot be copied. */
#ifndef KGEN_WINDOW_H
#define KGEN_WINDOW_H

#include "plan/edges.h"

typedef struct {
    const Symbol *symbol;
    int64_t value;
} StandIn;

typedef LIST(StandIn) StandIns;

/* Adjacent bytes that move between an array and its buffer. */
typedef struct {
    Polynomial start; /* from the array's pointer */
    int64_t position, size;
    int64_t misalignment; /* the address, modulo the array's word */
} Copy;

typedef LIST(Copy) Copies;

typedef struct {
    const Array *array;
    Rows rows;
    int64_t size; /* of its buffer */
    /* The stand-in for its pointer is this position in the buffer, less `true_part`. It moves by
     * rows.stride along x, and by `row_step` along the window's rows. */
    int64_t pointer, row_step;
    Polynomial true_part; /* of its offsets: the terms that have no stand-in */
    Copies loads;         /* of all the calls */
    Copies stores;        /* of the first row of calls */
} WindowArray;

typedef struct {
    int vector; /* calls along x */
    int rows;   /* and along `row_axis` */
    int row_axis;
    bool is_partial; /* it may leave arrays in memory that move along x */
} WindowShape;

typedef struct {
    const Kernel *kernel; /* or its interior */
    Sides sides;
    WindowShape shape;
    LIST(WindowArray) arrays;
    StandIns stand_ins;
    Conditions conditions;
} Window;

static inline int64_t bytes_loaded_from(const WindowArray *copied)
{
    int64_t bytes = 0;
    EACH(load, copied->loads)
        bytes += load->size;
    return bytes;
}

static inline int64_t loaded_bytes(const Window *window)
{
    int64_t bytes = 0;
    EACH(copied, window->arrays)
        bytes += bytes_loaded_from(copied);
    return bytes;
}

/* The calls along x that fill words of this size in each array that a window could copy; 0 if there
 * is none, and then `obstacle` says why. */
int vector_for(const Kernel *kernel, int word, Reason *obstacle);
/* NULL, with `obstacle` set, if there is none of that shape within `most_bytes`. */
const Window *plan_window(const Kernel *kernel, WindowShape shape, int64_t most_bytes,
                          Reason *obstacle);

#endif
