/* Tests a kernel from arithmetic.txt, on random scalars and arrays that do not meet. Its launches
 * are valid by construction. Undefined behaviour would be the grammar's fault, and stops the
 * program in the serial loop. */
#include "footprints.h"
#include "wrappers.h"

namespace
{

enum { ARITHMETIC_TRIALS = 12, LARGE_TRIAL = 1 };

Trial arithmetic_trial(const Case &of, int round)
{
    Trial trial = {};
    const int64_t begin = any_of({0, 0, 0, 3});
    const int64_t whole_tile = round == LARGE_TRIAL ? widest_tile(*of.kernel, 0) : 0;
    trial.call.n = begin + whole_tile + between(2, 40);
    trial.call.ranges[0] = {begin, trial.call.n};
    trial.call.ranges[1] = trial.call.ranges[2] = {0, 1};
    trial.call.s = unsigned(random_bits(&seed));
    trial.call.on = round % 2;
    for (int n = 0; n < of.array_count(); n++) {
        const Array &array = of.arrays[n];
        const size_t count = ELEMENTS_OF_INDEX * trial.call.n;
        /* A misread subscript may be negative. It should give a mismatch, not a crash. */
        const size_t margin = count * array.size / 2;
        const size_t start = ((trial.memory.size() + margin) / ALIGNMENT + 1) * ALIGNMENT;
        trial.grow_to(start + count * array.size);
        trial.fill(array, start, count * array.size);
        trial.pointers[n] = int64_t(start);
        trial.lengths[n] = count;
    }
    trial.grow_to(trial.memory.size() + ALIGNMENT);
    return trial;
}

} // namespace

void test_arithmetic_case(const Case &of, bool compares)
{
    const Wrappers wrappers = wrappers_of(of);
    for (int round = 0; round < ARITHMETIC_TRIALS; round++) {
        const Trial trial = arithmetic_trial(of, round);
        const std::optional<Trace> trace =
            round == LARGE_TRIAL ? std::nullopt : trace_serial_run(of, trial.call);
        if ((trace && check_footprints(of, *trace) == Footprints::wrong) ||
            (compares && !compare_wrappers(of, trial, wrappers)))
            return;
    }
    count_wrappers(wrappers);
    counts["arithmetic_kernels"]++;
}
