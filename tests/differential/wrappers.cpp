/* Stands between the generated launchers and the runtime, to force a launch onto one wrapper. Link
 * with --wrap=kgen_launch_range. */
#include "wrappers.h"

#include <algorithm>
#include <list>

extern "C" decltype(kgen_launch_range) __real_kgen_launch_range, __wrap_kgen_launch_range;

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

bool compare(const Case &of, const Trial &trial, const std::vector<unsigned char> &expected,
             Forced *forced)
{
    const size_t size = expected.size();
    const char *name = forced ? forced->variants[0].name : of.kernel->name;
    void *memory = device_memory(size);
    REQUIRE_OK(kgen_copy(nullptr, memory, trial.memory.data(), size));
    forced_now = forced;
    const kgen_status status = of.launch(trial.call_on(memory));
    if (forced)
        forced->has_run = status == KGEN_OK;
    if (status == KGEN_ERROR_SHAPE && forced && forced->kernel.variant_count == 2)
        return true;
    if (status != KGEN_OK)
        return CHECK_THAT(false, "%s did not launch: %s %s", name, kgen_last_error(),
                          describe(of, trial).c_str());
    if (forced)
        forced->runs += index_count(trial.call) > 1;
    std::vector<unsigned char> actual(size);
    REQUIRE_OK(kgen_copy(nullptr, actual.data(), memory, size));
    if (actual == expected)
        return true;
    return CHECK_THAT(false, "%s differs from the serial loop at byte %td %s", name,
                      std::mismatch(actual.begin(), actual.end(), expected.begin()).first -
                          actual.begin(),
                      describe(of, trial).c_str());
}

const char *kind_of(const kgen_variant &variant)
{
    if (variant.flags & KGEN_VARIANT_HOST_LOOP)
        return variant.flags & KGEN_VARIANT_DISJOINT ? "disjoint_loop" : "loop";
    return variant.vector > 1 ? "staged" : variant.items > 1 ? "items" : "plain";
}

} // namespace

Forced::Forced(const kgen_kernel &whole, uint32_t n)
    : kernel(whole), variants{whole.variants[n], whole.variants[whole.variant_count - 1]}
{
    variants[0].flags &= ~KGEN_VARIANT_LARGE;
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

bool compare_wrappers(const Case &of, const Trial &trial, const Wrappers &wrappers)
{
    std::vector<unsigned char> expected = trial.memory;
    of.run_serially(trial.call_on(expected.data()));
    bool matches = true;
    for (Forced *wrapper : wrappers)
        matches &= compare(of, trial, expected, wrapper);
    return matches;
}

void count_wrappers(const Wrappers &wrappers)
{
    for (const Forced *wrapper : wrappers) {
        if (wrapper->runs)
            counts[kind_of(wrapper->variants[0])]++;
        counts["launches"] += wrapper->runs;
    }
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
