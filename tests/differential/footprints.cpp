/* Evaluates a kernel's footprints for a traced launch, as the runtime would, and checks each claim
 * of <kgen/abi.h> about them and about the arrays' flags. */
#include "footprints.h"

#include "wrappers.h"

#include <algorithm>

namespace
{

using std::string;
using std::to_string;

string text_of(kgen_interval interval)
{
    return "[" + to_string(interval.low) + ", " + to_string(interval.high) + "]";
}

/* Such as "the call (i = 3, j = 1) stores bytes [8, 11]". */
string text_of(const Case &of, const Call &call, const Access &access)
{
    return describe_call(of, call, access.call) + (access.is_store ? " stores" : " loads") +
           " bytes " + text_of({access.offset, access.offset + access.size - 1});
}

/* What is wrong with kgen's entry for array n; empty if nothing. */
string fault_of(const Case &of, const Trace &trace, int n, const kgen_array &array,
                const kgen_footprint &footprint)
{
    const kgen_interval possible = footprint.possible;
    const kgen_interval certain = footprint.certain;
    if ((array.flags & KGEN_ARRAY_RESTRICT) && !of.arrays[n].is_restrict)
        return "is marked RESTRICT, which the kernel does not promise";
    bool touches_first = false;
    bool touches_last = false;
    const Access *last_store = nullptr;
    for (const Access &access : trace.accesses) {
        /* For the struct copy `a[i] = u[i]`, gcc calls the store's hook before the load's. */
        const bool may_be_copy = of.family == Family::windows && last_store &&
                                 &access == last_store + 1 && access.size == last_store->size;
        if (access.is_store)
            last_store = &access;
        if (access.array != n)
            continue;
        const int64_t last = access.offset + access.size - 1;
        if (access.offset < possible.low || last > possible.high)
            return "has the possible bytes " + text_of(possible) + ", but " +
                   text_of(of, trace.call, access);
        if (access.is_store && !(array.flags & KGEN_ARRAY_WRITTEN))
            return "is not marked WRITTEN, but " + text_of(of, trace.call, access);
        if ((array.flags & KGEN_ARRAY_READ_FIRST) && last_store &&
            last_store->call == access.call && !may_be_copy)
            return "is marked READ_FIRST, but after a store " + text_of(of, trace.call, access);
        touches_first |= access.offset <= certain.low && certain.low <= last;
        touches_last |= access.offset <= certain.high && certain.high <= last;
    }
    if (of.keeps_every_load() && !is_empty(certain) && !(touches_first && touches_last))
        return "has the certain bytes " + text_of(certain) + ", but no call touches byte " +
               to_string(touches_first ? certain.high : certain.low);
    return "";
}

bool is_bounded(kgen_interval interval)
{
    return interval.low != INT64_MIN && interval.high != INT64_MAX;
}

void count(const kgen_footprint &footprint, kgen_interval touched)
{
    counts["footprints"]++;
    counts["footprints_bounded"] += is_bounded(footprint.possible);
    counts["footprints_exact"] +=
        footprint.possible.low == touched.low && footprint.possible.high == touched.high;
    counts["footprints_certain"] += !is_empty(footprint.certain);
}

Footprints fail(const Case &of, const Trace &trace, const char *array, const string &fault)
{
    CHECK_THAT(false, "the array %s %s%s", array, fault.c_str(), describe(of, trace.call).c_str());
    return Footprints::wrong;
}

Footprints check_arguments(const Case &of, const Trace &trace, void *const *arguments)
{
    const kgen_kernel &kernel = *of.kernel;
    kgen_interval indices[KGEN_MAX_RANK];
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        indices[axis] = {trace.call.ranges[axis].begin, trace.call.ranges[axis].end - 1};
    const kgen_interval empty = {INT64_MAX, INT64_MIN};
    std::vector<kgen_footprint> footprints(kernel.array_count, {empty, empty, 0, 0});
    kernel.footprints(indices, arguments, footprints.data());

    bool are_bounded = !trace.accesses.empty();
    bool is_listed[MOST_ARRAYS] = {};
    for (uint32_t entry = 0; entry < kernel.array_count; entry++) {
        const kgen_array &array = kernel.arrays[entry];
        void *pointer = nullptr;
        memcpy(&pointer, static_cast<char *>(arguments[array.argument]) + array.offset,
               sizeof pointer);
        if (!pointer)
            continue;
        void *const *pointers = trace.call.arrays;
        const int n = int(std::find(pointers, pointers + of.array_count(), pointer) - pointers);
        if (n == of.array_count())
            return fail(of, trace, array.name, "has an argument and offset that hold no array");
        const string fault = fault_of(of, trace, n, array, footprints[entry]);
        if (!fault.empty())
            return fail(of, trace, array.name, fault);
        is_listed[n] = true;
        if (is_empty(trace.touched[n]))
            continue;
        are_bounded &= is_bounded(footprints[entry].possible);
        if (of.family == Family::accesses)
            count(footprints[entry], trace.touched[n]);
    }
    for (int n = 0; n < of.array_count(); n++) {
        if (is_listed[n] || is_empty(trace.touched[n]))
            continue;
        if (!kernel.touches_other_memory)
            return fail(of, trace, of.arrays[n].name,
                        "is not listed, but calls touch its bytes " + text_of(trace.touched[n]));
        are_bounded = false;
    }
    return are_bounded ? Footprints::bounded : Footprints::unknown;
}

} // namespace

Footprints check_footprints(const Case &of, const Trace &trace)
{
    Footprints verdict = Footprints::unknown;
    if (of.kernel->array_count && index_count(trace.call))
        visit_arguments(of, trace.call, [&](void *const *arguments) {
            verdict = check_arguments(of, trace, arguments);
        });
    return verdict;
}
