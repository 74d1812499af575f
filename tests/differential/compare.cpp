/* Usage: program [KERNEL...]
 *
 * Runs every wrapper of every case, or of those named, on random ranges and layouts of memory, and
 * compares all of that memory, gaps included, with what a serial loop leaves in it. Prints how
 * many wrappers of each kind ran. Link with --wrap=kgen_launch_range. */
#include "case.h"
#include "check.h"

#include <algorithm>
#include <list>
#include <map>
#include <string>
#include <vector>

extern "C" decltype(kgen_launch_range) __real_kgen_launch_range, __wrap_kgen_launch_range;

namespace
{

enum { TRIALS = 9, LARGEST_SHIFT = 41, ALIGNMENT = 256, MOST_INDICES = 4 << 20 };

/* A kernel cut down to one wrapper, which is taken on a range of any size. Where its conditions do
 * not hold, the runtime goes on to a stand-in that it must refuse, so a success is proof that the
 * wrapper ran. */
struct Forced {
    kgen_kernel kernel;
    kgen_variant variants[2];
    void *state = nullptr;
    int runs = 0;

    Forced(const kgen_kernel &whole, uint32_t n)
        : kernel(whole), variants{whole.variants[n], whole.variants[whole.variant_count - 1]}
    {
        variants[0].flags &= ~KGEN_VARIANT_LARGE;
        variants[0].candidate = nullptr;
        variants[1].lanes = 128;
        kernel.variants = variants;
        kernel.variant_count = n + 1 == whole.variant_count ? 1 : 2;
        kernel.state = &state;
    }
};

const Forced *forced_now;

/* Where everything lies in one block of memory. Arrays are placed by their first index. */
struct Trial {
    Call call;
    int64_t first, span; /* in elements: the lowest index, and from it to past the highest */
    size_t arrays[MOST_ARRAYS], results[MOST_RESULTS];
    std::vector<unsigned char> memory;
};

/* A friendly trial suits every wrapper. A large one fills the device, so that wrappers stride. */
enum class Mood { friendly, overlapping, any, large };

uint64_t seed;

int64_t between(int64_t low, int64_t high)
{
    return random_between(&seed, low, high);
}

bool one_in(int times)
{
    return between(1, times) == 1;
}

int64_t widest_tile(const kgen_kernel &kernel, uint32_t axis)
{
    int64_t widest = 1;
    for (const kgen_variant *v = kernel.variants; v < kernel.variants + kernel.variant_count; v++) {
        const int64_t threads = v->block[0] ? v->block[axis] : axis == 0 ? 64 : 4;
        widest = std::max(widest, threads / (axis == 0 ? v->lanes : 1) *
                                      (axis + 1 == kernel.rank ? v->items : 1));
    }
    return widest;
}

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

void choose_ranges(const Case &of, Mood mood, int multiprocessors, Trial &trial)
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
        range = random_range(limits, length, shifts ? REACH : 0);
        trial.call.strides[axis] = stride;
        trial.first += range.begin * stride;
        trial.span += std::max<int64_t>(range.end - range.begin - 1, 0) * stride;
        stride *= range.end - range.begin + between(1, 3);
    }
}

void fill(const Array &array, unsigned char *bytes, int64_t count)
{
    for (; array.content != Content::bits && count > 0; count--, bytes += array.size) {
        const int64_t whole = between(-100, 100);
        const float narrow = float(whole);
        const double wide = double(whole);
        if (array.content == Content::flag)
            *bytes = whole > 0;
        else if (array.content == Content::small_integer)
            memcpy(bytes, &whole, array.size);
        else
            memcpy(bytes, array.size == sizeof narrow ? static_cast<const void *>(&narrow) : &wide,
                   array.size);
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

void lay_out(const Case &of, Mood mood, Trial &trial)
{
    const bool overlaps = mood == Mood::overlapping || (mood == Mood::any && one_in(3));
    const bool abuts = mood == Mood::any && !overlaps && one_in(2);
    const bool is_in_phase = mood != Mood::any || !one_in(3);
    const int64_t phase = one_in(2) ? 0 : between(0, 15);
    auto grow_to = [&](size_t size) {
        size_t at = trial.memory.size();
        trial.memory.resize(size + sizeof seed);
        for (; at < size; at += sizeof seed) {
            const uint64_t bits = random_bits(&seed);
            memcpy(&trial.memory[at], &bits, sizeof bits);
        }
        trial.memory.resize(size);
    };
    grow_to(ALIGNMENT);
    for (int n = 0; n < of.result_count; n++)
        trial.results[n] = (2 * n + 1) * RESULT_BYTES;

    bool has_partner[MOST_ARRAYS] = {};
    for (int n = 0; n < MOST_ARRAYS && of.arrays[n].size; n++) {
        const Array &array = of.arrays[n];
        const int64_t shift =
            of.skips_odd && !one_in(3) ? between(-LARGEST_SHIFT, LARGEST_SHIFT) | 1 : 0;
        int other = int(between(0, n / 2));
        while (other < n &&
               (has_partner[other] || !may_overlap(of, of.arrays[other], array, shift)))
            other++;
        if (overlaps && other < n && !one_in(4)) {
            has_partner[other] = has_partner[n] = true;
            trial.arrays[n] = trial.arrays[other] + shift * array.size;
            continue;
        }
        const int64_t gap = !abuts ? 64 : array.use == Use::shifted ? REACH : 0;
        const int64_t lead = abuts ? gap : gap + (is_in_phase ? phase : between(0, 15));
        const int64_t count = lead + (array.use == Use::table ? +TABLE_LENGTH : trial.span) + gap;
        const size_t unit = abuts ? array.size & -array.size : ALIGNMENT;
        const size_t start = (trial.memory.size() + unit - 1) / unit * unit;
        grow_to(start + count * array.size);
        fill(array, &trial.memory[start], count);
        trial.arrays[n] = start + lead * array.size;
    }
    grow_to(trial.memory.size() + ALIGNMENT);
}

Call call_on(const Case &of, const Trial &trial, void *memory)
{
    Call call = trial.call;
    for (int n = 0; n < MOST_ARRAYS && of.arrays[n].size; n++) {
        const Array &array = of.arrays[n];
        /* No memory lies at this address, which is as well aligned as the real one. */
        const bool is_wild = array.use == Use::optional && !call.on;
        const uintptr_t base = is_wild ? UINT64_C(1) << 44 : reinterpret_cast<uintptr_t>(memory);
        const int64_t first = array.use == Use::table ? 0 : trial.first;
        call.arrays[n] = reinterpret_cast<void *>(base + trial.arrays[n] - first * array.size);
    }
    for (int n = 0; n < of.result_count; n++)
        call.results[n] = static_cast<char *>(memory) + trial.results[n];
    return call;
}

std::string describe(const Case &of, const Trial &trial)
{
    std::string text = "on = " + std::to_string(trial.call.on) + ", ranges from the innermost";
    for (uint32_t axis = 0; axis < of.kernel->rank; axis++)
        text += " [" + std::to_string(trial.call.ranges[axis].begin) + ", " +
                std::to_string(trial.call.ranges[axis].end) + ")";
    text += ", arrays at bytes";
    for (int n = 0; n < MOST_ARRAYS && of.arrays[n].size; n++)
        text += " " + std::to_string(trial.arrays[n]);
    return text;
}

void *device_memory(size_t bytes)
{
    static void *memory;
    static size_t size;
    if (bytes > size) {
        REQUIRE_OK(kgen_free(memory));
        REQUIRE_OK(kgen_malloc(&memory, size = 2 * bytes));
    }
    return memory;
}

/* With no `forced`, the runtime chooses. False on a mismatch. */
bool compare(const Case &of, const Trial &trial, const std::vector<unsigned char> &expected,
             Forced *forced)
{
    const size_t size = expected.size();
    void *memory = device_memory(size);
    REQUIRE_OK(kgen_copy(nullptr, memory, trial.memory.data(), size));
    forced_now = forced;
    const kgen_status status = of.launch(call_on(of, trial, memory));
    if (status == KGEN_ERROR_SHAPE && forced && forced->kernel.variant_count == 2)
        return true;
    if (!CHECK_OK(status))
        return false;
    if (forced)
        forced->runs += trial.span > 1;
    std::vector<unsigned char> actual(size);
    REQUIRE_OK(kgen_copy(nullptr, actual.data(), memory, size));
    if (actual == expected)
        return true;
    return CHECK_THAT(false, "%s differs from the serial loop at byte %td with %s",
                      forced ? forced->variants[0].name : of.kernel->name,
                      std::mismatch(actual.begin(), actual.end(), expected.begin()).first -
                          actual.begin(),
                      describe(of, trial).c_str());
}

void test_case(const Case &of, int multiprocessors, std::map<std::string, int> &kinds)
{
    /* The runtime keeps what it learns about a descriptor for as long as the program runs. */
    static auto &kept = *new std::list<Forced>;
    std::vector<Forced *> wrappers;
    for (uint32_t n = 0; n < of.kernel->variant_count; n++)
        wrappers.push_back(&kept.emplace_back(*of.kernel, n));

    const Mood moods[TRIALS] = {Mood::friendly,    Mood::friendly, Mood::overlapping,
                                Mood::overlapping, Mood::any,      Mood::any,
                                Mood::any,         Mood::any,      Mood::any};
    seed = std::hash<std::string>()(of.kernel->name);
    for (int round = 0; round < TRIALS; round++) {
        const bool is_large = round == TRIALS - 1 && one_in(of.result_count ? 3 : 12);
        const Mood mood = is_large ? Mood::large : moods[round];
        Trial trial = {};
        trial.call.s = unsigned(random_bits(&seed));
        trial.call.on = round % 2;
        choose_ranges(of, mood, multiprocessors, trial);
        lay_out(of, mood, trial);
        std::vector<unsigned char> expected = trial.memory;
        of.run_serially(call_on(of, trial, expected.data()));
        bool matches = round < TRIALS - 1 || compare(of, trial, expected, nullptr);
        for (Forced *wrapper : wrappers)
            matches &= compare(of, trial, expected, wrapper);
        if (!matches)
            return;
    }
    for (const Forced *wrapper : wrappers) {
        const kgen_variant &variant = wrapper->variants[0];
        CHECK_THAT(wrapper->runs > 0, "%s never ran", variant.name);
        kinds[variant.flags & KGEN_VARIANT_HOST_LOOP ? "loop"
              : variant.vector > 1                   ? "staged"
              : variant.items > 1                    ? "items"
                                                     : "plain"]++;
        kinds["launches"] += wrapper->runs;
    }
    kinds["kernels"]++;
}

} // namespace

kgen_status __wrap_kgen_launch_range(const kgen_kernel *kernel, kgen_stream stream,
                                     const kgen_range *ranges, void **arguments)
{
    return __real_kgen_launch_range(forced_now ? &forced_now->kernel : kernel, stream, ranges,
                                    arguments);
}

int main(int argc, char **argv)
{
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    std::map<std::string, int> kinds;
    for (const Case *one = cases; one->kernel; one++) {
        if (argc > 1 && !std::count(argv + 1, argv + argc, std::string(one->kernel->name)))
            continue;
        fprintf(stderr, "%s ", one->kernel->name); /* the last one named is the one that crashed */
        test_case(*one, device.multiprocessors, kinds);
    }
    for (const auto &[kind, count] : kinds)
        printf("\ncount %s %d", kind.c_str(), count);
    printf("\n");
    return check_finish();
}
