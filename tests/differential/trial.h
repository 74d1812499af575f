/* One launch of a case, with its memory, and what the parts of the test program share. */
#ifndef TRIAL_H
#define TRIAL_H

#include "case.h"
#include "check.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

enum { ALIGNMENT = 256 };

/* What a wrapper may do with a byte. Each includes those before it. */
enum class Permission : unsigned char { none, load, store };

struct Span {
    size_t start, size;
};

/* Where everything lies in one block of memory. Results take its first ALIGNMENT bytes. */
struct Trial {
    Call call;
    int64_t pointers[MOST_ARRAYS];                /* in bytes from the block; may be outside it */
    std::optional<uintptr_t> unused[MOST_ARRAYS]; /* the pointer instead: NULL, or a wild one */
    size_t lengths[MOST_ARRAYS];                  /* in elements; 0 if arrays may overlap */
    std::vector<unsigned char> memory;
    /* These are for window kernels only. */
    Span spans[MOST_ARRAYS];             /* from the first byte that is touched to the last */
    std::vector<Permission> permissions; /* for each byte of the memory */
    std::vector<size_t> padding;         /* bytes that a store leaves with any value */

    /* Adds random bits. */
    void grow_to(size_t size);
    /* Gives these bytes values that the array may hold. */
    void fill(const Array &array, size_t start, size_t bytes);
    Call call_on(void *block) const;
};

inline uint64_t seed;

inline int64_t between(int64_t low, int64_t high)
{
    return random_between(&seed, low, high);
}

inline bool one_in(int times)
{
    return between(1, times) == 1;
}

template <class T> T any_of(std::initializer_list<T> list)
{
    return list.begin()[between(0, int64_t(list.size()) - 1)];
}

/* What has been tested, for differential.test to check the coverage. */
inline std::map<std::string, long> counts;

int64_t index_count(const Call &call);
int64_t widest_tile(const kgen_kernel &kernel, uint32_t axis);

/* For a failure's message: the kernel, its place, the launch, and how to run it again. */
std::string describe(const Case &of, const Call &call);
std::string describe(const Case &of, const Trial &trial);

/* Such as "the call (i = 3, j = 1)". Calls are counted from 0, in the serial loop's order. */
std::string describe_call(const Case &of, const Call &call, int number);

/* Each family's trials. They check footprints, and with `compares` also results. */
void test_trap_case(const Case &of, bool compares);
void test_access_case(const Case &of, bool compares);
void test_arithmetic_case(const Case &of, bool compares);
void test_window_case(const Case &of, bool compares);

#endif
