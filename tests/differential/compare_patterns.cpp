/* Usage: program MOST_ELEMENTS [--exact]
 *
 * Runs each kernel of invent_patterns.cpp on boxes of random shapes and alignments, and compares
 * all its arrays with what the serial loop leaves. Some guard bytes around each array are compared
 * too; with --exact, an allocation ends with its array instead, for a sanitizer.
 *
 * Link with --wrap for kgen_launch_range. Each trial is launched once for each of the kernel's
 * wrappers, with those before it taken away, and with no least size for any. */
#include "check.h"
#include "pattern_case.h"

#include <kgen/abi.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <string>
#include <vector>

extern "C" decltype(kgen_launch_range) __real_kgen_launch_range, __wrap_kgen_launch_range;

namespace
{

using Bytes = std::vector<unsigned char>;
using std::string;
using std::to_string;

enum { TRIALS = 8, GUARD_BYTES = 64 };

std::map<string, long> counts;
long most_elements;
size_t trailing_bytes = GUARD_BYTES;

/* On the cpu target, this stands in for the first wrapper, to tell whether a launch took it. */
kgen_entry spied_entry;
std::atomic<bool> has_spy_run;

void spy(void **arguments)
{
    has_spy_run = true;
    reinterpret_cast<kgen_cpu_entry>(spied_entry)(arguments);
}

/* A kernel without the wrappers before a given one. */
struct Shortened {
    kgen_kernel kernel;
    std::vector<kgen_variant> variants;
    void *state = nullptr;

    Shortened(const kgen_kernel &whole, uint32_t first)
        : kernel(whole), variants(whole.variants + first, whole.variants + whole.variant_count)
    {
        for (kgen_variant &variant : variants) {
            variant.flags &= ~KGEN_VARIANT_LARGE;
            variant.candidate = nullptr;
        }
        if (kernel.target == KGEN_TARGET_CPU)
            variants[0].entry = reinterpret_cast<kgen_entry>(spy);
        kernel.variants = variants.data();
        kernel.variant_count = uint32_t(variants.size());
        kernel.state = &state;
    }
};

enum { OWN_CHOICE = -1 };
int first_wrapper;           /* for the next launch */
const kgen_kernel *launched; /* by the latest launch */

/* An array in its allocation. */
struct Buffer {
    const PatternArray *array;
    size_t lead, length;
    Bytes before, expected;
    void *device = nullptr;
};

class PatternTrial
{
  public:
    PatternTrial(const PatternCase &of, uint64_t seed, int number)
        : of(of), random(seed), is_aligned(number % 2 == 0)
    {
        /* Small trials find most faults, and cost little. */
        choose_sizes(number < TRIALS / 2 ? most_elements / 16 : most_elements);
        is_in_place = of.is_in_place && between(0, 1);
        make_buffers();
        of.run_serially(call_on([](Buffer &buffer) { return buffer.expected.data(); }));
    }

    PatternTrial(const PatternTrial &) = delete;

    ~PatternTrial()
    {
        for (const Buffer &buffer : buffers)
            REQUIRE_OK(kgen_free(buffer.device));
    }

    bool matches(int wrapper)
    {
        for (const Buffer &buffer : buffers)
            REQUIRE_OK(
                kgen_copy(nullptr, buffer.device, buffer.before.data(), buffer.before.size()));
        first_wrapper = wrapper;
        const kgen_status status = of.launch(call_on([](Buffer &buffer) { return buffer.device; }));
        if (!CHECK_THAT(status == KGEN_OK, "%s refused a valid launch: %s%s", of.name,
                        kgen_last_error(), description().c_str()))
            return false;
        return std::all_of(buffers.begin(), buffers.end(), [&](const Buffer &buffer) {
            const string fault = difference(buffer);
            return CHECK_THAT(fault.empty(), "%s differs from the serial loop: %s%s", of.name,
                              fault.c_str(), description().c_str());
        });
    }

  private:
    const PatternCase &of;
    uint64_t random;
    const bool is_aligned; /* its arrays are aligned, and its rows are too */
    bool is_in_place = false;
    PatternCall call = {};
    std::vector<Buffer> buffers;

    long between(long low, long high) { return random_between(&random, low, high); }

    /* From 1 to `most`: all magnitudes alike, and often next to a power of two. */
    long awkward(long most)
    {
        const long power = 1L << between(0, ilogb(double(most)));
        const long length = between(0, 1) ? power + between(-1, 1) : between(power, 2 * power);
        return std::clamp(length, 1L, most);
    }

    /* Takes a length from `room`, the elements that are left for the other axes. */
    long take(long &room, bool is_contiguous, bool is_greedy)
    {
        long length = is_greedy ? between((room + 3) / 4, room) : awkward(room);
        if (is_aligned && is_contiguous && length > 16)
            length -= length % 16;
        room = std::max(1L, room / length);
        return length;
    }

    void choose_sizes(long room)
    {
        Scalars &scalars = call.scalars;
        scalars.k = int(between(0, 3));
        if (of.has_rows)
            choose_row(room);
        std::vector<int> axes;
        for (int axis = 0; axis < of.rank; axis++)
            axes.insert(axes.begin() + between(0, axis), axis);
        for (const int axis : axes) {
            const bool is_contiguous = !of.has_rows && axis == of.rank - 1;
            const bool is_greedy = !of.has_rows && axis == axes.back() && between(0, 1);
            const long extent = scalars.extents[axis] = take(room, is_contiguous, is_greedy);
            kgen_range &range = call.ranges[axis] = kgen_upto(extent);
            if (between(0, is_aligned ? 7 : 1) == 0)
                range.begin = between(0, std::min(extent - 1, 5L));
            if (between(0, is_aligned ? 7 : 1) == 0)
                range.end -= between(0, std::min(extent - range.begin - 1, 5L));
            if (between(0, 20L * of.rank) == 0)
                range.end = range.begin;
            if (of.is_shifted)
                range = kgen_span(range.begin - scalars.k, range.end - scalars.k);
        }
        scalars.rarity = unsigned(1 + awkward(of.has_rows ? 2 * scalars.n + 2 : most_elements));
    }

    /* Rows are few, as each may have a block of its own. */
    void choose_row(long &room)
    {
        Scalars &scalars = call.scalars;
        scalars.n = between(0, 15) ? take(room, true, between(0, 3) == 0) : 0;
        if (of.is_n_fixed || scalars.n < of.least_n)
            scalars.n = of.least_n;
        scalars.pitch = scalars.n + (is_aligned ? 16 * between(0, 1) : between(0, 5));
        room = std::clamp(most_elements / (scalars.n + 1), 3L, most_elements / 1000);
    }

    void fill(Buffer &buffer)
    {
        for (unsigned char &byte : buffer.before)
            byte = static_cast<unsigned char>(random_bits(&random));
        const PatternArray &array = *buffer.array;
        for (size_t at = 0; array.filling != Filling::bits && at < buffer.length; at++) {
            unsigned char *element = &buffer.before[buffer.lead + at * array.size];
            const uint64_t integer = *element % 8;
            const auto narrow = float(integer);
            const auto wide = double(integer);
            const void *real =
                array.size == sizeof narrow ? static_cast<const void *>(&narrow) : &wide;
            memcpy(element, array.filling == Filling::reals ? real : &integer, array.size);
        }
    }

    void make_buffers()
    {
        size_t lengths[MOST_PATTERN_ARRAYS];
        of.measure(call, lengths);
        for (const PatternArray *array = of.arrays; array->name; array++) {
            Buffer &buffer = buffers.emplace_back();
            buffer.array = array;
            buffer.length = lengths[array - of.arrays];
            buffer.lead = GUARD_BYTES + (is_aligned ? 0 : between(0, 7) * array->alignment);
            buffer.before.resize(buffer.lead + buffer.length * array->size + trailing_bytes);
            fill(buffer);
            buffer.expected = buffer.before;
            REQUIRE_OK(kgen_malloc(&buffer.device, buffer.before.size()));
        }
    }

    template <class Start> PatternCall call_on(Start start_of)
    {
        for (size_t n = 0; n < buffers.size(); n++) {
            void *start = start_of(buffers[n]);
            call.arrays[n] = static_cast<char *>(start) + buffers[n].lead;
        }
        if (is_in_place)
            call.arrays[0] = call.arrays[1];
        return call;
    }

    static double real_at(const PatternArray &array, const unsigned char *element)
    {
        float narrow = 0;
        double wide = 0;
        memcpy(array.size == sizeof narrow ? static_cast<void *>(&narrow) : &wide, element,
               array.size);
        return narrow + wide;
    }

    static string text_of(const PatternArray &array, const unsigned char *element)
    {
        uint64_t bits = 0;
        memcpy(&bits, element, std::min(array.size, sizeof bits));
        return array.is_real ? to_string(real_at(array, element)) : to_string(bits);
    }

    /* Empty if there is none. Which zero a minimum or a sum gives depends on the order. */
    static string difference(const Buffer &buffer)
    {
        Bytes actual(buffer.before.size());
        REQUIRE_OK(kgen_copy(nullptr, actual.data(), buffer.device, actual.size()));
        if (actual == buffer.expected)
            return "";
        const PatternArray &array = *buffer.array;
        for (size_t at = 0; at < buffer.length; at++) {
            unsigned char *is = &actual[buffer.lead + at * array.size];
            const unsigned char *should_be = &buffer.expected[is - actual.data()];
            if (memcmp(is, should_be, array.size) == 0)
                continue;
            if (!array.is_real || real_at(array, is) != real_at(array, should_be))
                return array.name + ("[" + to_string(at) + "] is ") + text_of(array, is) +
                       " and not " + text_of(array, should_be);
            memcpy(is, should_be, array.size);
        }
        return actual == buffer.expected ? "" : string("bytes outside ") + array.name + " changed";
    }

    string description() const
    {
        const Scalars &scalars = call.scalars;
        string text = "\n    with ";
        text += first_wrapper == OWN_CHOICE
                    ? "the runtime's choice"
                    : string("the wrappers from ") + launched->variants[first_wrapper].name;
        for (int axis = 0; axis < of.rank; axis++)
            text += ", [" + to_string(call.ranges[axis].begin) + ", " +
                    to_string(call.ranges[axis].end) + ") of " + to_string(scalars.extents[axis]);
        return text + ", n " + to_string(scalars.n) + ", pitch " + to_string(scalars.pitch) +
               ", k " + to_string(scalars.k) + ", rarity " + to_string(scalars.rarity) +
               (is_aligned ? ", aligned" : "") + (is_in_place ? ", in place" : "") +
               "\n    to repeat: KGEN_DIFFERENTIAL_ONLY=" + of.name;
    }
};

/* Stops at the first mismatch. A launch is `fast` if it took another wrapper than the plain one. */
void compare(const PatternCase &of)
{
    const string kind(of.name, strchr(of.name, '_'));
    counts["kernels"]++;
    counts[kind + "_kernels"]++;
    for (int number = 0; number < TRIALS; number++) {
        PatternTrial trial(of, std::hash<string>()(of.name) + number, number);
        int wrapper = OWN_CHOICE;
        do {
            if (!trial.matches(wrapper))
                return;
            counts["launches"]++;
            if (has_spy_run.exchange(false) && wrapper + 1 < int(launched->variant_count))
                counts[kind + "_fast"]++;
        } while (++wrapper < int(launched->variant_count));
    }
}

} // namespace

kgen_status __wrap_kgen_launch_range(const kgen_kernel *kernel, kgen_stream stream,
                                     const kgen_range *ranges, void **arguments)
{
    /* The runtime keeps what it learns about a descriptor for as long as the program runs. */
    static auto &kept = *new std::map<const kgen_variant *, Shortened>;
    launched = kernel;
    if (first_wrapper != OWN_CHOICE) {
        const kgen_variant *first = &kernel->variants[first_wrapper];
        spied_entry = first->entry;
        kernel = &kept.try_emplace(first, *kernel, first_wrapper).first->second.kernel;
    }
    return __real_kgen_launch_range(kernel, stream, ranges, arguments);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return EXIT_FAILURE;
    most_elements = std::stol(argv[1]);
    if (argc > 2)
        trailing_bytes = 0;
    for (const PatternCase *of = pattern_cases; of->name; of++) {
        /* This comes first, so that the log names a kernel that crashes. */
        puts(of->name);
        fflush(stdout);
        compare(*of);
    }
    for (const auto &[name, count] : counts)
        printf("count %s %ld\n", name.c_str(), count);
    return check_finish();
}
