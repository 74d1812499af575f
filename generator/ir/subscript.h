/* The subscript of a reduction along axes, such as the `r` of `reduce(+: y[r])`. It says which
 * element of `y` gets each call's contribution. The indices that it uses are "kept"; the reduction
 * combines over the others. */
#ifndef KGEN_IR_SUBSCRIPT_H
#define KGEN_IR_SUBSCRIPT_H

#include "ir/accesses.h"

/* The subscript, in elements. Its symbols are from another table than the kernel's. */
typedef struct {
    Polynomial value;
    size_t symbol_count; /* of the table that its symbols are from */
} Elements;

typedef struct {
    /* It has the kernel's parameters, but `p` is a char pointer; it stores to p[subscript]. */
    Function *function;

    /* Found by analyse/subscripts.c */
    Elements elements; /* lost unless it is affine in the indices */
    Elements wrapping; /* the same, if signed arithmetic wraps too */
    unsigned kept;     /* a bit for each axis that it uses */
    bool is_unproven;  /* the kernel may touch `p` elsewhere, in code that is not followed */
} Subscript;

/* The subscript in bytes, rewritten with the symbols of `symbols`. */
static inline Polynomial offset_of_result(Elements elements, size_t element_size, Symbols *symbols)
{
    Polynomial *copies = arena_alloc((elements.symbol_count + 1) * sizeof(Polynomial));
    return scaled(copy_polynomial(symbols, elements.value, copies), (int64_t)element_size);
}

#endif
