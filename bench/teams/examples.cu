/* Each example of cooperating threads against the same body in a hand-written __global__. The
 * example's source is included here as it stands, and nvcc ignores its pragmas. */
#include <kgen/device.h>

#include "histogram.kgen.h"
#include "nbody.h"
#include "nbody.kgen.h"
#include "spmv.h"
#include "spmv.kgen.h"
#include "teams.h"
#include "timing.h"
#include "transpose.h"
#include "transpose.kgen.h"
#include "votes.h"
#include "votes.kgen.h"

namespace by_hand
{

#include "histogram.cu"
#include "nbody.cu"
#include "spmv.cu"
#include "transpose.cu"
#include "votes.cu"

__global__ void sum_kernel(const int *values, int *sums)
{
    block_sum<Barrier::count>(values, sums);
}

template <int Lanes, int Threads> __device__ kgen_team own_team()
{
    const int thread = int(threadIdx.x), size = Threads / Lanes, rank = thread / Lanes;
    const int64_t block = blockIdx.x;
    return {thread % Lanes, Lanes, rank, size, block, gridDim.x, block * size + rank};
}

__global__ void league_kernel(Matrix a, const double *x, double *y)
{
    spmv_league(own_team<8, 128>(), a, x, y);
}

template <int Lanes> __global__ void rows_kernel(Matrix a, const double *x, double *y)
{
    const kgen_team team = own_team<Lanes, 256>();
    if (team.global_rank < a.rows)
        spmv_by_team(int(team.global_rank), team, a, x, y);
}

__global__ void histogram_kernel(int64_t n, const unsigned char *bytes, unsigned *counts)
{
    histogram(n, bytes, counts);
}

__global__ void advance_kernel(int n, const Body *bodies, Vector *velocities, Body *moved)
{
    const int i = int(blockIdx.x * blockDim.x + threadIdx.x);
    advance(min(i, n - 1), i < n, n, bodies, velocities, moved);
}

} // namespace by_hand

template <class T>
static void compare(const std::string &work, const bench::Contender &generated,
                    const bench::Contender &written, const bench::Array<T> &out,
                    const std::vector<T> &expected, double tolerance = 0)
{
    const std::vector<double> seconds =
        verified_seconds(work, {generated, written}, out, expected, tolerance);
    report_times(work, "by hand", seconds[0], seconds[1], within_2_percent);
}

static void compare_votes()
{
    constexpr unsigned blocks = 1 << 17, threads = 256, shared = threads * sizeof(int);
    std::vector<int> values = bench::random_values<int>(blocks * threads, 1), expected(blocks);
    for (size_t at = 0; at < values.size(); at++)
        expected[at / threads] += values[at] %= 1000;

    const bench::Array<int> in(values), out(blocks);
    const kgen_grid grid =
        kgen_shared(kgen_threads(kgen_blocks(blocks, 1, 1), threads, 1, 1), shared);
    compare(
        "votes: block sum",
        [&] { bench::require(sum_count_launch(nullptr, grid, in.data(), out.data())); },
        [&] { by_hand::sum_kernel<<<blocks, threads, shared>>>(in.data(), out.data()); }, out,
        expected);
}

static void compare_spmv()
{
    constexpr unsigned rows = 1 << 20, band = 4096, blocks = 8192;
    std::vector<int> starts = {0};
    for (const unsigned bits : bench::random_values<unsigned>(rows, 1))
        starts.push_back(starts.back() + int(bits % 48));
    const auto count = size_t(starts.back());
    std::vector<int> columns = bench::random_values<int>(count, 2);
    const std::vector<double> entries = bench::random_values<double>(count, 3);
    const std::vector<double> x = bench::random_values<double>(rows, 4);
    std::vector<double> expected(rows);
    for (unsigned row = 0; row < rows; row++) {
        for (auto at = size_t(starts[row]); at < size_t(starts[row + 1]); at++) {
            columns[at] = int((row + unsigned(columns[at]) % band) % rows);
            expected[row] += entries[at] * x[size_t(columns[at])];
        }
    }

    const bench::Array<int> a_starts(starts), a_columns(columns);
    const bench::Array<double> a_entries(entries), in(x), out(rows);
    const Matrix a = {rows, a_starts.data(), a_columns.data(), a_entries.data()};
    const kgen_grid grid = kgen_blocks(blocks, 1, 1);
    compare(
        "spmv, a team of 8 lanes",
        [&] { bench::require(spmv_league_launch(nullptr, grid, a, in.data(), out.data())); },
        [&] { by_hand::league_kernel<<<blocks, 128>>>(a, in.data(), out.data()); }, out, expected,
        1e-12);

    const auto generated = [&] {
        bench::require(spmv_by_team_launch(nullptr, kgen_upto(rows), a, in.data(), out.data()));
    };
    const auto with_lanes = [&](auto kernel, unsigned lanes) {
        return
            [&, kernel, lanes] { kernel<<<rows / 256 * lanes, 256>>>(a, in.data(), out.data()); };
    };
    const std::vector<double> seconds = verified_seconds(
        "spmv, lanes(auto)",
        {generated, with_lanes(by_hand::rows_kernel<4>, 4), with_lanes(by_hand::rows_kernel<8>, 8),
         with_lanes(by_hand::rows_kernel<16>, 16), with_lanes(by_hand::rows_kernel<32>, 32)},
        out, expected, 1e-12);
    report_times("spmv, lanes(auto)", "the best of 4 to 32 lanes", seconds[0],
                 *std::min_element(seconds.begin() + 1, seconds.end()), 0);
}

static void compare_transpose()
{
    constexpr unsigned side = 8192, tiles = side / TRANSPOSE_TILE;
    const std::vector<float> values = bench::random_values<float>(size_t(side) * side, 1);
    std::vector<float> expected(values.size());
    /* In strips, to spare the host's cache. */
    for (size_t strip = 0; strip < side; strip += 8)
        for (size_t column = 0; column < side; column++)
            for (size_t row = strip; row < strip + 8; row++)
                expected[column * side + row] = values[row * side + column];

    const bench::Array<float> in(values), out(values.size());
    const kgen_grid grid = kgen_blocks(tiles, tiles, 1);
    const dim3 blocks(tiles, tiles), threads(TRANSPOSE_TILE, TRANSPOSE_ROWS);
    compare(
        "transpose",
        [&] { bench::require(transpose_launch(nullptr, grid, side, side, in.data(), out.data())); },
        [&] { by_hand::transpose<<<blocks, threads>>>(side, side, in.data(), out.data()); }, out,
        expected);
}

static void compare_histogram()
{
    constexpr unsigned n = 1 << 27, blocks = 2048, shared = by_hand::BINS * sizeof(unsigned);
    const std::vector<unsigned char> bytes = bench::random_values<unsigned char>(n, 1);
    std::vector<unsigned> expected(by_hand::BINS);
    for (const unsigned char byte : bytes)
        expected[byte]++;

    const bench::Array<unsigned char> in(bytes);
    const bench::Array<unsigned> out(expected.size());
    const kgen_grid grid = kgen_blocks(blocks, 1, 1);
    compare(
        "histogram",
        [&] { bench::require(histogram_launch(nullptr, grid, n, in.data(), out.data())); },
        [&] { by_hand::histogram_kernel<<<blocks, 512, shared>>>(n, in.data(), out.data()); }, out,
        expected);
}

/* The example checks the physics. Here the two kernels must agree on the velocities. */
static void compare_nbody()
{
    constexpr int n = 50000, blocks = (n + NBODY_THREADS - 1) / NBODY_THREADS;
    const Physics physics = {1.0F / n, 0.01F, 1};
    bench::require(physics_upload(nullptr, &physics, sizeof physics));
    bench::verify(cudaMemcpyToSymbol(by_hand::physics, &physics, sizeof physics) == cudaSuccess,
                  "the constants");

    std::vector<float> numbers = bench::random_values<float>(4 * n, 1);
    for (size_t mass = 3; mass < numbers.size(); mass += 4)
        numbers[mass] += 2;
    const bench::Array<float> in(numbers), out(std::vector<float>(3 * n));
    const bench::Array<Body> moved(n);
    const auto *bodies = reinterpret_cast<const Body *>(in.data());
    auto *velocities = reinterpret_cast<Vector *>(out.data());
    const auto written = [&] {
        by_hand::advance_kernel<<<blocks, NBODY_THREADS>>>(n, bodies, velocities, moved.data());
    };
    written();
    const std::vector<float> expected = out.download();
    bench::verify(expected.back() != 0, "n-body: nothing moved");
    const auto generated = [&] {
        bench::require(advance_launch(nullptr, kgen_upto(n), n, bodies, velocities, moved.data()));
    };
    compare("n-body", generated, written, out, expected, 1e-4);
}

void compare_examples()
{
    compare_votes();
    compare_spmv();
    compare_transpose();
    compare_histogram();
    compare_nbody();
}
