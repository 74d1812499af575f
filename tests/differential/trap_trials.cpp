/* Tests a kernel from traps.txt, on random ranges and layouts of memory. Its launches are valid by
 * construction: the grammar says which elements a call touches. */
#include "footprints.h"
#include "wrappers.h"

#include <algorithm>

namespace
{

enum { TRIALS = 10, LARGEST_SHIFT = 41, MOST_INDICES = 4 << 20, MOST_INDICES_TRACED = 3000 };

struct TrapTrial : Trial {
    int64_t first, span; /* in elements: the lowest index, and from it to past the highest */
};

/* A friendly trial suits most wrappers. A modest one also meets the conditions of a window: its
 * indices fit any type, and its rows are whole words. A large one fills the device, so that
 * wrappers stride. */
enum class Mood { friendly, modest, overlapping, any, large };

enum { WORD_CELLS = 16 };

kgen_range random_range(kgen_index_limits limits, int64_t length, int64_t margin)
{
    const int64_t far = INT64_C(1) << 32;
    const int64_t low = std::max(limits.min, -far) + margin;
    const int64_t high = std::min(limits.max, far + 99) + 1 - margin;
    length = std::min(length, high - low);
    const int64_t origins[] = {0, between(-300, 300), low, high, between(low, high), far / 2 - 99};
    const int64_t begin = std::clamp(origins[between(0, 5)], low, high - length);
    return {begin, begin + length};
}

void choose_ranges(const Case &of, Mood mood, int multiprocessors, TrapTrial &trial)
{
    const kgen_kernel &kernel = *of.kernel;
    const bool shifts = std::any_of(of.arrays, of.arrays + MOST_ARRAYS,
                                    [](const Array &array) { return array.use == Use::shifted; });
    const int64_t stretched = mood == Mood::large ? between(0, kernel.rank - 1) : -1;
    int64_t stride = 1;
    trial.span = 1;
    for (uint32_t axis = 0; axis < KGEN_MAX_RANK; axis++) {
        kgen_range &range = trial.call.ranges[axis] = {0, 1};
        if (axis >= kernel.rank)
            continue;
        const int64_t tile = widest_tile(kernel, axis);
        const int64_t lengths[] = {between(2 * tile, 2 * tile + tile / 2 + 1), between(0, 40),
                                   between(1, 2 * tile), tile + between(-1, 1)};
        int64_t length = lengths[mood == Mood::any ? between(0, 3) : 0];
        if (axis == stretched)
            length *= (kernel.rank == 1 ? 9 : 2) * multiprocessors;
        const int64_t room = MOST_INDICES / stride / (axis + 1 < kernel.rank ? 16 : 1);
        length = std::min(length, std::max<int64_t>(room, 1));
        /* Far origins times long strides would take pointers round the address space. */
        kgen_index_limits limits = kernel.limits[axis];
        limits = {std::max(limits.min, -(INT64_C(1) << 40) / stride),
                  std::min(limits.max, (INT64_C(1) << 40) / stride)};
        range = mood == Mood::modest ? kgen_range{WORD_CELLS, WORD_CELLS + (axis ? 9 : 70)}
                                     : random_range(limits, length, shifts ? REACH : 0);
        trial.call.strides[axis] = stride;
        trial.first += range.begin * stride;
        trial.span += std::max<int64_t>(range.end - range.begin - 1, 0) * stride;
        stride *= range.end - range.begin + between(1, 3);
        if (mood == Mood::modest)
            stride += -stride % WORD_CELLS + WORD_CELLS;
    }
}

/* Whether the calls stay independent, and `restrict` true, if b starts `shift` elements after a. */
bool may_overlap(const Case &of, const Array &a, const Array &b, int64_t shift)
{
    if (a.type != b.type || a.use != Use::own || b.use != Use::own)
        return false;
    if (!a.is_written && !b.is_written)
        return true;
    return shift == 0 ? !a.is_restrict && !b.is_restrict : of.skips_odd && shift % 2 != 0;
}

void lay_out(const Case &of, Mood mood, TrapTrial &trial)
{
    const bool overlaps = mood == Mood::overlapping || (mood == Mood::any && one_in(3));
    const bool abuts = mood == Mood::any && !overlaps && one_in(2);
    const bool is_in_phase = mood != Mood::any || !one_in(3);
    const int64_t phase = one_in(2) ? 0 : between(0, 15);
    trial.grow_to(ALIGNMENT);

    size_t starts[MOST_ARRAYS]; /* of the elements at the lowest index */
    bool has_partner[MOST_ARRAYS] = {};
    for (int n = 0; n < of.array_count(); n++) {
        const Array &array = of.arrays[n];
        const int64_t shift =
            of.skips_odd && !one_in(3) ? between(-LARGEST_SHIFT, LARGEST_SHIFT) | 1 : 0;
        int other = int(between(0, n / 2));
        while (other < n &&
               (has_partner[other] || !may_overlap(of, of.arrays[other], array, shift)))
            other++;
        if (overlaps && other < n && !one_in(4)) {
            has_partner[other] = has_partner[n] = true;
            starts[n] = starts[other] + shift * array.size;
            continue;
        }
        const int64_t gap = !abuts ? 64 : array.use == Use::shifted ? REACH : 0;
        const int64_t lead = abuts ? gap : gap + (is_in_phase ? phase : between(0, 15));
        const int64_t count = lead + (array.use == Use::table ? +TABLE_LENGTH : trial.span) + gap;
        const size_t unit = abuts ? array.size & -array.size : ALIGNMENT;
        const size_t start = (trial.memory.size() + unit - 1) / unit * unit;
        trial.grow_to(start + count * array.size);
        trial.fill(array, start, count * array.size);
        starts[n] = start + lead * array.size;
    }
    trial.grow_to(trial.memory.size() + ALIGNMENT);

    for (int n = 0; n < of.array_count(); n++) {
        const Array &array = of.arrays[n];
        trial.pointers[n] = starts[n] - (array.use == Use::table ? 0 : trial.first) * array.size;
        /* No memory lies at this address, which is as well aligned as the real one. */
        if (array.use == Use::optional && !trial.call.on)
            trial.unused[n] = (UINT64_C(1) << 44) + trial.pointers[n];
    }
}

bool has_right_footprints(const Case &of, const Call &call)
{
    if (!of.kernel->array_count || index_count(call) > MOST_INDICES_TRACED)
        return true;
    const std::optional<Trace> trace = trace_serial_run(of, call);
    return !trace || check_footprints(of, *trace) != Footprints::wrong;
}

} // namespace

void test_trap_case(const Case &of, bool compares)
{
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    const Wrappers wrappers = wrappers_of(of);
    const Mood moods[TRIALS] = {
        Mood::friendly, Mood::friendly, Mood::overlapping, Mood::overlapping, Mood::any,
        Mood::any,      Mood::any,      Mood::any,         Mood::modest,      Mood::any};
    for (int round = 0; round < TRIALS; round++) {
        const bool is_large = round == TRIALS - 1 && one_in(of.result_count ? 3 : 12);
        const Mood mood = is_large ? Mood::large : moods[round];
        TrapTrial trial = {};
        trial.call.s = unsigned(random_bits(&seed));
        trial.call.on = round % 2;
        choose_ranges(of, mood, device.multiprocessors, trial);
        lay_out(of, mood, trial);
        Wrappers chosen = wrappers;
        if (round == TRIALS - 1)
            chosen.push_back(nullptr);
        if (!has_right_footprints(of, trial.call) ||
            (compares && !compare_wrappers(of, trial, chosen)))
            return;
    }
    for (const Forced *wrapper : wrappers)
        CHECK_THAT(!compares || wrapper->runs > 0, "%s never ran", wrapper->variants[0].name);
    count_wrappers(wrappers);
    counts["trap_kernels"]++;
}
