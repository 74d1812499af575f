/* The bytes of an array that some adjacent calls touch, as rows.
 *
 * A row is a set of accesses a constant distance apart. With floats, four calls of
 *
 *     a[j*n + i] = c[j*n + i - 1] + c[j*n + i + 1] + c[(j + 1)*n + i]
 *
 * load two rows of `c`: bytes -4 to 19 from 4*(j*n + i), and bytes 0 to 15 from 4*((j + 1)*n + i).
 * Words of 16 bytes can move those if `c` is aligned and `n` is a multiple of 4, which a launch
 * checks. No row has a byte beyond the ends of what those calls are certain to touch. */
#ifndef KGEN_ROWS_H
#define KGEN_ROWS_H

#include "plan/conditions.h"

enum {
    WIDEST_WORD = 16,
    MOST_ROWS = 128 /* of one array in a window; all pairs of them are compared, many times */
};

/* `length` adjacent calls along one axis. In offsets, the index is that of the first call. */
typedef struct {
    const Kernel *kernel;
    int axis;
    int length;            /* a power of two */
    int64_t phase;         /* the arrays are aligned this many calls after the first */
    Conditions conditions; /* under which the rows that were found hold */
} CallGroup;

typedef struct {
    int64_t first, end;
} Bytes;

static inline bool is_empty(Bytes bytes)
{
    return bytes.first == bytes.end;
}

static inline Bytes hull_of(Bytes a, Bytes b)
{
    return is_empty(a)
               ? b
               : (Bytes){a.first < b.first ? a.first : b.first, a.end > b.end ? a.end : b.end};
}

typedef struct {
    Polynomial start; /* from the array's pointer; it does not wrap */
    LIST(Bytes) loads;
    Bytes store; /* may be empty */
} Row;

typedef struct {
    LIST(Row) rows;
    Polynomials offsets; /* of the array's accesses, without wrapping */
    int64_t stride;      /* from one call to the next */
    int64_t word;        /* the bytes that one load or store moves */
    int64_t aligned_at;  /* the byte of each row whose address is a multiple of `word` */
} Rows;

/* Returns why the array has no such rows, or NULL. */
const char *find_rows(CallGroup *group, const Array *array, Rows *rows);

/* Whether a wrapper can compute it before the call. */
bool is_computable(Polynomial value);
/* The offset without wrapping. Adds the conditions under which it is equal, and no divisor is 0. */
Polynomial require_exact(CallGroup *group, Polynomial offset);
/* From its first byte to its last. */
Bytes used_by(const Row *row);
/* The greatest power of two that divides the number, up to WIDEST_WORD. */
int64_t alignment_of(int64_t number);

#endif
