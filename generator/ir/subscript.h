/* Where the results of `reduce(op: p[subscript])` lie. */
#ifndef KGEN_IR_SUBSCRIPT_H
#define KGEN_IR_SUBSCRIPT_H

#include "ir/accesses.h"

/* A polynomial of another analysis than the kernel's. */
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

/* In bytes, and made of other symbols. */
static inline Polynomial offset_of_result(Elements elements, size_t element_size, Symbols *symbols)
{
    Polynomial *copies = arena_alloc((elements.symbol_count + 1) * sizeof(Polynomial));
    return scaled(copy_polynomial(symbols, elements.value, copies), (int64_t)element_size);
}

#endif
