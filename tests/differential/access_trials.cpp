/* Tests a kernel from accesses.txt or races.txt. It draws random launches and traces each, and
 * checks the footprints of those that have no undefined behaviour. Then it tries several layouts of
 * the arrays: where the calls are independent it compares results, and where they conflict it
 * judges the race check. */
#include "footprints.h"
#include "races.h"
#include "wrappers.h"

#include <algorithm>

namespace
{

enum { LAUNCHES = 32, LAUNCHES_COMPARED = 8, LARGE_EVERY = 8, MOST_CALLS = 6000 };

kgen_range range_of_length(kgen_index_limits limits, int64_t length)
{
    /* gcc does not trap the overflow in a[i + 1], so an int stays clear of its limit. */
    if (limits.max == INT32_MAX)
        limits.max -= 16;
    length = std::min(length, limits.max);
    /* Some ranges cross or end at the point where a narrower type wraps. */
    const int64_t edge = INT64_C(1) << any_of({7, 8, 15, 16, 31, 32});
    const int64_t begin = any_of<int64_t>(
        {0, 0, 0, 0, 1, between(2, 9), -between(1, length + 3), edge - between(1, length)});
    const int64_t clamped = std::clamp(begin, limits.min, limits.max - length + 1);
    return {clamped, clamped + length};
}

/* A large launch holds whole tiles, for which wrappers have code of their own. */
Call random_call(const kgen_kernel &kernel, bool is_large)
{
    Call call = {};
    int64_t lengths[KGEN_MAX_RANK] = {1, 1, 1};
    int64_t room = MOST_CALLS;
    for (uint32_t axis = 0; axis < KGEN_MAX_RANK; axis++) {
        call.ranges[axis] = {0, 1};
        if (axis >= kernel.rank)
            continue;
        const int64_t length = is_large    ? widest_tile(kernel, axis) + between(0, axis ? 2 : 40)
                               : one_in(3) ? between(1, 3)
                                           : between(2, axis ? 6 : 40);
        const kgen_range range = range_of_length(kernel.limits[axis], std::min(length, room));
        call.ranges[axis] = range;
        lengths[axis] = range.end - range.begin;
        room /= lengths[axis];
    }
    call.n = std::max<int64_t>(call.ranges[0].end + any_of({0, 0, 0, 1, 3, -1}), 1);
    /* As an int it would be near INT_MIN, and g++ does not trap overflow in `i > n - 2`. */
    if (call.n > INT32_MAX && call.n <= INT64_C(2) * MOST_CALLS + INT32_MAX)
        call.n = INT32_MAX - 8;
    call.m = between(0, 4);
    call.d = between(-4, 6);
    call.step = any_of({1, 1, 2, 3, -1, -2});
    call.s = unsigned(random_bits(&seed));
    call.on = !one_in(3);
    /* Transposed and strided stores are independent only in a box with room to spare. */
    const bool has_room = !is_large && one_in(2);
    if (has_room)
        std::fill_n(lengths, kernel.rank, *std::max_element(lengths, lengths + kernel.rank));
    call.pitch = lengths[0] + any_of({0, 0, 1, 3});
    call.plane = call.pitch * (has_room && kernel.rank > 1 ? call.pitch : lengths[1]);
    call.volume = call.plane * lengths[2] * (has_room ? 3 : 1);
    if (one_in(10))
        call.pitch *= any_of({-1, -1, 0});
    /* Either side of a race: rows that overlap by a little, and a shift of about the range. */
    if (one_in(8))
        call.pitch = lengths[0] - between(1, 2);
    if (one_in(6))
        call.d = any_of({1, -1}) * (lengths[between(0, kernel.rank - 1)] - between(0, 1));
    return call;
}

/* Judges the runtime's decision itself: a wrong `restrict` need not change the result. */
bool check_disjoint(const Case &of, const Placed &placed, Layout layout, const Wrappers &wrappers)
{
    bool has_disjoint = false;
    bool took_disjoint = false;
    for (const Forced *wrapper : wrappers) {
        const kgen_variant &variant = wrapper->variants[0];
        if (!(variant.flags & KGEN_VARIANT_DISJOINT))
            continue;
        has_disjoint = true;
        took_disjoint |= wrapper->has_run;
        if (placed.is_shared && wrapper->has_run && !(variant.flags & KGEN_VARIANT_IN_PLACE))
            return CHECK_THAT(false, "%s ran, though a written array meets another %s",
                              variant.name, describe(of, placed.trial).c_str());
    }
    if (of.family != Family::accesses || wrappers.empty())
        return true;
    counts["layouts_shared"] += placed.is_shared;
    counts["layouts_read_back"] += placed.reads_back;
    counts["disjoint_taken"] += took_disjoint;
    counts["disjoint_adjacent"] += took_disjoint && layout == Layout::adjacent;
    counts["disjoint_denied"] +=
        has_disjoint && !took_disjoint && placed.is_shared && index_count(placed.trial.call) > 1;
    return true;
}

enum class Comparison { invalid_launch, matches, differs };

Comparison compare_layouts(const Case &of, const Trace &trace, const Wrappers &wrappers)
{
    for (const Layout layout : {Layout::apart, Layout::adjacent, Layout::same_pointer, Layout::edge,
                                Layout::interleaved, Layout::read_back, Layout::read_back}) {
        const std::optional<Placed> placed = lay_out(of, trace, layout);
        if (!placed)
            continue;
        const bool is_harmless = of.conflicts == Conflicts::harmless && !placed->is_shared;
        if (placed->has_conflict && !is_harmless) {
            if (!check_conflict(of, trace, *placed))
                return Comparison::differs;
            if (layout == Layout::apart)
                return Comparison::invalid_launch;
            continue;
        }
        counts["harmless_conflicts"] += placed->has_conflict;
        Wrappers chosen = wrappers;
        if (wrappers.empty() || one_in(4))
            chosen.push_back(nullptr);
        if (!check_unwarned(of, placed->trial) || !compare_wrappers(of, placed->trial, chosen) ||
            !check_disjoint(of, *placed, layout, wrappers))
            return Comparison::differs;
    }
    return Comparison::matches;
}

} // namespace

void test_access_case(const Case &of, bool compares)
{
    const Wrappers wrappers = wrappers_of(of);
    const uint64_t first_seed = seed;
    bool is_traced = false;
    bool is_bounded = false;
    int compared = 0;
    for (int launch = 0; launch < LAUNCHES; launch++) {
        seed = first_seed + launch; /* the same launches, whether or not results are compared */
        const std::optional<Trace> trace =
            trace_serial_run(of, random_call(*of.kernel, launch % LARGE_EVERY == 1));
        if (!trace)
            continue;
        const Footprints footprints = check_footprints(of, *trace);
        if (footprints == Footprints::wrong)
            return;
        is_traced = true;
        is_bounded |= footprints == Footprints::bounded;
        if (!compares || trace->accesses.empty())
            continue;
        /* Later launches only try the runtime's own choice. */
        const Comparison comparison =
            compare_layouts(of, *trace, compared < LAUNCHES_COMPARED ? wrappers : Wrappers());
        if (comparison == Comparison::differs)
            return;
        compared += comparison == Comparison::matches;
    }
    count_wrappers(wrappers);
    if (of.family == Family::races) {
        counts["race_kernels"]++;
        counts["race_warnings"] += is_warned(of);
        return;
    }
    counts["access_kernels"]++;
    counts["access_traced"] += is_traced;
    counts["access_bounded"] += is_bounded;
    counts["access_compared"] += compared > 0;
}
