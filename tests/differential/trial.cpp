/* Fills a trial's memory, and describes its launch. */
#include "trial.h"

#include <algorithm>

void draw_bytes(const Call &call, char name, void *bytes, size_t size)
{
    uint64_t state = uint64_t(call.s) << 8 | name;
    const uint64_t sign = UINT64_C(1) << (8 * std::min(size, sizeof sign) - 1);
    for (size_t at = 0; at < size; at += sizeof sign) {
        const uint64_t edges[] = {0, 1, UINT64_MAX, sign, sign - 1};
        const uint64_t choice = random_bits(&state) % (3 * std::size(edges));
        const uint64_t bits = choice < std::size(edges) ? edges[choice] : random_bits(&state);
        memcpy(static_cast<char *>(bytes) + at, &bits, std::min(size - at, sizeof bits));
    }
}

template <> double drawn(const Call &call, char name)
{
    uint64_t state = uint64_t(call.s) << 8 | name;
    return 200 * random_unit(&state) - 100;
}

void Trial::grow_to(size_t size)
{
    size_t at = memory.size();
    memory.resize(size + sizeof seed);
    for (; at < size; at += sizeof seed) {
        const uint64_t bits = random_bits(&seed);
        memcpy(&memory[at], &bits, sizeof bits);
    }
    memory.resize(size);
}

void Trial::fill(const Array &array, size_t start, size_t bytes)
{
    const size_t size = array.number_size;
    for (size_t at = start; array.content > Content::padded && at < start + bytes; at += size) {
        const int64_t whole = between(-100, 100);
        const double wide =
            double(whole) + (array.content == Content::real ? random_unit(&seed) : 0);
        const float narrow = float(wide);
        if (array.content == Content::flag)
            memory[at] = whole > 0;
        else if (array.content == Content::small_integer)
            memcpy(&memory[at], &whole, size);
        else
            memcpy(&memory[at], size == sizeof narrow ? static_cast<const void *>(&narrow) : &wide,
                   size);
    }
}

Call Trial::call_on(void *block) const
{
    Call placed = call;
    for (int n = 0; n < MOST_ARRAYS; n++)
        placed.arrays[n] =
            reinterpret_cast<void *>(unused[n].value_or(uintptr_t(block) + pointers[n]));
    for (int n = 0; n < MOST_RESULTS; n++)
        placed.results[n] = static_cast<char *>(block) + (2 * n + 1) * RESULT_BYTES;
    return placed;
}

int64_t index_count(const Call &call)
{
    int64_t count = 1;
    for (const kgen_range &range : call.ranges)
        count *= range.end - range.begin;
    return count;
}

int64_t widest_tile(const kgen_kernel &kernel, uint32_t axis)
{
    int64_t widest = 1;
    for (const kgen_variant *v = kernel.variants; v < kernel.variants + kernel.variant_count; v++) {
        int64_t tile = v->block[0] ? v->block[axis] : axis == 0 ? 64 : 4;
        if (axis == 0)
            tile = tile / v->lanes * v->sweep;
        if (axis == 1)
            tile *= v->rows;
        if (axis + 1 == kernel.rank)
            tile *= v->items / v->sweep / v->rows;
        widest = std::max(widest, tile);
    }
    return widest;
}

std::string describe(const Case &of, const Call &call)
{
    using std::to_string;
    const std::string name = of.kernel->name;
    std::string text = "\n  kernel: " + name + ", at " + of.place + "\n  launch:";
    for (uint32_t axis = 0; axis < of.kernel->rank; axis++)
        text += std::string(" ") + "ijk"[axis] + " in [" + to_string(call.ranges[axis].begin) +
                ", " + to_string(call.ranges[axis].end) + "),";
    if (of.family != Family::traps)
        text += " n = " + to_string(call.n) + ", m = " + to_string(call.m) +
                ", d = " + to_string(call.d) + ", step = " + to_string(call.step) +
                ", pitch = " + to_string(call.pitch) + ", plane = " + to_string(call.plane) +
                ", volume = " + to_string(call.volume) + ",";
    if (of.family == Family::windows)
        text += " h = " + to_string(call.h) + ", nx = " + to_string(call.extents[0]) +
                ", ny = " + to_string(call.extents[1]) + ", nz = " + to_string(call.extents[2]) +
                ",";
    return text + " s = " + to_string(call.s) + ", on = " + to_string(call.on) +
           "\n  again: KGEN_DIFFERENTIAL_ONLY=" + name +
           " make check TESTS=tests/differential/differential.test";
}

std::string describe_call(const Case &of, const Call &call, int number)
{
    std::string indices;
    int64_t rest = number;
    for (uint32_t axis = 0; axis < of.kernel->rank; axis++) {
        const kgen_range range = call.ranges[axis];
        indices += std::string(axis ? ", " : "") + "ijk"[axis] + " = " +
                   std::to_string(range.begin + rest % (range.end - range.begin));
        rest /= range.end - range.begin;
    }
    return "the call (" + indices + ")";
}

std::string describe(const Case &of, const Trial &trial)
{
    std::string text;
    for (int n = 0; n < of.array_count(); n++)
        text += std::string(n ? ", " : "") + of.arrays[n].name +
                (trial.unused[n] ? " unused" : " at " + std::to_string(trial.pointers[n]));
    return "(" + text + ")" + describe(of, trial.call);
}
