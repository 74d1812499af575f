/* Takes each address of a race table to be linear in the indices and the loops' rounds, by
 * evaluating it at the middle of the range and one step along each variable. That is exact for
 * j*n + i, and holds away from the edges for a subscript that wraps or is clamped. */
#ifndef KGEN_CORE_LINES_H
#define KGEN_CORE_LINES_H

#include "formulas.h"
#include "job.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_line {
    int64_t middle; /* the address at the middle point */
    int64_t stride[KGEN_VARIABLES];
    int64_t last[KGEN_VARIABLES]; /* of each variable, counted from its first value */
    int64_t low, high; /* its first byte and its last; `low` is KGEN_UNKNOWN if the line is */
    int64_t reach;     /* from its lowest address to its highest */
    int64_t gap;       /* of a store: two calls' addresses are at least this far apart */
} kgen_line;

enum { KGEN_MAX_EDGES = 6 };

/* The indices along one axis at which a condition changes, as i = p in `if (i < p)`. Those at the
 * ends of the range are left out. */
typedef struct kgen_edges {
    int64_t at[KGEN_MAX_EDGES];
    int count;
} kgen_edges;

typedef struct kgen_lines {
    kgen_point first;
    int64_t middle[KGEN_VARIABLES]; /* counted from `first` */
    kgen_edges edges[KGEN_MAX_INDICES];
    kgen_line of[KGEN_MAX_ACCESSES];
} kgen_lines;

/* `middle` and `next` have the job's arguments loaded. */
void kgen_find_lines(const kgen_job *job, kgen_values *middle, kgen_values *next,
                     kgen_lines *lines);

#pragma GCC visibility pop

#endif
