/* Every function of <kgen/device.h>, and the `_sync` spellings that every backend has, against
 * serial loops. A thread can compute any other thread's input, so each checks its own results. */
#include "verdict.h"

struct Place {
    int thread, threads;    /* in the block */
    int lane, first, lanes; /* in the warp, which starts at thread `first` */
};

__device__ Place find_place()
{
    const int thread = int(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
    const int threads = int(blockDim.x * blockDim.y * blockDim.z);
    const int lane = thread % KGEN_WARP_SIZE, first = thread - lane;
    return {thread, threads, lane, first, min(threads - first, int(KGEN_WARP_SIZE))};
}

/* Small whole numbers, whose sums are exact in any order. One seed in three gives only negative
 * ones and one only positive ones, which a wrong identity would spoil. */
__device__ int input(int seed, int thread)
{
    const unsigned mixed = (unsigned(thread) * 2654435761U + unsigned(seed) * 40503U) * 2246822519U;
    return int(mixed >> 22) + 1 - seed % 3 * 513;
}

struct Totals {
    int sum, least, most, before;
};

__device__ Totals serial_totals(int seed, int first, int count, int thread)
{
    Totals totals = {0, INT_MAX, INT_MIN, 0};
    for (int other = first; other < first + count; other++) {
        const int value = input(seed, other);
        totals.sum += value;
        totals.least = min(totals.least, value);
        totals.most = max(totals.most, value);
        totals.before += other < thread ? value : 0;
    }
    return totals;
}

template <class T>
__device__ void check_totals(Verdict *verdict, T value, Totals warp, Totals block)
{
    EXPECT(kgen_warp_sum(value) == T(warp.sum));
    EXPECT(kgen_warp_min(value) == T(warp.least));
    EXPECT(kgen_warp_max(value) == T(warp.most));
    EXPECT(kgen_warp_scan(value) == T(warp.before));
    EXPECT(kgen_block_sum(value) == T(block.sum));
    EXPECT(kgen_block_min(value) == T(block.least));
    EXPECT(kgen_block_max(value) == T(block.most));
    EXPECT(kgen_block_scan(value) == T(block.before));
}

#pragma kgen team max_threads(1024)
__device__ void totals(Verdict *verdict, int seed)
{
    const Place me = find_place();
    seed += int(blockIdx.x);
    const Totals warp = serial_totals(seed, me.first, me.lanes, me.thread);
    const Totals block = serial_totals(seed, 0, me.threads, me.thread);
    const int value = input(seed, me.thread);
    check_totals<int>(verdict, value, warp, block);
    check_totals<double>(verdict, value, warp, block);

    const float spoiled = me.thread == me.threads / 2 ? NAN : float(value);
    EXPECT(isnan(kgen_block_min(spoiled)));
    EXPECT(isnan(kgen_block_max(spoiled)));
    EXPECT(kgen_block_max(me.thread == 0 ? ~0U : 1U) == ~0U);
    EXPECT(kgen_block_sum(static_cast<unsigned char>(3)) == (3 * me.threads & 255));
    EXPECT(kgen_block_scan(int64_t(1) << 40) == int64_t(me.thread) << 40);
    REACHED();
}

/* Cheap enough for every block size. Each call follows one that used the same shared memory. */
#pragma kgen team max_threads(1024)
__device__ void repeats(Verdict *verdict, int rounds)
{
    const Place me = find_place();
    for (int round = 1; round <= rounds; round++)
        EXPECT(kgen_block_sum(round) == round * me.threads);
    for (int round = 1; round <= rounds; round++)
        EXPECT(kgen_block_scan(round) == round * me.thread);
    REACHED();
}

/* Eleven bytes: more than a word, and no whole number of them. */
struct Odd {
    char bytes[11];
};

__device__ Odd odd_of(int lane)
{
    Odd odd;
    for (int at = 0; at < 11; at++)
        odd.bytes[at] = char(lane + at);
    return odd;
}

/* What comes from a lane that the warp lacks is unspecified. */
__device__ bool came_from(Odd odd, int lane)
{
    bool is_whole = true;
    for (int at = 0; at < 11; at++)
        is_whole = is_whole && odd.bytes[at] == char(lane + at);
    return is_whole || lane >= find_place().lanes;
}

#pragma kgen team max_threads(1024)
__device__ void shuffles(Verdict *verdict, int step)
{
    const Place me = find_place();
    const Odd own = odd_of(me.lane);
    for (int width = 1; width <= KGEN_WARP_SIZE; width *= 2) {
        const int at = me.lane % width, start = me.lane - at, bits = step % width;
        EXPECT(came_from(kgen_shfl(own, step, width), start + step % width));
        EXPECT(came_from(kgen_shfl_up(own, step, width), at >= step ? me.lane - step : me.lane));
        EXPECT(came_from(kgen_shfl_down(own, step, width),
                         at + step < width ? me.lane + step : me.lane));
        EXPECT(came_from(kgen_shfl_xor(own, bits, width), me.lane ^ bits));
    }
    EXPECT(kgen_shfl(0.1 * me.lane, me.lanes - 1) == 0.1 * (me.lanes - 1));
    EXPECT(kgen_shfl(verdict + me.lane % 2, 0) == verdict);
    REACHED();
}

#pragma kgen team max_threads(1024)
__device__ void votes(Verdict *verdict, int warp_size)
{
    const Place me = find_place();
    const int last = me.lanes - 1;
    EXPECT(KGEN_WARP_SIZE == warp_size);
    EXPECT(1 << KGEN_LOG_WARP_SIZE == warp_size);
    EXPECT(kgen_ballot(me.lane == last) == uint64_t(1) << last);
    EXPECT(kgen_ballot(true) == ~uint64_t(0) >> (63 - last));
    EXPECT(kgen_any(me.lane == last));
    EXPECT(!kgen_any(false));
    EXPECT(kgen_all(true));
    EXPECT(!kgen_all(me.lane != last));

    __shared__ int posted[KGEN_MAX_THREADS_PER_BLOCK];
    posted[me.thread] = me.thread;
    kgen_syncwarp();
    EXPECT(posted[me.first + last - me.lane] == me.first + last - me.lane);
    __syncwarp();
    posted[me.thread] = 0;

    const auto all = __ballot_sync(0xffffffff, 1);
    EXPECT(all == kgen_ballot(true));
    EXPECT(__any_sync(all, me.lane == last));
    EXPECT(!__all_sync(all, me.lane != last));
    EXPECT(__shfl_sync(0xffffffff, me.lane, last) == last);
    EXPECT(__shfl_up_sync(0xffffffff, me.lane, 1) == max(me.lane - 1, 0));
    EXPECT(__shfl_down_sync(0xffffffff, me.lane, 1) == me.lane + 1 || me.lane == last);
    EXPECT(__shfl_xor_sync(0xffffffff, me.lane, 1) == (me.lane ^ 1) || me.lane == last);
    REACHED();
}

#pragma kgen team block(KGEN_MAX_THREADS_PER_BLOCK)
__device__ void constants(Verdict *verdict, size_t shared_bytes)
{
    EXPECT(blockDim.x == 1024 && size_t(KGEN_MAX_SHARED_BYTES) == shared_bytes);
    EXPECT(1 << KGEN_LOG_NUM_BANKS == KGEN_NUM_BANKS);
    for (int stride = 1; stride <= KGEN_NUM_BANKS; stride *= 2) {
        uint64_t banks = 0;
        for (int at = 0; at < KGEN_NUM_BANKS * stride; at += stride)
            banks |= uint64_t(1) << (at + KGEN_CONFLICT_FREE_OFFSET(at)) % KGEN_NUM_BANKS;
        EXPECT(__popcll(banks) == KGEN_NUM_BANKS);
    }
    REACHED();
}

/* Members of one warp make different numbers of calls, some none at all. */
#pragma kgen team block(96) lanes(Lanes) instance(members_1: 1) instance(members_4: 4)             \
    instance(members_32: 32)
template <int Lanes> __device__ void members(kgen_team team, Verdict *verdict, int seed)
{
    const int thread = int(threadIdx.x);
    EXPECT(team.lanes == Lanes && team.lane == thread % Lanes);
    EXPECT(team.size == 96 / Lanes && team.rank == thread / Lanes);
    EXPECT(team.league_size == gridDim.x && team.league_rank == blockIdx.x);
    EXPECT(team.global_rank == team.league_rank * team.size + team.rank);
    if (team.global_rank % 4 == 0)
        return;
    for (int round = seed; round < seed + team.global_rank % 4; round++) {
        const Totals member = serial_totals(round, thread - team.lane, Lanes, thread);
        EXPECT(kgen_lane_sum(team, input(round, thread)) == member.sum);
        EXPECT(kgen_lane_min(team, double(input(round, thread))) == member.least);
        EXPECT(kgen_lane_max(team, float(input(round, thread))) == float(member.most));
    }
    REACHED();
}

/* Whatever block the launch gives, kgen finds a number of lanes that divides it. */
#pragma kgen team max_threads(256) lanes(auto)
__device__ void any_lanes(kgen_team team, Verdict *verdict, int threads)
{
    EXPECT(team.size * team.lanes == threads && kgen_lane_sum(team, 1) == team.lanes);
    REACHED();
}

/* Lanes under a guard, however many kgen chooses. */
#pragma kgen kernel lanes(auto)
__device__ void triangles(int n, kgen_team team, Verdict *verdict)
{
    int sum = 0;
    for (int term = 1 + team.lane; term <= n; term += team.lanes)
        sum += term;
    EXPECT(kgen_lane_sum(team, sum) == n * (n + 1) / 2);
    REACHED();
}

/* Barriers in a range that does not fill its last block. */
#pragma kgen kernel block(64) active(is_real)
__device__ void count_real(int i, bool is_real, Verdict *verdict, int n)
{
    EXPECT(i >= 0 && i < n);
    const int first = kgen_block_min(i);
    EXPECT(kgen_block_sum(int(is_real)) == min(64, n - first));
    REACHED();
}

/* The same for members, on two axes. Each cell is real for one member, and for all its lanes. */
#pragma kgen kernel index(row, column) block(16, 4) lanes(4) active(is_real)
__device__ void count_members(int row, int column, kgen_team team, bool is_real, Verdict *verdict,
                              int rows, int columns)
{
    EXPECT(kgen_lane_min(team, row * columns + column) == row * columns + column);
    const int top = kgen_block_min(row), left = kgen_block_min(column);
    EXPECT(kgen_block_sum(int(is_real)) == 4 * min(4, rows - top) * min(4, columns - left));
    REACHED();
}
