/* Finds the bytes that a serial run of a kernel really loads and stores. */
#ifndef TRACE_H
#define TRACE_H

#include "case.h"

#include <optional>
#include <vector>

struct Access {
    int64_t offset; /* in bytes, from the array's pointer */
    int size, array;
    int call; /* counted from 0, in the serial loop's order */
    bool is_store;
};

struct Trace {
    Call call; /* with the pointers that were used: no two are equal, unless NULL */
    std::vector<Access> accesses;
    kgen_interval touched[MOST_ARRAYS]; /* each array's first and last byte; empty if none */
};

inline bool is_empty(kgen_interval interval)
{
    return interval.low > interval.high;
}

/* Writes the element that a Use::keys array has at this offset in every run: any byte, or an int
 * from 0 to 15. */
void write_key(const Array &array, int64_t offset, void *element);

/* Ignores the call's pointers. Gives nothing if the run has undefined behaviour, fails an
 * assertion, or is too long or too scattered to record. */
std::optional<Trace> trace_serial_run(const Case &of, const Call &call);

#endif
