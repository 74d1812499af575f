/* Forces each window and tile of windows.cpp, and compares its memory with a serial loop's. */
#include "check.h"
#include "windows.h"
#include "windows.kgen.h"

#include <kgen/abi.h>

#include <list>
#include <vector>

Function<uint8_t> close_rows, close_broadcasts, choose_array, choose_output, divide_in_edge;
Function<uint32_t> divide_in_tile;
Function<Derived> assign_base;
Function<Small> assign_empty_base;

namespace
{

constexpr int side = 64;
constexpr size_t input_size = size_t(side) * side;
constexpr size_t memory_size = input_size * (2 + sizeof(Derived));

/* One wrapper, and then one that the runtime refuses, so that a success shows that the first ran.
 */
struct Forced {
    kgen_kernel kernel;
    kgen_variant variants[2];
    void *state = nullptr;

    Forced(const kgen_kernel &whole, uint32_t n)
        : kernel(whole), variants{whole.variants[n], whole.variants[whole.variant_count - 1]}
    {
        variants[0].flags &= ~KGEN_VARIANT_LARGE;
        variants[1].lanes = 128;
        kernel.variants = variants;
        kernel.variant_count = 2;
        kernel.state = &state;
    }
};

/* False if the wrapper's conditions do not hold. */
bool launch(const kgen_kernel &whole, uint32_t variant, int m, std::vector<uint8_t> &memory)
{
    /* The runtime keeps what it learns about a descriptor for as long as the program runs. */
    static auto &kept = *new std::list<Forced>;
    uint8_t *b = nullptr;
    REQUIRE_OK(kgen_malloc(&b, memory.size()));
    REQUIRE_OK(kgen_copy(nullptr, b, memory.data(), memory.size()));
    int n = side;
    uint8_t *c = b + input_size;
    uint8_t *a = c + input_size;
    const kgen_range ranges[] = {{0, side}, {0, side}};
    void *arguments[] = {nullptr, &n, &m, &b, &c, &a};
    const kgen_status status =
        kgen_launch_range(&kept.emplace_back(whole, variant).kernel, nullptr, ranges, arguments);
    CHECK(status == KGEN_OK || status == KGEN_ERROR_SHAPE);
    REQUIRE_OK(kgen_copy(nullptr, memory.data(), b, memory.size()));
    REQUIRE_OK(kgen_free(b));
    return status == KGEN_OK;
}

/* Returns how many windows and tiles ran. The first byte of `b` is 0. */
template <class Element> int compare(const kgen_kernel &kernel, Function<Element> *function, int m)
{
    std::vector<uint8_t> before(memory_size);
    for (size_t n = 0; n < before.size(); n++)
        before[n] = uint8_t(n * n % 251);
    std::vector<uint8_t> expected = before;
    for (int j = 0; j < side; j++)
        for (int i = 0; i < side; i++)
            function(j, i, side, m, expected.data(), &expected[input_size],
                     reinterpret_cast<Element *>(&expected[2 * input_size]));
    int runs = 0;
    for (uint32_t n = 0; n < kernel.variant_count; n++) {
        std::vector<uint8_t> actual = before;
        if (!kernel.variants[n].skips || !launch(kernel, n, m, actual))
            continue;
        CHECK_THAT(actual == expected, "%s differs from the serial loop", kernel.variants[n].name);
        runs++;
    }
    return runs;
}

} // namespace

int main()
{
    CHECK(compare(close_rows_kgen_info, close_rows, 32) > 0);
    CHECK(compare(close_broadcasts_kgen_info, close_broadcasts, 7) > 0);

    CHECK_EQUAL(compare(assign_base_kgen_info, assign_base, 1), 0);
    CHECK_EQUAL(compare(assign_empty_base_kgen_info, assign_empty_base, 1), 0);
    CHECK(assign_whole_kgen_info.variants[0].skips != nullptr);

    CHECK(compare(choose_array_kgen_info, choose_array, 150) > 0);
    CHECK_EQUAL(compare(choose_output_kgen_info, choose_output, 150), 0);

    CHECK(compare(divide_in_tile_kgen_info, divide_in_tile, 3) > 0);
    CHECK_EQUAL(compare(divide_in_tile_kgen_info, divide_in_tile, 0), 0);
    CHECK(compare(divide_in_edge_kgen_info, divide_in_edge, 3) > 0);
    CHECK_EQUAL(compare(divide_in_edge_kgen_info, divide_in_edge, 0), 0);
    return check_finish();
}
