// Runs each kernel of windows.cu through a window or a tile, and through its plain wrapper, on a
// range that has edges, and compares all of their memory. Link with --wrap=kgen_launch_range.
#include "check.h"
#include "windows.kgen.h"

#include <kgen/abi.h>

#include <string>
#include <vector>

extern "C" decltype(kgen_launch_range) __real_kgen_launch_range, __wrap_kgen_launch_range;

static const kgen_kernel *replacement;

kgen_status __wrap_kgen_launch_range(const kgen_kernel * /*kernel*/, kgen_stream stream,
                                     const kgen_range *ranges, void **arguments)
{
    return __real_kgen_launch_range(replacement, stream, ranges, arguments);
}

namespace
{

constexpr int pitch = 512, plane_rows = 16, planes = 9, rows = planes * plane_rows;
constexpr int cells = rows * pitch;
constexpr size_t array_bytes = cells * sizeof(float), bytes = 3 * array_bytes;
constexpr kgen_range columns = {1, pitch - 2}, inner_rows = {1, rows - 2};
constexpr kgen_range flat = {3, cells - 3};

// It converts to the pointer that a launcher takes.
struct Array {
    void *memory;
    template <class T> operator T *() const { return static_cast<T *>(memory); }
};

// These bytes make small finite numbers in every floating type.
std::vector<uint64_t> random_words(size_t count)
{
    uint64_t seed = count;
    std::vector<uint64_t> words(count);
    for (uint64_t &word : words)
        word = (random_bits(&seed) & 0x0f0f0f0f0f0f0f0fU) | 0x3030303030303030U;
    return words;
}

// Its threshold of size is dropped, so that a small range takes it on any device.
kgen_variant wrapper_of(const kgen_kernel &kernel, const char *suffix)
{
    const std::string name = std::string(kernel.name) + "_kgen" + suffix;
    for (uint32_t n = 0; n < kernel.variant_count; n++) {
        kgen_variant variant = kernel.variants[n];
        variant.flags &= ~uint32_t(KGEN_VARIANT_LARGE);
        if (variant.name == name)
            return variant;
    }
    fprintf(stderr, "there is no wrapper %s\n", name.c_str());
    exit(EXIT_FAILURE);
}

template <class Launch> void compare(const kgen_kernel &whole, const char *suffix, Launch launch)
{
    const std::vector<uint64_t> before = random_words(bytes / sizeof(uint64_t));
    char *memory = nullptr;
    REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&memory), bytes));

    const auto run = [&](std::vector<kgen_variant> variants) {
        void *state = nullptr;
        kgen_kernel kernel = whole;
        kernel.variants = variants.data();
        kernel.variant_count = uint32_t(variants.size());
        kernel.state = &state;
        replacement = &kernel;
        std::vector<uint64_t> after(before.size());
        REQUIRE_OK(kgen_copy(nullptr, memory, before.data(), bytes));
        const kgen_status status =
            launch(Array{memory}, Array{memory + array_bytes}, Array{memory + 2 * array_bytes});
        CHECK_THAT(status == KGEN_OK, "%s was not taken: %s", variants[0].name, kgen_last_error());
        REQUIRE_OK(kgen_copy(nullptr, after.data(), memory, bytes));
        REQUIRE_OK(kgen_sync(nullptr));
        replacement = nullptr;
        free(state);
        return after;
    };
    // No device has so many lanes, so a launch fails unless it takes the wrapper before this one.
    const kgen_variant plain = wrapper_of(whole, "");
    kgen_variant refused = plain;
    refused.lanes = 128;
    const std::vector<uint64_t> expected = run({plain});
    CHECK_THAT(expected != before, "%s changes nothing", whole.name);
    CHECK_THAT(run({wrapper_of(whole, suffix), refused}) == expected, "%s%s differs", plain.name,
               suffix);
    CHECK_OK(kgen_free(memory));
}

} // namespace

// The arguments may use the arrays `out`, `in` and `extra`.
#define COMPARE(name, suffix, ...)                                                                 \
    compare(name##_kgen_info, suffix, [](Array out, Array in, [[maybe_unused]] Array extra) {      \
        return name##_launch(nullptr, __VA_ARGS__);                                                \
    })

int main()
{
    for (const char *suffix : {"_staged", "_staged_narrow"}) {
        COMPARE(stencil, suffix, inner_rows, columns, pitch, out, in);
        COMPARE(half_stencil, suffix, kgen_span(1, planes - 1), kgen_span(1, plane_rows - 1),
                columns, pitch, plane_rows, out, in);
        COMPARE(clamped, suffix, kgen_upto(rows), kgen_upto(pitch), rows, pitch, out, in);
        COMPARE(periodic, suffix, kgen_upto(rows), kgen_upto(pitch), rows, pitch, out, in);
    }
    COMPARE(stencil, "_staged_narrow", inner_rows, kgen_span(1, pitch - 3), pitch - 2, out, in);
    COMPARE(views, "_staged", inner_rows, columns, {pitch, out}, {pitch - 4, in});
    COMPARE(constant_pitch, "_staged", inner_rows, columns, out, in);
    COMPARE(broadcast, "_staged", flat, out, in, extra);
    COMPARE(optional, "_staged", flat, out, extra, in);
    COMPARE(optional, "_staged", flat, out, nullptr, in);
    COMPARE(halves, "_staged", flat, out, in);
    COMPARE(small_struct, "_staged", flat, out, in);
    COMPARE(masked, "_staged_narrow", flat, out, in);
    COMPARE(guarded, "_staged", flat, cells - 100, out, in);
    COMPARE(transpose, "_tiled", inner_rows, columns, rows, pitch, out, in);
#ifndef __HIP_PLATFORM_AMD__
    COMPARE(choice, "_staged", flat, out, in, extra);
    COMPARE(upwind, "_staged", flat, out, in, extra);
    COMPARE(index_value, "_staged", flat, out, in);
    COMPARE(bfloats, "_staged", flat, out, in);
    COMPARE(bfloat_pairs, "_staged", flat, out, in);
#endif
#ifdef ON_GPU
    COMPARE(assembly, "_staged", flat, out, in);
#ifndef __HIP_PLATFORM_AMD__
    COMPARE(fp8, "_staged", flat, out, in);
#endif
#endif
    return check_finish();
}
