/* Lays out a traced launch. What a call touches does not depend on the layout (see accesses.txt),
 * so replaying the trace on a layout tells whether the launch is valid there. */
#include "layout.h"

#include <algorithm>

namespace
{

enum { LARGEST_OVERLAID = 2 << 20 };

/* The pointer of array `second` lies `shift` bytes after that of `first`. */
struct Overlap {
    int first = -1, second = -1;
    int64_t shift = 0;
};

/* Each distance at which a call would load through `second` what it has stored through `first`. */
std::vector<int64_t> read_back_shifts(const Trace &trace, int first, int second, int size)
{
    std::vector<int64_t> shifts;
    const Access *store = nullptr;
    for (const Access &access : trace.accesses) {
        if (access.array == first && access.is_store)
            store = &access;
        if (access.array == second && !access.is_store && store && store->call == access.call &&
            (store->offset - access.offset) % size == 0)
            shifts.push_back(store->offset - access.offset);
    }
    return shifts;
}

/* Shifts are whole elements: compilers assume that structs and rows do not overlap in part. */
std::optional<Overlap> choose_overlap(const Case &of, const Trace &trace, Layout layout)
{
    std::vector<Overlap> pairs;
    for (int first = 0; first < of.array_count(); first++)
        for (int second = 0; second < of.array_count(); second++)
            if (may_overlap(of, trace, first, second))
                pairs.push_back({first, second, 0});
    if (pairs.empty())
        return {};
    Overlap overlap = pairs[between(0, int64_t(pairs.size()) - 1)];
    const int size = of.arrays[overlap.first].size;
    const kgen_interval a = trace.touched[overlap.first];
    const kgen_interval b = trace.touched[overlap.second];
    if (layout == Layout::edge) {
        overlap.shift =
            one_in(2) ? round_down(a.high - b.low, size) : -round_down(b.high - a.low, size);
    } else if (layout == Layout::interleaved) {
        overlap.shift = round_down(a.low - b.low, size) + any_of({-2, -1, 1, 1, 2, 3}) * size;
    } else if (layout == Layout::read_back) {
        const auto shifts = read_back_shifts(trace, overlap.first, overlap.second, size);
        if (shifts.empty())
            return {};
        overlap.shift =
            any_of({shifts.front(), shifts.back(), shifts[between(0, int64_t(shifts.size()) - 1)]});
    }
    return overlap;
}

bool place_arrays(const Case &of, const Trace &trace, Overlap overlap, bool are_adjacent,
                  Trial &trial)
{
    const int count = of.array_count();
    const int first = int(between(0, count - 1));
    const int direction = one_in(2) ? 1 : count - 1;
    int64_t end = ALIGNMENT;
    for (int turn = 0; turn < count; turn++) {
        const int n = (first + turn * direction) % count;
        kgen_interval bytes = is_empty(trace.touched[n]) ? kgen_interval{0, 0} : trace.touched[n];
        if (!trace.call.arrays[n])
            trial.unused[n] = 0;
        if (n == overlap.second)
            continue;
        if (n == overlap.first) {
            const kgen_interval other = trace.touched[overlap.second];
            bytes = {std::min(bytes.low, other.low + overlap.shift),
                     std::max(bytes.high, other.high + overlap.shift)};
            if (bytes.high - bytes.low > LARGEST_OVERLAID)
                return false;
        }
        /* Whole numbers, so that filling one array cannot spoil the next. */
        const int size = of.arrays[n].number_size;
        const int64_t start = end + (are_adjacent ? 0 : ALIGNMENT);
        trial.pointers[n] =
            -round_down(round_down(bytes.low, size) - start, are_adjacent ? size : ALIGNMENT);
        end = trial.pointers[n] + round_down(bytes.high, size) + size;
    }
    if (overlap.second >= 0)
        trial.pointers[overlap.second] = trial.pointers[overlap.first] + overlap.shift;
    trial.grow_to(end + ALIGNMENT);
    return true;
}

} // namespace

int64_t round_down(int64_t value, int64_t unit)
{
    return value - (value % unit + unit) % unit;
}

bool may_overlap(const Case &of, const Trace &trace, int first, int second)
{
    const Array &a = of.arrays[first];
    const Array &b = of.arrays[second];
    return first != second && a.is_written && a.type == b.type && b.use != Use::keys &&
           !a.is_restrict && !b.is_restrict && !is_empty(trace.touched[first]) &&
           !is_empty(trace.touched[second]);
}

void replay(const Case &of, const Trace &trace, Placed &placed)
{
    enum { NONE = -1 };
    struct Byte {
        int first_call = NONE;
        unsigned char touched_by = 0, stored_by = 0; /* a bit for each array */
    };
    Trial &trial = placed.trial;
    std::vector<Byte> bytes(trial.memory.size());
    for (const Access &access : trace.accesses) {
        const Array &array = of.arrays[access.array];
        const size_t start = trial.pointers[access.array] + access.offset;
        if (array.use == Use::keys)
            write_key(array, access.offset, &trial.memory[start]);
        else
            trial.fill(array, round_down(start, array.number_size), access.size);
        const unsigned bit = 1U << access.array;
        for (size_t at = start; at < start + access.size; at++) {
            Byte &byte = bytes[at];
            if (byte.first_call == NONE)
                byte.first_call = access.call;
            byte.touched_by |= bit;
            byte.stored_by |= access.is_store ? bit : 0;
            if (byte.stored_by && byte.first_call != access.call && !placed.has_conflict) {
                placed.has_conflict = true;
                placed.conflicting_calls[0] = byte.first_call;
                placed.conflicting_calls[1] = access.call;
            }
            placed.is_shared |= byte.stored_by && byte.touched_by != bit;
            placed.reads_back |= !access.is_store && (byte.stored_by & ~bit);
        }
    }
}

std::optional<Placed> lay_out(const Case &of, const Trace &trace, Layout layout)
{
    const bool overlaps = layout != Layout::apart && layout != Layout::adjacent;
    const std::optional<Overlap> overlap = overlaps ? choose_overlap(of, trace, layout) : Overlap();
    Placed placed = {};
    placed.trial.call = trace.call;
    if (!overlap || !place_arrays(of, trace, *overlap, layout == Layout::adjacent, placed.trial))
        return {};
    replay(of, trace, placed);
    return placed;
}
