// Everyday loops against torch.compile, the device's copy bandwidth, and one index per thread.
//
// `program cases` lists the work for torch_loops.py, and `program FILE` reads that script's answers
// and runs the benchmark. It prints geometric means at full size, and for each loop its worst
// case among all types, rows and sizes. The other rows go only to the results file.
// NOLINTFILE: on_gpu.h needs nvcc.
#include "kernels.cu"
#include "kernels.kgen.h"
#include "measure.h"
#include "restricted.kgen.h"

#include <fstream>
#include <map>

using namespace bench;

// The numbers are the rank, the components and the elements moved.
// clang-format off
#define LOOPS(T, suffix) std::vector<Loop<T>>{ \
    LOOP(T, suffix, first_diff, 1, 1, 2),  LOOP(T, suffix, smooth_1d, 1, 1, 2), \
    LOOP(T, suffix, hydro_1d, 1, 1, 3),    LOOP(T, suffix, tridiag, 1, 1, 4), \
    LOOP(T, suffix, fir_8, 1, 1, 2),       LOOP(T, suffix, clamp, 1, 1, 4), \
    LOOP(T, suffix, masked, 1, 1, 4),      LOOP(T, suffix, ramp, 1, 1, 2), \
    LOOP(T, suffix, helper, 1, 1, 3),      LOOP(T, suffix, view, 1, 1, 3), \
    LOOP(T, suffix, bias_flat, 1, 1, 2),   LOOP(T, suffix, group_scale, 1, 1, 2), \
    LOOP(T, suffix, complex_mul, 1, 2, 6), LOOP(T, suffix, xyz_push, 1, 3, 9), \
    LOOP(T, suffix, box_axpy, 2, 1, 3),    LOOP(T, suffix, bias_2d, 2, 1, 2), \
    LOOP(T, suffix, fdtd_e, 2, 1, 3),      LOOP(T, suffix, fdtd_h, 2, 1, 4), \
    LOOP(T, suffix, five_point, 2, 1, 2),  LOOP(T, suffix, hydro_2d, 2, 1, 5), \
    LOOP(T, suffix, transpose, 2, 1, 2),   LOOP(T, suffix, seven_point, 3, 1, 2)}
// clang-format on

constexpr double target = 0.97;
constexpr int sizes[] = {1000,    10000,   100000,  300000,   600000,   1100000,
                         2200000, 4400000, 8800000, 17000000, full_size};

template <class T> static std::vector<Rows> rows_of(const Loop<T> &loop)
{
    return loop.rank == 1 ? std::vector{Rows::aligned} : std::vector{Rows::aligned, Rows::halo};
}

static std::string name_of(Rows rows)
{
    return rows == Rows::halo ? "halo" : "aligned";
}

template <class T> static Box box_for(const Loop<T> &loop, int indices, Rows rows)
{
    return loop.rank == 1 ? line_of(indices, loop.components) : box_of(indices, loop.rank, rows);
}

template <class T> static void list_cases(const std::vector<Loop<T>> &loops, const char *type)
{
    for (const Loop<T> &loop : loops) {
        for (const Rows rows : rows_of(loop)) {
            const Box box = box_for(loop, full_size, rows);
            std::printf("%s %s %s %zu %d %d", loop.name.c_str(), type, name_of(rows).c_str(),
                        box.cells, box.pitch, loop.components);
            for (int axis = loop.rank - 1; axis >= 0; axis--)
                std::printf(" %d %d", box.begin[axis], box.count[axis]);
            std::printf("\n");
        }
    }
}

struct TorchResult {
    double seconds, checksum;
};

// By "loop type rows".
static std::map<std::string, TorchResult> read_torch_results(const char *path)
{
    std::map<std::string, TorchResult> results;
    std::ifstream file(path);
    if (!file)
        fail(std::string("cannot open ") + path);
    std::string loop, type, rows;
    for (TorchResult one; file >> loop >> type >> rows >> one.seconds >> one.checksum;)
        results[loop + " " + type + " " + rows] = one;
    if (!file.eof())
        fail(std::string("cannot read ") + path);
    return results;
}

// One kgen launcher against the hand-written kernel with the same pointers.
struct Match {
    std::string work, baseline;
    double ours = 0, theirs = 0; // seconds

    bool is_worse_than(const Match &other) const
    {
        return other.ours == 0 || theirs / ours < other.theirs / other.ours;
    }
};

static Match worse_match(const std::string &work, const std::vector<double> &seconds)
{
    const Match plain{work, "one index per thread", seconds[with_kgen], seconds[by_hand_plain]};
    const Match promised{work, "one per thread, restrict", seconds[with_kgen_restrict],
                         seconds[by_hand_restrict]};
    return promised.is_worse_than(plain) ? promised : plain;
}

class GeometricMean
{
  public:
    void add(const Figure &figure) { logarithms_.push_back(std::log(figure.value)); }
    bool is_empty() const { return logarithms_.empty(); }

    Figure bandwidth() const
    {
        double sum = 0;
        for (const double logarithm : logarithms_)
            sum += logarithm;
        return {std::exp(sum / double(logarithms_.size())), "GB/s", false};
    }

  private:
    std::vector<double> logarithms_;
};

class Suite
{
  public:
    explicit Suite(const char *torch_path) : torch_(read_torch_results(torch_path)) {}

    template <class T>
    void run(const std::vector<Loop<T>> &loops, const std::string &type, double epsilon)
    {
        size_t cells = 0;
        for (const Loop<T> &loop : loops)
            for (const Rows rows : rows_of(loop))
                cells = std::max(cells, box_for(loop, full_size, rows).cells);
        const Inputs<T> inputs(cells);
        for (const Rows rows : {Rows::aligned, Rows::halo}) {
            Means means;
            for (const Loop<T> &loop : loops)
                if (rows == Rows::aligned || loop.rank > 1)
                    sweep(loop, type, rows, inputs, epsilon, means);
            report_means(type, rows, means);
        }
    }

    void report_worst_cases() const
    {
        for (const auto &[loop, worst] : worst_of_loop_)
            report(worst.work, worst.baseline, microseconds(worst.ours), microseconds(worst.theirs),
                   target);
    }

  private:
    struct Means {
        GeometricMean kgen, by_hand, torch;
    };

    template <class T>
    void sweep(const Loop<T> &loop, const std::string &type, Rows rows, const Inputs<T> &inputs,
               double epsilon, Means &means)
    {
        const std::string name = loop.name + " " + type + " " + name_of(rows);
        Match worst;
        for (const int size : sizes) {
            const Box box = box_for(loop, size, rows);
            const std::string work = name + ", " + std::to_string(box.indices());
            const Trial<T> trial(loop, box, inputs, stream_);
            trial.verify(work, epsilon);
            // The worst of many short measurements is mostly noise, so one that is near a miss is
            // replaced by a longer one, whatever that shows.
            std::vector<double> seconds = trial.seconds();
            if (const Match first = worse_match(work, seconds); first.theirs < 0.98 * first.ours)
                seconds = trial.steady_seconds();
            if (const Match match = worse_match(work, seconds); match.is_worse_than(worst))
                worst = match;
            if (size != full_size)
                continue;
            const double bytes = double(box.indices()) * loop.moved * sizeof(T);
            add_full_size(name, bytes, seconds, means);
            if (torch_.count(name))
                verify_torch(name, trial.checksum_of_kgen(), box, epsilon);
        }
        record(worst.work, worst.baseline, microseconds(worst.ours), microseconds(worst.theirs));
        if (worst.is_worse_than(worst_of_loop_[loop.name]))
            worst_of_loop_[loop.name] = worst;
    }

    void add_full_size(const std::string &name, double bytes, const std::vector<double> &seconds,
                       Means &means) const
    {
        const auto rate = [&](Way way) { return bandwidth(bytes, seconds[way]); };
        record(name, "one index per thread", rate(with_kgen), rate(by_hand_plain));
        record(name, "one per thread, restrict", rate(with_kgen_restrict), rate(by_hand_restrict));
        means.kgen.add(rate(with_kgen));
        means.by_hand.add(rate(by_hand_plain));
        if (!torch_.count(name))
            return;
        const Figure torch = bandwidth(bytes, torch_.at(name).seconds);
        record(name, "torch.compile", rate(with_kgen), torch);
        means.torch.add(torch);
    }

    // Rounding errors have random weights, so their sum grows with the root of their number.
    void verify_torch(const std::string &name, double ours, const Box &box, double epsilon) const
    {
        const double tolerance = 16 * epsilon * std::sqrt(double(box.cells));
        verify(std::fabs(torch_.at(name).checksum - ours) <= tolerance, name + " in torch.compile");
    }

    void report_means(const std::string &type, Rows rows, const Means &means) const
    {
        const std::string work = "geometric mean, " + type + " " + name_of(rows);
        const Figure ours = means.kgen.bandwidth();
        report(work, "one index per thread", ours, means.by_hand.bandwidth());
        if (!means.torch.is_empty())
            report(work, "torch.compile", ours, means.torch.bandwidth(),
                   type == "f32" ? target : 0);
        if (type == "f64" && rows == Rows::aligned)
            report(work, "device-to-device copy", ours, copy_bandwidth(), target);
    }

    Figure copy_bandwidth() const
    {
        const Array<double> to(gibibyte / sizeof(double)), from(to.size());
        fill_random(from, 1);
        const Contender copy = [&] {
            require(kgen_copy(stream_, to.data(), from.data(), to.bytes()));
        };
        return bandwidth(2.0 * double(to.bytes()), device_seconds(stream_, {copy}, 41)[0]);
    }

    kgen_stream stream_ = new_stream();
    const std::map<std::string, TorchResult> torch_;
    std::map<std::string, Match> worst_of_loop_;
};

int main(int argc, char **argv)
{
    if (argc != 2)
        fail("usage: program cases | program TORCH_RESULTS");
    if (argv[1] == std::string("cases")) {
        list_cases(LOOPS(float, f32), "f32");
        list_cases(LOOPS(__nv_bfloat16, bf16), "bf16");
        return 0;
    }
    Suite suite(argv[1]);
    suite.run(LOOPS(double, f64), "f64", 0x1p-52);
    suite.run(LOOPS(float, f32), "f32", 0x1p-23);
    suite.run(LOOPS(__nv_bfloat16, bf16), "bf16", 0x1p-7);
    suite.report_worst_cases();
}
