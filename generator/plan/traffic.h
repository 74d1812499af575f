/* How a kernel's accesses move through memory as its last index counts up: the facts from
 * which shapes.c picks a shape. `a[j*n + i] += c[j*n + i - 1] + c[j*n + i + 1]` on floats brings in
 * 8 bytes a call, and updates. */
#ifndef KGEN_TRAFFIC_H
#define KGEN_TRAFFIC_H

#include "model.h"

typedef struct {
    int64_t widest;      /* element, in bytes */
    int64_t input_bytes; /* that each call brings in; neighbours and broadcasts add nothing */
    int stored_arrays;
    bool updates;                 /* an array is loaded, and then stored */
    bool loads_near_stores;       /* in the same array, at a distance that is no constant */
    bool has_gapped_store;        /* as in a[3*i] */
    bool is_transposed;           /* the next index is a whole row away in some array */
    bool gathers;                 /* a subscript comes from memory */
    bool has_outer_neighbours;    /* along outer_item_axis() */
    bool has_diagonal_neighbours; /* as in c[(j + 1)*n + i + 1] */
} Traffic;

/* The outermost axis along which a thread's items lie. With more than three indices, the next plane
 * need not be a neighbour, so they stay within one. */
static inline int outer_item_axis(int rank)
{
    return rank > KGEN_MAX_RANK ? 1 : rank - 1;
}

Traffic traffic_of(const Kernel *kernel);
/* Whether consecutive values of the index reach elements that are next to each other, or nearly. */
bool is_contiguous(const Stream *stream, const Symbol *index);
/* Whether they reach each element in turn. */
bool is_dense(const Stream *stream, const Symbol *index);
/* Whether they reach elements that are far apart. */
bool is_strided(const Stream *stream, const Symbol *index);
/* Whether calls that are far apart along x would reach far apart in the array: not so for a
 * broadcast or a small table. */
bool moves_with_x(const Kernel *kernel, const Array *array);

#endif
