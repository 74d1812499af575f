/* Tests a kernel from windows.txt. Each launch is traced first, which gives the first and last byte
 * that it touches in each array. The arrays are laid out with nothing that a wrapper may use beyond
 * those bytes, and then every wrapper is compared with the serial loop. */
#include "footprints.h"
#include "helpers.h"
#include "layout.h"
#include "wrappers.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

namespace
{

/* WORD is the widest load in bytes, and so the most cells in one. HALO is more than any offset. */
enum { WORD = 16, HALO = 16, OUTER_HALO = 3, ATTEMPTS = 6, WIDEST_GAP = 32 << 10 };

/* A long axis spans several blocks. Long on all axes at once, a range would be too slow to trace.
 */
enum class Size { medium, whole_words, tiny, long_x, long_y, long_z };

enum class Twist { none, passed_twice, misaligned, odd_pitches };

struct Plan {
    const char *name;
    Size size;
    Twist twist;
};

const Plan plans[] = {{"ragged", Size::medium, Twist::none},
                      {"ragged", Size::medium, Twist::none},
                      {"whole_words", Size::whole_words, Twist::none},
                      {"tiny", Size::tiny, Twist::none},
                      {"long", Size::long_x, Twist::none},
                      {"long", Size::long_y, Twist::none},
                      {"long", Size::long_z, Twist::none},
                      {"ragged", Size::medium, Twist::passed_twice},
                      {"misaligned", Size::medium, Twist::misaligned},
                      {"odd_pitches", Size::medium, Twist::odd_pitches}};

int64_t round_up(int64_t value, int64_t unit)
{
    return -round_down(-value, unit);
}

bool has_feature(const Case &of, const char *feature)
{
    return strstr(of.features, feature) != nullptr;
}

std::vector<int64_t> random_lengths(int rank, Size size)
{
    const int64_t few = between(2, 3);
    std::vector<int64_t> lengths = {between(33, rank == 1   ? 700
                                                : rank == 2 ? 130
                                                            : 60),
                                    between(8, rank == 2 ? 20 : 11), between(8, 11)};
    if (size == Size::whole_words) {
        lengths = {round_down(lengths[0], WORD), 8, 8};
    } else if (size == Size::tiny) {
        for (int64_t &length : lengths)
            length = one_in(2) ? between(1, 3) : length;
        const int axis = int(between(0, rank - 1));
        lengths[axis] = between(1, axis ? 7 : WORD + 4);
    } else if (size == Size::long_x && rank == 1) {
        lengths[0] = between(4200, any_of({9000, 18000}));
    } else if (size == Size::long_x) {
        lengths = {between(530, 1100), 9, 9};
        lengths[rank == 3 && one_in(2) ? 1 : 2] = few;
    } else if (size == Size::long_y && rank > 1) {
        lengths = {between(66, rank == 2 ? 140 : 80), between(66, rank == 2 ? 140 : 72), few};
    } else if (size == Size::long_z && rank == 3) {
        lengths = {between(66, 80), any_of<int64_t>({few, few, 5}), between(66, 72)};
    }
    lengths.resize(rank);
    lengths.resize(KGEN_MAX_RANK, 1);
    return lengths;
}

/* Its ends are at the edges or near them: inside, or if it `may_pass`, outside too. */
kgen_range range_near_edges(int64_t extent, int64_t reach, bool may_pass, bool is_signed)
{
    const auto inset = [&](bool may_be_negative) {
        const int64_t cells = any_of<int64_t>({0, 0, 1, 2, between(1, reach)});
        return may_be_negative && one_in(3) ? -cells : cells;
    };
    const int64_t begin = inset(may_pass && is_signed);
    return {begin, std::max(begin + 1, extent - inset(may_pass))};
}

/* Later attempts are smaller, and keep subscripts from being negative. */
Call random_window_call(const Case &of, const Plan &plan, int attempt)
{
    const int rank = int(of.kernel->rank);
    const bool has_fixed_rows = has_feature(of, "fixed_rows");
    const bool is_signed = !has_feature(of, "unsigned") && attempt < ATTEMPTS / 2;
    /* A range of medium size holds no tile. */
    const bool needs_tile = plan.size == Size::medium && has_feature(of, "transposed");
    std::vector<int64_t> lengths = random_lengths(
        rank,
        needs_tile ? any_of({Size::long_y, rank == 3 ? Size::long_z : Size::long_y}) : plan.size);
    int64_t &longest = *std::max_element(lengths.begin(), lengths.end());
    longest -= longest * (attempt / 2) / 3;
    if (has_fixed_rows)
        lengths[0] = std::min<int64_t>(lengths[0], ROW_CELLS - 3 * HALO);
    const bool meets_edges =
        has_feature(of, "edges") && !has_feature(of, "row_pointer") && attempt < ATTEMPTS - 2;
    const bool is_edge_at_pitch = meets_edges && has_feature(of, "edge_at_pitch");
    if (has_feature(of, "fixed_edge"))
        lengths[0] = FIXED_EDGE;
    if (is_edge_at_pitch && rank > 1)
        lengths[0] = round_up(lengths[0], WORD);

    Call call = {};
    int64_t room[KGEN_MAX_RANK];
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        const int64_t halo = axis ? OUTER_HALO : HALO;
        const bool keeps_halo = !is_signed || (has_fixed_rows && axis == 0);
        int64_t begin = keeps_halo ? between(halo, 2 * halo)
                                   : any_of<int64_t>({0, 0, 1, 1, between(2, 2 * halo),
                                                      -between(1, lengths[axis] + halo)});
        if (plan.size == Size::whole_words && axis == 0)
            begin = round_down(begin, WORD);
        if (axis >= rank)
            begin = 0;
        call.ranges[axis] = {begin, begin + lengths[axis]};
        room[axis] = lengths[axis] + (!is_signed ? begin + halo : any_of({0, 2, 2, 5}));
        call.extents[axis] = call.ranges[axis].end;
        if (meets_edges && axis < rank) {
            call.ranges[axis] = range_near_edges(lengths[axis], halo, attempt < 2, is_signed);
            call.extents[axis] = lengths[axis];
            room[axis] = lengths[axis] + (is_edge_at_pitch ? 0 : any_of<int64_t>({0, 2, halo}));
        }
    }
    const bool is_odd = plan.twist == Twist::odd_pitches;
    const auto excess = [&] { return is_odd ? any_of({0, 1, 2, 4, 4, 8}) : 0; };
    call.n = is_edge_at_pitch && rank == 1 ? room[0] : round_up(room[0], WORD) + excess();
    call.m = rank > 1 ? room[1] : between(1, 5);
    call.h = rank > 2 ? room[2] : 1;
    call.pitch = round_up(room[0], WORD) + WORD * between(0, 2) + excess();
    const int64_t widest =
        std::max<int64_t>({call.n + WORD, call.pitch, has_fixed_rows ? ROW_CELLS : 0});
    call.plane = round_up(widest * call.m, WORD) + excess();
    call.volume = call.plane * call.h + WORD;
    call.d = WORD * between(is_signed ? -2 : 0, 3) + excess();
    call.step = one_in(4) ? between(1, 40) : WORD * between(1, 4);
    call.s = unsigned(random_bits(&seed));
    call.on = int(one_in(3) ? -1 : between(0, (1 << MOST_ARRAYS) - 1));
    return call;
}

/* An output and an input that could be one array; -1 if there are none. */
std::pair<int, int> choose_twins(const Case &of, const Trace &trace)
{
    std::vector<std::pair<int, int>> pairs;
    for (int first = 0; first < of.array_count(); first++)
        for (int second = first + 1; second < of.array_count(); second++)
            if (may_overlap(of, trace, first, second) && !of.arrays[second].is_written)
                pairs.emplace_back(first, second);
    return pairs.empty() ? std::pair(-1, -1) : pairs[between(0, int64_t(pairs.size()) - 1)];
}

/* How many elements every pointer lies past a word's start. Arrays stay aligned alike, and often
 * one of them starts on a word, where a sanitizer sees a load that is one byte early. */
int64_t common_shift(const Case &of, const Trace &trace)
{
    const int n = int(between(0, of.array_count() - 1));
    if (one_in(2) || is_empty(trace.touched[n]))
        return 0;
    return one_in(4) ? between(1, WORD) : -trace.touched[n].low / of.arrays[n].size % WORD;
}

/* Each array's first byte lies in the first word of an aligned place. The gaps are wide enough that
 * a stray row does not land in another array. */
Trial place_exactly(const Case &of, const Trace &trace, Twist twist)
{
    Trial trial = {};
    trial.call = trace.call;
    const auto [first, second] =
        twist == Twist::passed_twice ? choose_twins(of, trace) : std::pair(-1, -1);
    const int64_t shift = common_shift(of, trace);
    int64_t end = ALIGNMENT;
    for (int n = 0; n < of.array_count(); n++) {
        const Array &array = of.arrays[n];
        kgen_interval bytes = trace.touched[n];
        if (is_empty(bytes)) {
            /* No memory lies at the second address. */
            trial.unused[n] =
                trace.call.arrays[n] ? (uint64_t(n + 1) << 44) + shift * array.size : 0;
            continue;
        }
        if (n == second) {
            trial.pointers[n] = trial.pointers[first];
            trial.spans[n] = trial.spans[first];
            continue;
        }
        if (n == first)
            bytes = {std::min(bytes.low, trace.touched[second].low),
                     std::max(bytes.high, trace.touched[second].high)};
        /* A compiler may widen a member's load as far as its struct's alignment. */
        bytes = {round_down(bytes.low, array.number_size),
                 round_up(bytes.high + 1, array.number_size)};
        const int64_t gap = std::min<int64_t>(bytes.high - bytes.low, WIDEST_GAP) + ALIGNMENT;
        int64_t phase = shift * array.size;
        if (twist == Twist::misaligned && one_in(2))
            phase += any_of({1, 1, 2, 4, 8}) * array.number_size;
        trial.pointers[n] =
            round_up(end + gap, ALIGNMENT) + phase - round_down(phase + bytes.low, WORD);
        trial.spans[n] = {size_t(trial.pointers[n] + bytes.low), size_t(bytes.high - bytes.low)};
        end = trial.pointers[n] + bytes.high + gap;
    }
    trial.grow_to(end);
    return trial;
}

void set_rights(const Case &of, const Trace &trace, Trial &trial)
{
    trial.permissions.assign(trial.memory.size(), Permission::none);
    std::fill_n(trial.permissions.begin(), ALIGNMENT, Permission::store);
    for (const Span &span : trial.spans)
        std::fill_n(&trial.permissions[span.start], span.size, Permission::load);
    for (const Access &access : trace.accesses) {
        if (!access.is_store)
            continue;
        const Array &array = of.arrays[access.array];
        const size_t start = trial.pointers[access.array] + access.offset;
        std::fill_n(&trial.permissions[start], access.size, Permission::store);
        if (array.content == Content::padded && access.size == array.size)
            trial.padding.push_back(start + 1);
    }
}

/* Gives nothing if the calls conflict. */
std::optional<Placed> lay_out_exactly(const Case &of, const Trace &trace, Twist twist)
{
    Placed placed = {};
    placed.trial = place_exactly(of, trace, twist);
    replay(of, trace, placed);
    if (placed.has_conflict)
        return twist == Twist::passed_twice ? lay_out_exactly(of, trace, Twist::none)
                                            : std::nullopt;
    set_rights(of, trace, placed.trial);
    return placed;
}

/* The features of the kernel, and then those of the launch. */
std::string features_of(const Case &of, const Plan &plan, const Placed &placed)
{
    const Trial &trial = placed.trial;
    std::string text = std::string(of.features) + " " + plan.name +
                       (placed.is_shared ? " in_place" : "") +
                       (trial.call.ranges[0].begin < 0 ? " negative" : "");
    bool has_null = false;
    bool has_dangling = false;
    bool starts_on_word = false;
    bool ends_inside_word = false;
    for (int n = 0; n < of.array_count(); n++) {
        const Span span = trial.spans[n];
        has_null |= trial.unused[n] == 0;
        has_dangling |= trial.unused[n] > 0;
        starts_on_word |= span.size && span.start % WORD == 0;
        ends_inside_word |= (span.start + span.size) % WORD != 0;
    }
    return text + (has_null ? " null" : "") + (has_dangling ? " dangling" : "") +
           (starts_on_word ? " exact_start" : "") + (ends_inside_word ? " exact_end" : "");
}

/* A descriptor does not tell, so differential.test lists these wrappers in a file. */
bool has_sides(const kgen_variant &variant)
{
    using Word = std::istream_iterator<std::string>;
    static std::ifstream file("with_sides");
    static const std::set<std::string> names(Word{file}, Word{});
    return names.count(variant.name) != 0;
}

/* A launch counts under its shape and rank, and under that shape and each of its features. */
void count_shapes(const Wrappers &wrappers, const std::string &features)
{
    counts["window_launches"]++;
    for (const Forced *wrapper : wrappers) {
        std::string shape = shape_of(wrapper->variants[0]);
        if (!wrapper->has_run || shape.empty())
            continue;
        const uint32_t rank = wrapper->kernel.rank;
        if (shape == "narrow" && rank == 1)
            shape = "partial";
        if (has_sides(wrapper->variants[0]))
            shape += "_sides";
        counts[shape + "_rank" + std::to_string(rank)]++;
        if (shape != "staged" && shape != "staged_sides" && shape != "tiled")
            continue;
        std::istringstream words(features);
        for (std::string feature; words >> feature;)
            counts[shape + '_' += feature]++;
    }
}

} // namespace

void test_window_case(const Case &of, bool compares)
{
    const Wrappers wrappers = wrappers_of(of);
    for (const Plan &plan : plans) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            const std::optional<Trace> trace =
                trace_serial_run(of, random_window_call(of, plan, attempt));
            const std::optional<Placed> placed =
                trace ? lay_out_exactly(of, *trace, plan.twist) : std::nullopt;
            if (!placed)
                continue;
            if (check_footprints(of, *trace) == Footprints::wrong ||
                (compares && !compare_wrappers(of, placed->trial, wrappers)))
                return;
            count_shapes(wrappers, features_of(of, plan, *placed));
            break;
        }
    }
    count_wrappers(wrappers);
    counts["window_kernels"]++;
}
