/* How compare.cpp sees a kernel that invent.cpp wrote. */
#ifndef CASE_H
#define CASE_H

#include <kgen/abi.h>

enum { MOST_ARRAYS = 6, MOST_RESULTS = 3, RESULT_BYTES = 8, TABLE_LENGTH = 256, REACH = 2 };

/* What an element may hold. */
enum class Content { bits, small_integer, small_float, flag };

/* Which elements a call touches; grammar.txt explains these. */
enum class Use { own, optional, shifted, table };

struct Array {
    int size; /* of an element; 0 past the last array */
    int type; /* the same number for the same type */
    Content content;
    Use use;
    bool is_written, is_restrict;
};

/* Axis 0 is the innermost. Element `at` of each array belongs to the sum of index times stride. */
struct Call {
    kgen_range ranges[KGEN_MAX_RANK];
    long long strides[KGEN_MAX_RANK];
    unsigned s;
    int on;
    void *arrays[MOST_ARRAYS];
    void *results[MOST_RESULTS];
};

struct Case {
    const kgen_kernel *kernel;
    kgen_status (*launch)(const Call &call);
    void (*run_serially)(const Call &call);
    bool skips_odd; /* so that arrays may overlap at an odd distance */
    int result_count;
    Array arrays[MOST_ARRAYS];
};

/* Ends with a null kernel. */
extern const Case cases[];

#endif
