// Everyday loops against torch.compile, the device's copy bandwidth, and one index per thread.
//
// `program cases` lists the work for torch_loops.py, and `program FILE` reads that script's answers
// and runs the benchmark. All results go to the results file, but only these are printed:
//   - the geometric means, at full size;
//   - against torch.compile, on aligned rows, the worst loop and those that miss their target;
//   - each loop's worst case among all types, rows and sizes.
// NOLINTFILE: on_gpu.h needs nvcc.
#include "kernels.cu"
#include "kernels.kgen.h"
#include "measure.h"
#include "restricted.kgen.h"

#include <fstream>
#include <map>

using namespace bench;

// Against one index per thread and against the copy; and for any one loop against torch.compile.
constexpr double target = 0.97, loop_target = 0.90;
constexpr int sizes[] = {1000,    10000,   100000,  300000,   600000,   1100000,
                         2200000, 4400000, 8800000, 17000000, full_size};

// For the geometric means against torch.compile.
static const std::map<std::string, double> mean_targets = {
    {"f32 aligned", 1.03}, {"bf16 aligned", 1.12}, {"f32 halo", 1.05}, {"bf16 halo", 1.00}};

template <class T> static void list_cases(const std::vector<Loop<T>> &loops, const char *type)
{
    for (const Loop<T> &loop : loops) {
        for (const Rows rows : {Rows::aligned, Rows::halo}) {
            if (!loop.has(rows))
                continue;
            const Box box = loop.box(full_size, rows);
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
    const Match restricted{work, "one per thread, restrict", seconds[with_kgen_restrict],
                           seconds[by_hand_restrict]};
    return restricted.is_worse_than(plain) ? restricted : plain;
}

class Suite
{
  public:
    explicit Suite(const char *torch_path) : torch_(read_torch_results(torch_path)) {}

    template <class T>
    void run(const std::vector<Loop<T>> &loops, const std::string &type, double epsilon)
    {
        const Inputs<T> inputs(most_cells(loops, full_size));
        for (const Rows rows : {Rows::aligned, Rows::halo}) {
            Summary summary;
            for (const Loop<T> &loop : loops)
                if (loop.has(rows))
                    sweep(loop, type, rows, inputs, epsilon, summary);
            report_means(type, rows, summary);
            summary.each_loop.report_misses_and_worst();
        }
    }

    void report_worst_cases() const
    {
        for (const auto &[loop, worst] : worst_of_loop_)
            report(worst.work, worst.baseline, microseconds(worst.ours), microseconds(worst.theirs),
                   target);
    }

  private:
    struct Summary {
        GeometricMean kgen, by_hand, torch;
        Series each_loop{"torch.compile", loop_target};
    };

    template <class T>
    void sweep(const Loop<T> &loop, const std::string &type, Rows rows, const Inputs<T> &inputs,
               double epsilon, Summary &summary)
    {
        const std::string name = loop.name + " " + type + " " + name_of(rows);
        Match worst;
        for (const int size : sizes) {
            const Box box = loop.box(size, rows);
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
            add_full_size(name, rows, loop.bytes(box), seconds, summary);
            if (torch_.count(name))
                verify_torch(name, trial.checksum_of_kgen(), box, epsilon);
        }
        record(worst.work, worst.baseline, microseconds(worst.ours), microseconds(worst.theirs));
        if (worst.is_worse_than(worst_of_loop_[loop.name]))
            worst_of_loop_[loop.name] = worst;
    }

    void add_full_size(const std::string &name, Rows rows, double bytes,
                       const std::vector<double> &seconds, Summary &summary) const
    {
        const auto rate = [&](Way way) { return bandwidth(bytes, seconds[way]); };
        record(name, "one index per thread", rate(with_kgen), rate(by_hand_plain));
        record(name, "one per thread, restrict", rate(with_kgen_restrict), rate(by_hand_restrict));
        summary.kgen.add(rate(with_kgen));
        summary.by_hand.add(rate(by_hand_plain));
        if (!torch_.count(name))
            return;
        const Figure torch = bandwidth(bytes, torch_.at(name).seconds);
        if (rows == Rows::aligned)
            summary.each_loop.add(name, rate(with_kgen), torch);
        else
            record(name, "torch.compile", rate(with_kgen), torch);
        summary.torch.add(torch);
    }

    // Rounding errors have random weights, so their sum grows with the root of their number.
    void verify_torch(const std::string &name, double ours, const Box &box, double epsilon) const
    {
        const double tolerance = 16 * epsilon * std::sqrt(double(box.cells));
        verify(std::fabs(torch_.at(name).checksum - ours) <= tolerance, name + " in torch.compile");
    }

    void report_means(const std::string &type, Rows rows, const Summary &summary) const
    {
        const std::string kind = type + " " + name_of(rows), work = "geometric mean, " + kind;
        const Figure ours = summary.kgen.bandwidth();
        report(work, "one index per thread", ours, summary.by_hand.bandwidth());
        if (!summary.torch.is_empty())
            report(work, "torch.compile", ours, summary.torch.bandwidth(), mean_targets.at(kind));
        if (type == "f64" && rows == Rows::aligned)
            report(work, "device-to-device copy", ours, copy_bandwidth(stream_), target);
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
    note_early_start();
    Suite suite(argv[1]);
    suite.run(LOOPS(double, f64), "f64", 0x1p-52);
    suite.run(LOOPS(float, f32), "f32", 0x1p-23);
    suite.run(LOOPS(__nv_bfloat16, bf16), "bf16", 0x1p-7);
    suite.report_worst_cases();
}
