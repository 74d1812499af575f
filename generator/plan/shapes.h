/* What is worth doing: how many calls ("items") a thread makes, and how its items and its block are
 * laid out. A "tile" here is the indices of one block.
 *
 * Several items keep more loads in flight, so they go only to light functions and large ranges. A
 * heavy function would lose occupancy by them, and a small range would leave multiprocessors idle.
 * bench/loops, bench/stencils and bench/defaults measure these choices. */
#ifndef KGEN_SHAPES_H
#define KGEN_SHAPES_H

#include "plan/variant.h"

typedef struct {
    int items; /* 1 if more would not pay; then `why` says so */
    int sweep; /* of the items, those along x */
    int width; /* of the block, where there are several indices */
    bool aligns_rows;
    int tiles_per_sm; /* the least range for which it pays, in tiles per multiprocessor */
    const char *why;
} Shape;

/* Why the function is too heavy to gain by more items; NULL if it is light. */
const char *why_heavy(const Kernel *kernel);
/* Whether the launch bounds leave so few registers that a wrapper with more items would spill. */
bool has_few_registers(const Variant *variant);
/* For a wrapper whose pointers are restrict. */
Shape shape_for(const Kernel *kernel);
/* For staging. */
Shape streaming_shape(const Kernel *kernel);
/* For a launch of a staged kernel whose arrays are not aligned alike. */
Shape unstaged_shape(const Kernel *kernel);
Shape reduction_shape(const Kernel *kernel);
Shape one_item(const char *why);
/* The one that items() in a pragma means. */
Shape stated_shape(int items);

/* The least range for several items, in tiles per multiprocessor. The last wave of blocks leaves
 * multiprocessors idle, which costs little while memory is the limit. Arithmetic and gathers are
 * limited by the multiprocessor itself, so they need enough waves to hide the last. */
int tiles_per_sm(const Kernel *kernel, int fewest);

/* Fixes the variant's block, unless the pragma has, and its items. */
void apply_shape(Variant *variant, Shape shape, int rank);
/* Limits the variant to ranges of at least this size. 0 means no limit. */
void require_size(Variant *variant, int tiles_per_sm);

#endif
