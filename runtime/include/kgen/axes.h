/* The private interface (see <kgen/abi.h>) for kernels with `reduce(op: p[subscript])`.
 *
 * An axis is kept if the subscript uses its index, so that each value has its own result. The other
 * axes are combined: their calls are reduced into one result. For example, `c[i*n + j]` over the
 * indices (i, k, j) keeps axis 0 (j) and axis 2 (i), and combines axis 1 (k). Apart from axis 0,
 * the axes of each kind are flattened into one number, with the innermost varying fastest. */
#ifndef KGEN_AXES_H
#define KGEN_AXES_H

#include <kgen/abi.h>

struct kgen_axes {
    uint32_t kept;         /* a bit for each axis */
    uint32_t result_count; /* the kernel's last arrays are these results */
    uint32_t partial_size; /* of one accumulator for each of them */
    uint32_t has_scalars;  /* other reductions, with one result each */
};

/* The most bytes that one thread's totals may take when it reduces several short rows at once. */
enum { KGEN_MAX_SHORT_ROW_BYTES = 64 };

/* The first argument of such a kernel's wrappers, in place of a kgen_piece. It is the whole range.
 *
 * A column is the wrapper's `vector` adjacent calls, and the first starts `skip` calls before the
 * range. A target is what some threads reduce together: one result, or if x is kept, one column of
 * results. A block's threads are numbered along x first, then along the combined axes, and then
 * over its targets; if x is kept, the threads along x have a target each.
 *
 * Blocks stride over the targets along the grid's x. Its y divides the combined axes into parts,
 * and its z divides x if that is combined. With several parts, blocks leave their totals in
 * `partials`, and a second launch merges those in the order of the parts. */
typedef struct kgen_axes_piece {
    int64_t origin[KGEN_MAX_INDICES];
    uint64_t count[KGEN_MAX_INDICES];
    uint64_t columns, targets;
    uint64_t combined; /* without x; 0 if any combined axis is empty */
    /* The first so many targets, which have only whole columns, are taken a group at a time. They
     * fill whole blocks, and there is one part. */
    uint64_t short_rows;
    uint32_t skip;
    uint32_t x_bits, combined_bits; /* the logarithms of the threads along each */
    uint32_t parts_to_merge;        /* 0, except in the second launch */
    void *partials;                 /* NULL with one part */
    void *scratch;                  /* of the other reductions: see KGEN_SCRATCH_HEADER */
} kgen_axes_piece;

#endif
