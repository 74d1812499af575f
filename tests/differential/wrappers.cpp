/* Stands between the generated launchers and the runtime, to force a launch onto one wrapper. Link
 * with --wrap for kgen_launch_range and kgen_launch_with_symbols. */
#include "wrappers.h"

#include "watch.h"

#include <algorithm>
#include <list>

extern "C" decltype(kgen_launch_range) __real_kgen_launch_range, __wrap_kgen_launch_range;
extern "C" decltype(kgen_launch_with_symbols) __real_kgen_launch_with_symbols,
    __wrap_kgen_launch_with_symbols;

namespace
{

const Forced *forced_now;
const std::function<void(void *const *)> *visitor_now;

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

/* Allocating is slow under a sanitizer, so all the wrappers of a trial use the same allocations. */
char *exact_memory(int slot, size_t bytes)
{
    static char *memory[MOST_ARRAYS];
    static size_t sizes[MOST_ARRAYS];
    if (bytes != sizes[slot]) {
        REQUIRE_OK(kgen_free(memory[slot]));
        REQUIRE_OK(kgen_malloc(&memory[slot], sizes[slot] = bytes));
    }
    return memory[slot];
}

Launched launch_in_spans(const Case &of, const Trial &trial)
{
    struct Copy {
        void *device;
        Span span;
    };
    void *results = device_memory(ALIGNMENT);
    Call call = trial.call_on(results);
    std::vector<Copy> copies;
    if (of.result_count)
        copies.push_back({results, {0, ALIGNMENT}});
    for (int n = 0; n < of.array_count(); n++) {
        const Span span = trial.spans[n];
        if (!span.size)
            continue;
        int owner = 0;
        while (trial.spans[owner].start != span.start)
            owner++;
        const size_t lead = span.start % ALIGNMENT;
        char *start = exact_memory(owner, lead + span.size) + lead;
        call.arrays[n] =
            reinterpret_cast<void *>(uintptr_t(start) + trial.pointers[n] - span.start);
        if (owner == n)
            copies.push_back({start, span});
    }
    for (const auto &[device, span] : copies)
        REQUIRE_OK(kgen_copy(nullptr, device, &trial.memory[span.start], span.size));
    Launched launched = {of.launch(call), trial.memory, ""};
    for (const auto &[device, span] : copies)
        if (launched.status == KGEN_OK)
            REQUIRE_OK(kgen_copy(nullptr, &launched.memory[span.start], device, span.size));
    return launched;
}

double real_at(const unsigned char *bytes, int size)
{
    float narrow = 0;
    double wide = 0;
    memcpy(size == sizeof narrow ? static_cast<void *>(&narrow) : &wide, bytes, size);
    return narrow + wide;
}

/* A float's rounding error is near 1e-7, so near_double tells the two types apart. */
bool is_near(const Array &array, const unsigned char *actual, const unsigned char *expected)
{
    if (array.content < Content::real)
        return false;
    const double tolerance = array.content == Content::near_float    ? 1e-5
                             : array.content == Content::near_double ? 1e-13
                                                                     : 0;
    const double right = real_at(expected, array.size);
    return fabs(real_at(actual, array.size) - right) <= tolerance * fmax(1, fabs(right));
}

std::string value_at(const Array &array, const unsigned char *bytes)
{
    char text[32];
    unsigned long long bits = 0;
    memcpy(&bits, bytes, std::min(size_t(array.size), sizeof bits));
    if (array.content < Content::real)
        snprintf(text, sizeof text, "%#llx", bits);
    else
        snprintf(text, sizeof text, "%.17g", real_at(bytes, array.size));
    return text;
}

/* Where the memories first differ by more than they may; empty if nowhere. */
std::string difference(const Case &of, const Trial &trial, std::vector<unsigned char> &actual,
                       const std::vector<unsigned char> &expected)
{
    using std::to_string;
    for (const size_t byte : trial.padding)
        actual[byte] = expected[byte];
    if (actual == expected)
        return "";
    for (int n = 0; n < of.array_count(); n++) {
        const Array &array = of.arrays[n];
        for (size_t element = 0; element < trial.lengths[n]; element++) {
            unsigned char *is = &actual[trial.pointers[n] + element * array.size];
            const unsigned char *should_be = &expected[is - actual.data()];
            if (memcmp(is, should_be, array.size) != 0 && !is_near(array, is, should_be))
                return std::string(array.name) + "[" + to_string(element) + "], which is " +
                       value_at(array, is) + " and not " + value_at(array, should_be);
            memcpy(is, should_be, array.size);
        }
    }
    const auto first = std::mismatch(actual.begin(), actual.end(), expected.begin()).first;
    return first == actual.end() ? "" : "byte " + to_string(first - actual.begin());
}

bool compare(const Case &of, const Trial &trial, const std::vector<unsigned char> &expected,
             Forced *forced)
{
    const char *name = forced ? forced->variants[0].name : of.kernel->name;
    auto [status, actual, stray_access] = launch_trial(of, trial, forced);
    if (forced)
        forced->has_run = status == KGEN_OK;
    if (status == KGEN_ERROR_SHAPE && forced && forced->kernel.variant_count == 2)
        return true;
    if (status != KGEN_OK)
        return CHECK_THAT(false, "%s refused a valid launch: %s %s", name, kgen_last_error(),
                          describe(of, trial).c_str());
    counts["launches"]++;
    if (forced)
        forced->runs += index_count(trial.call) > 1;
    if (!stray_access.empty())
        return CHECK_THAT(false, "%s %s, which the serial loop gives it no right to %s", name,
                          stray_access.c_str(), describe(of, trial).c_str());
    const std::string place = difference(of, trial, actual, expected);
    return place.empty() || CHECK_THAT(false, "%s differs from the serial loop at %s %s", name,
                                       place.c_str(), describe(of, trial).c_str());
}

std::string kind_of(const kgen_variant &variant)
{
    if (variant.flags & KGEN_VARIANT_HOST_LOOP)
        return variant.flags & KGEN_VARIANT_DISJOINT ? "disjoint_loop" : "loop";
    const std::string shape = shape_of(variant);
    return !shape.empty() ? shape : variant.items > 1 ? "items" : "plain";
}

} // namespace

Forced::Forced(const kgen_kernel &whole, uint32_t n)
    : kernel(whole), variants{whole.variants[n], whole.variants[whole.variant_count - 1]}
{
    variants[0].flags &= ~(KGEN_VARIANT_LARGE | KGEN_VARIANT_BY_LENGTH);
    variants[0].candidate = nullptr;
    variants[1].lanes = 128;
    kernel.variants = variants;
    kernel.variant_count = n + 1 == whole.variant_count ? 1 : 2;
    kernel.state = &state;
}

Wrappers wrappers_of(const Case &of)
{
    /* The runtime keeps what it learns about a descriptor for as long as the program runs. */
    static auto &kept = *new std::list<Forced>;
    Wrappers wrappers;
    for (uint32_t n = 0; n < of.kernel->variant_count; n++)
        wrappers.push_back(&kept.emplace_back(*of.kernel, n));
    return wrappers;
}

Launched launch_trial(const Case &of, const Trial &trial, Forced *wrapper)
{
    forced_now = wrapper;
    if (allocates_exactly && of.family == Family::windows)
        return launch_in_spans(of, trial);
    const size_t size = trial.memory.size();
    void *memory = device_memory(size);
    REQUIRE_OK(kgen_copy(nullptr, memory, trial.memory.data(), size));
    start_watching(trial, memory);
    Launched launched = {of.launch(trial.call_on(memory)), std::vector<unsigned char>(size), ""};
    REQUIRE_OK(kgen_copy(nullptr, launched.memory.data(), memory, size));
    launched.stray_access = stop_watching();
    return launched;
}

bool compare_wrappers(const Case &of, const Trial &trial, const Wrappers &wrappers)
{
    std::vector<unsigned char> expected = trial.memory;
    of.run_serially(trial.call_on(expected.data()));
    bool matches = true;
    for (Forced *wrapper : wrappers)
        matches &= compare(of, trial, expected, wrapper);
    return matches;
}

std::string shape_of(const kgen_variant &variant)
{
    const char *suffix = strstr(variant.name, "_kgen");
    for (const char *shape : {"narrow", "staged", "tiled"})
        if (suffix && strstr(suffix, shape))
            return shape;
    return "";
}

void count_wrappers(const Wrappers &wrappers)
{
    for (const Forced *wrapper : wrappers)
        if (wrapper->runs)
            counts[kind_of(wrapper->variants[0])]++;
}

void visit_arguments(const Case &of, const Call &call,
                     const std::function<void(void *const *arguments)> &visit)
{
    visitor_now = &visit;
    REQUIRE_OK(of.launch(call));
    visitor_now = nullptr;
}

kgen_status __wrap_kgen_launch_range(const kgen_kernel *kernel, kgen_stream stream,
                                     const kgen_range *ranges, void **arguments)
{
    if (visitor_now) {
        (*visitor_now)(arguments);
        return KGEN_OK;
    }
    return __real_kgen_launch_range(forced_now ? &forced_now->kernel : kernel, stream, ranges,
                                    arguments);
}

kgen_status __wrap_kgen_launch_with_symbols(const kgen_call *call, kgen_stream stream)
{
    if (visitor_now)
        return __wrap_kgen_launch_range(call->kernel, stream, call->ranges, call->arguments);
    kgen_call forced = *call;
    if (forced_now)
        forced.kernel = &forced_now->kernel;
    return __real_kgen_launch_with_symbols(&forced, stream);
}
