/* A benchmark's result rows: printed as a table, and appended to the file that BENCH_RESULTS
 * names as tab-separated suite, work, baseline, kgen's figure, the baseline's, unit, ratio, target
 * and verdict. The ratio is a speed: above 1, kgen is better. So a cost of "at most 1.05x" is a
 * target of 1 / 1.05. A missed target is a result, not a failure. */
#ifndef KGEN_BENCH_REPORT_H
#define KGEN_BENCH_REPORT_H

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

namespace bench
{

[[noreturn]] inline void fail(const std::string &message)
{
    std::fprintf(stderr, "benchmark failed: %s\n", message.c_str());
    std::exit(EXIT_FAILURE);
}

struct Figure {
    double value;
    std::string unit;
    bool is_cost; /* less is better */
};

inline Figure bandwidth(double bytes, double seconds)
{
    return {bytes / seconds * 1e-9, "GB/s", false};
}

inline Figure microseconds(double seconds)
{
    return {seconds * 1e6, "us", true};
}

struct Outcome {
    double ratio;
    char goal[32] = "-";
    const char *verdict = "-";

    Outcome(const Figure &ours, const Figure &theirs, double target)
        : ratio(ours.is_cost ? theirs.value / ours.value : ours.value / theirs.value)
    {
        if (target > 0) {
            std::snprintf(goal, sizeof goal, "%.3f", target);
            verdict = ratio >= target ? "met" : "missed";
        }
    }
};

/* A row for the results file only. */
inline void record(const std::string &work, const std::string &baseline, const Figure &ours,
                   const Figure &theirs, double target = 0)
{
    const char *path = std::getenv("BENCH_RESULTS");
    const char *suite = std::getenv("BENCH_SUITE");
    if (!path)
        return;
    std::FILE *file = std::fopen(path, "a");
    if (!file)
        fail(std::string("cannot open ") + path);
    const Outcome outcome(ours, theirs, target);
    std::fprintf(file, "%s\t%s\t%s\t%.6g\t%.6g\t%s\t%.4f\t%s\t%s\n", suite ? suite : "",
                 work.c_str(), baseline.c_str(), ours.value, theirs.value, ours.unit.c_str(),
                 outcome.ratio, outcome.goal, outcome.verdict);
    if (std::fclose(file) != 0)
        fail(std::string("cannot write ") + path);
}

/* A target of 0 makes a row that is only for comparison. */
inline void report(const std::string &work, const std::string &baseline, const Figure &ours,
                   const Figure &theirs, double target = 0)
{
    const Outcome outcome(ours, theirs, target);
    /* The rows of one suite may come from several processes, so bench/run.sh prints the head. */
    std::printf("%-48s %-28s %10.2f %10.2f %-5s %7.3f %7s %s\n", work.c_str(), baseline.c_str(),
                ours.value, theirs.value, ours.unit.c_str(), outcome.ratio, outcome.goal,
                outcome.verdict);
    std::fflush(stdout);
    record(work, baseline, ours, theirs, target);
}

/* Many rows with one baseline and one target. All are recorded, but few are printed. */
class Series
{
  public:
    Series(std::string baseline, double target) : baseline_(std::move(baseline)), target_(target) {}

    void add(const std::string &work, const Figure &ours, const Figure &theirs)
    {
        rows_.push_back({work, ours, theirs, Outcome(ours, theirs, target_).ratio});
    }

    void report_misses_and_worst() const
    {
        double worst = INFINITY;
        for (const Row &row : rows_)
            worst = std::min(worst, row.ratio);
        for (const Row &row : rows_) {
            const auto put = row.ratio < target_ || row.ratio == worst ? report : record;
            put(row.work, baseline_, row.ours, row.theirs, target_);
        }
    }

  private:
    struct Row {
        std::string work;
        Figure ours, theirs;
        double ratio;
    };

    std::string baseline_;
    double target_;
    std::vector<Row> rows_;
};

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

} // namespace bench

#endif
