// The everyday loops of bench/loops on the cpu backend, against the same bodies in hand-written
// OpenMP loops. It prints the geometric means, the loops that miss the target, and the worst one.
// NOLINTFILE: the launchers come from another folder.
#include "everyday.h"

#include "kernels.kgen.h"
#include "loops/kernels.cu"
#include "loops/list.h"
#include "pairs.h"

using namespace bench;

constexpr double target = 0.95;
constexpr int size = 1 << 23;
constexpr const char *baseline = "omp parallel for simd";

// Threads share the rows, and each row is a simd loop: gcc does not vectorise a collapsed nest.
template <auto Body, int Rank, class T> [[gnu::flatten]] static void by_hand(const Job<T> &job)
{
    const int i0 = job.box.begin[0], i1 = i0 + job.box.count[0];
    const int j0 = job.box.begin[1], j1 = j0 + job.box.count[1];
    const int k0 = job.box.begin[2], k1 = k0 + job.box.count[2];
    const int n = job.box.pitch;
    const T s = job.s, *c = job.c, *d = job.d, *e = job.e, *f = job.f;
    T *a = job.a;
    if constexpr (Rank == 1) {
#pragma omp parallel for simd firstprivate(s)
        for (int i = i0; i < i1; i++)
            Body(i, n, s, a, c, d, e, f);
    } else {
#pragma omp parallel for collapse(2) firstprivate(s)
        for (int k = k0; k < k1; k++) {
            for (int j = j0; j < j1; j++) {
#pragma omp simd
                for (int i = i0; i < i1; i++) {
                    if constexpr (Rank == 2)
                        Body(j, i, n, s, a, c, d, e, f);
                    else
                        Body(k, j, i, n, s, a, c, d, e, f);
                }
            }
        }
    }
}

#define WAYS(T, suffix, name, rank)                                                                \
    launch_with_kgen<name##_##suffix##_launch, rank, T>, by_hand<name<T>, rank, T>

// In [0, 1), so that the loops' thresholds split the values as they are meant to.
template <class T> static std::vector<T> positive_values(size_t count, uint64_t seed)
{
    std::vector<T> values = random_values<T>(count, seed);
    for (T &value : values)
        value = T(std::fabs(double(value)));
    return values;
}

template <class T> class Arrays
{
  public:
    explicit Arrays(size_t cells)
        : a_(cells), expected_(cells), c_(positive_values<T>(cells, 1)),
          d_(positive_values<T>(cells, 2)), e_(positive_values<T>(cells, 3)),
          f_(positive_values<T>(cells, 4))
    {
    }

    Job<T> job(const Box &box) const
    {
        return {nullptr, box, T(0.25F), a_.data(), c_.data(), d_.data(), e_.data(), f_.data()};
    }

    // Both start from the values of f. They may fuse multiplications and additions differently.
    bool agree(const Loop<T> &loop, const Box &box, double epsilon) const
    {
        const Job<T> ours = job(box);
        Job<T> theirs = ours;
        theirs.a = expected_.data();
#pragma omp parallel for
        for (size_t at = 0; at < box.cells; at++)
            ours.a[at] = theirs.a[at] = ours.f[at];
        loop.ways[0](ours);
        loop.ways[1](theirs);
        size_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)
        for (size_t at = 0; at < box.cells; at++)
            wrong += !(std::fabs(double(ours.a[at]) - double(theirs.a[at])) <= 16 * epsilon);
        return wrong == 0;
    }

  private:
    const Array<T> a_, expected_, c_, d_, e_, f_;
};

template <class T>
static void compare(const std::vector<Loop<T>> &loops, const std::string &type, double epsilon)
{
    const Arrays<T> arrays(most_cells(loops, size));
    Series each_loop(baseline, target);
    for (const Rows rows : {Rows::aligned, Rows::halo}) {
        const std::string kind = type + " " + name_of(rows);
        GeometricMean ours, theirs;
        for (const Loop<T> &loop : loops) {
            if (!loop.has(rows))
                continue;
            const std::string work = "cpu " + loop.name + " " + kind;
            const Box box = loop.box(size, rows);
            verify(arrays.agree(loop, box, epsilon), work);
            const Job<T> job = arrays.job(box);
            const Seconds seconds =
                seconds_of({[&] { loop.ways[0](job); }, [&] { loop.ways[1](job); }});
            const auto rate = [&](int way) { return bandwidth(loop.bytes(box), seconds[way]); };
            ours.add(rate(0));
            theirs.add(rate(1));
            each_loop.add(work, rate(0), rate(1));
        }
        report("cpu geometric mean, " + kind, baseline, ours.bandwidth(), theirs.bandwidth(),
               target);
    }
    each_loop.report_misses_and_worst();
}

// Doubles take the same code, and this backend computes halves in software.
void everyday_rows()
{
    compare(LOOPS(float, f32), "f32", 0x1p-23);
}
