/* Does one tuning run find the best candidate?
 *
 *   program work    is the user's program, to be run under KGEN_TUNE; it also checks its results
 *   program judge   built with --tuned as well; times the chosen candidate against each of them
 *
 * A program cannot ask for one candidate, so this one launches through edited descriptors. */
#include "bench.h"
#include "fixed_lanes.kgen.h"
#include "gather.kgen.h"
#include "heavy.kgen.h"
#include "sparse.kgen.h"
#include "sparse_lanes.kgen.h"
#include "stencil.kgen.h"

#include <kgen/abi.h>

#include <cstring>
#include <deque>

namespace
{

constexpr int tuning_launches = 400;
constexpr bench::Timing timing = {9, 8, 1, true};

/* A kernel with only the variants of one candidate, or of the default. */
class OneCandidate
{
  public:
    OneCandidate(const kgen_kernel &whole, std::string name) : label(std::move(name)), kernel(whole)
    {
        for (uint32_t n = 0; n < whole.variant_count; n++) {
            kgen_variant variant = whole.variants[n];
            const bool is_own = label == (variant.candidate ? variant.candidate : "default");
            variant.candidate = nullptr;
            if (is_own && !variant.architecture)
                variants_.push_back(variant);
        }
        kernel.variants = variants_.data();
        kernel.variant_count = static_cast<uint32_t>(variants_.size());
        kernel.state = &state_;
    }
    OneCandidate(const OneCandidate &) = delete;

    std::string label;
    kgen_kernel kernel;

  private:
    std::vector<kgen_variant> variants_;
    void *state_ = nullptr;
};

using Launch = std::function<void(const kgen_kernel &)>;

template <class... Value> Launch launch_with(const std::vector<kgen_range> &ranges, Value... values)
{
    return [=](const kgen_kernel &kernel) mutable {
        void *arguments[] = {nullptr, &values...};
        bench::require(kgen_launch_range(&kernel, nullptr, ranges.data(), arguments));
    };
}

bool is_judging;
bench::Figure best_gain[2] = {{1, "us", true}, {1, "us", true}}; /* the pick, and its default */

void judge(const std::string &work, const kgen_kernel &kernel, const Launch &launch)
{
    std::deque<OneCandidate> candidates;
    candidates.emplace_back(kernel, "default");
    for (uint32_t n = 0; n < kernel.variant_count; n++)
        if (kernel.variants[n].candidate && candidates.back().label != kernel.variants[n].candidate)
            candidates.emplace_back(kernel, kernel.variants[n].candidate);
    std::vector<bench::Contender> contenders;
    contenders.reserve(candidates.size() + 1);
    for (const OneCandidate &candidate : candidates)
        contenders.emplace_back([&] { launch(candidate.kernel); });
    contenders.emplace_back([&] { launch(kernel); });

    std::vector<double> seconds = bench::median_seconds(nullptr, contenders, timing);
    const bench::Figure pick = bench::microseconds(seconds.back());
    const bench::Figure by_default = bench::microseconds(seconds.front());
    seconds.pop_back();
    const auto best = std::min_element(seconds.begin(), seconds.end());
    bench::report(work, "the default", pick, by_default, 0.99);
    bench::report(work, "best of " + std::to_string(candidates.size()) + ", each alone", pick,
                  bench::microseconds(*best), 1 / 1.03);
    if (by_default.value / pick.value > best_gain[1].value / best_gain[0].value) {
        best_gain[0] = pick;
        best_gain[1] = by_default;
    }
    for (size_t n = 0; n < candidates.size(); n++)
        std::fprintf(stderr, "%s\t%s\t%.2f us\n", kernel.name, candidates[n].label.c_str(),
                     seconds[n] * 1e6);
}

/* `result` must be what the default alone gives after as many launches, within `tolerance`. */
template <class T>
void run(const std::string &work, const kgen_kernel &kernel, const Launch &launch,
         bench::Array<T> &result, double tolerance)
{
    const std::vector<T> initial = result.download();
    const auto outcome = [&](const kgen_kernel &used) {
        result.upload(initial);
        for (int n = 0; n < (is_judging ? 2 : tuning_launches); n++)
            launch(used);
        return result.download();
    };
    bench::verify_near(outcome(kernel), outcome(OneCandidate(kernel, "default").kernel), tolerance,
                       work);
    if (is_judging)
        judge(work, kernel, launch);
}

void run_heavy()
{
    constexpr int cells = 1 << 19, oscillators = 40;
    bench::Array<double> state(bench::random_values<double>(cells * oscillators, 1));
    run("register-heavy, in place", oscillate_kgen_info,
        launch_with({kgen_upto(cells)}, cells, state.data()), state, 0);
}

void run_stencil()
{
    constexpr int n = 384;
    const bench::Array<float> in(bench::random_values<float>(n * n * n, 2));
    bench::Array<float> out(std::vector<float>(in.size()));
    const kgen_range inner = kgen_span(1, n - 1);
    run("7-point stencil", smooth_kgen_info,
        launch_with({inner, inner, inner}, n, out.data(), in.data()), out, 0);
}

std::vector<int> random_below(int bound, size_t count, uint64_t seed)
{
    std::vector<int> values = bench::random_values<int>(count, seed);
    for (int &value : values)
        value = static_cast<int>(static_cast<unsigned>(value) % static_cast<unsigned>(bound));
    return values;
}

void run_gather()
{
    constexpr int count = 1 << 24, entries = 1 << 20;
    const bench::Array<float> table(bench::random_values<float>(entries, 3));
    const bench::Array<int> places(random_below(entries, count, 4));
    bench::Array<float> sums(bench::random_values<float>(count, 5));
    run("gather, in place", gather_kgen_info,
        launch_with({kgen_upto(count)}, sums.data(), table.data(), places.data()), sums, 0);
}

/* The tuned lane loop against the same function with each lanes(n). All must agree. */
void judge_lanes(const std::string &work, const kgen_kernel &tuned, const Launch &launch,
                 bench::Array<double> &y)
{
    const kgen_kernel *const fixed[] = {
        &lanes_1_kgen_info,   &lanes_2_kgen_info,   &lanes_4_kgen_info,   &lanes_8_kgen_info,
        &lanes_16_kgen_info,  &lanes_32_kgen_info,  &lanes_64_kgen_info,  &lanes_128_kgen_info,
        &lanes_256_kgen_info, &lanes_512_kgen_info, &lanes_1024_kgen_info};
    const auto outcome = [&](const kgen_kernel &kernel) {
        y.upload(std::vector<double>(y.size(), NAN));
        launch(kernel);
        return y.download();
    };
    const std::vector<double> expected = outcome(tuned);
    std::vector<bench::Contender> contenders = {[&] { launch(tuned); }};
    for (const kgen_kernel *kernel : fixed) {
        bench::verify_near(outcome(*kernel), expected, 1e-12, work + ", " + kernel->name);
        contenders.emplace_back([&launch, kernel] { launch(*kernel); });
    }
    const std::vector<double> seconds = bench::median_seconds(nullptr, contenders, timing);
    const auto best = std::min_element(seconds.begin() + 1, seconds.end());
    const int lanes = 1 << (best - seconds.begin() - 1);
    bench::report(work, "the best fixed, lanes(" + std::to_string(lanes) + ")",
                  bench::microseconds(seconds[0]), bench::microseconds(*best), 0.95);
}

/* Rows of 1 to `longest` entries, within a band around the diagonal. */
void run_sparse(const kgen_kernel &with_team, const kgen_kernel &with_loop, int rows, int longest)
{
    constexpr int band = 4096;
    std::vector<int> starts = {0};
    for (const int length : random_below(longest, rows, 6))
        starts.push_back(starts.back() + 1 + length);
    std::vector<int> columns = random_below(band, starts.back(), 7);
    for (int row = 0; row < rows; row++) {
        std::sort(&columns[starts[row]], &columns[starts[row + 1] - 1] + 1);
        for (int at = starts[row]; at < starts[row + 1]; at++)
            columns[at] += row;
    }
    const bench::Array<int> row_starts(starts), column_of(columns);
    const bench::Array<double> entries(bench::random_values<double>(columns.size(), 8));
    const bench::Array<double> x(bench::random_values<double>(rows + band, 9));
    bench::Array<double> y(bench::random_values<double>(rows, 10));
    const Launch launch = launch_with({kgen_upto(rows)}, row_starts.data(), column_of.data(),
                                      entries.data(), x.data(), y.data());
    const std::string lengths = ", rows of 1 to " + std::to_string(longest);
    run("SpMV" + lengths, with_team, launch, y, 1e-12);
    const std::vector<double> expected = y.download();
    y.upload(std::vector<double>(rows, NAN));
    run("SpMV lane loop" + lengths, with_loop, launch, y, 1e-12);
    bench::verify_near(y.download(), expected, 1e-12, "SpMV lane loop" + lengths);
    if (is_judging)
        judge_lanes("SpMV lane loop" + lengths, with_loop, launch, y);
}

} // namespace

int main(int argc, char **argv)
{
    is_judging = argc > 1 && std::strcmp(argv[1], "judge") == 0;
    run_heavy();
    run_stencil();
    run_gather();
    run_sparse(short_rows_kgen_info, short_lane_loop_kgen_info, 1 << 22, 5);
    run_sparse(long_rows_kgen_info, long_lane_loop_kgen_info, 1 << 15, 1000);
    if (is_judging)
        bench::report("the largest gain", "the default", best_gain[0], best_gain[1], 1.15);
}
