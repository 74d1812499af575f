// Work on the rows and columns of a matrix, against torch.compile.
//
//     program cases      lists the work for torch_rows.py
//     program [FILTER]   runs the cases whose name, such as "softmax bf16 768", holds FILTER
//
// That script's answers are read from torch.txt. A case that has none is compared with the device's
// copy bandwidth instead.
// NOLINTFILE: on_gpu.h needs nvcc.
#include "works.h"

#include <fstream>
#include <map>

using namespace bench;

constexpr int elements = 1 << 27, lengths[] = {64, 768, 4096, 32768};
constexpr int replays = 2, rounds = 15; // as in torch_timing.py

constexpr struct {
    const char *name;
    double mean, each;
} targets[family_count] = {{"norms", 1.0, 0.75}, {"sums", 0.97, 0.8}};

static int rows_of(int length)
{
    return elements / length;
}

static std::string case_name(const std::string &work, const std::string &type, int length)
{
    return work + " " + type + " " + std::to_string(length);
}

static void list_cases()
{
    for (const Work<float> &work : all_works<float>())
        for (const char *type : {"f32", "bf16"})
            for (const int length : lengths)
                std::printf("%s %d\n", case_name(work.name, type, length).c_str(), rows_of(length));
}

struct TorchResult {
    double seconds;
    std::string baseline;
};

static std::map<std::string, TorchResult> read_torch_results()
{
    std::map<std::string, TorchResult> results;
    std::ifstream file("torch.txt");
    std::string work, type;
    int length = 0;
    for (TorchResult one; file >> work >> type >> length >> one.seconds >> one.baseline;)
        results[case_name(work, type, length)] = one;
    if (file.is_open() && !file.eof())
        fail("cannot read torch.txt");
    return results;
}

// The arrays of all cases of one type.
template <class T> class Arrays
{
  public:
    Arrays()
    {
        fill_random(x_, 1);
        fill_random(u_, 2);
        fill_random(v_, 3);
    }

    // Checks a first run against the reference, and the timed runs against the first.
    double seconds(kgen_stream stream, const Work<T> &work, int length,
                   const std::string &name) const
    {
        const Problem<T> p = problem(length);
        const Contender launch = [&] { require(work.launch(stream, p)); };
        fill_random(y_, 4);
        launch();
        require(kgen_copy(stream, first_.data(), y_.data(), y_.bytes()));
        require(kgen_device_sync());
        verify(work.is_right(p), name);

        fill_random(y_, 4);
        const double time = device_seconds(stream, {as_graph(stream, launch, replays)}, rounds)[0];
        verify(have_same_bits(first_.data(), y_.data(), y_.bytes()), name + " does not repeat");
        return time / replays;
    }

    Problem<T> problem(int length) const
    {
        return {rows_of(length), length, x_.data(), u_.data(), v_.data(), y_.data()};
    }

  private:
    const Array<T> x_{elements}, y_{elements}, first_{elements};
    const Array<T> u_{elements / lengths[0]}, v_{elements / lengths[0]};
};

class Suite
{
  public:
    explicit Suite(std::string filter) : filter_(std::move(filter)) {}

    template <class T> void run(const Arrays<T> &arrays, const std::string &type)
    {
        for (const Work<T> &work : all_works<T>())
            for (const int length : lengths)
                if (const std::string name = case_name(work.name, type, length); is_chosen(name))
                    add(name, work.family, work.bytes(arrays.problem(length)),
                        arrays.seconds(stream_, work, length, name));
    }

    void run_teams(const Arrays<float> &arrays) const
    {
        const Work<float> any = other_softmax<float, any_lanes_launch>("kgen_team");
        const Work<float> eight = other_softmax<float, eight_lanes_launch>("kgen_team");
        for (const int length : lengths) {
            const std::string name = case_name(any.name, "lanes(auto) f32", length);
            const auto rate = [&](const Work<float> &work) {
                return bandwidth(work.bytes(arrays.problem(length)),
                                 arrays.seconds(stream_, work, length, name));
            };
            if (is_chosen(name))
                report(name, "lanes(8)", rate(any), rate(eight));
        }
    }

    void run_inverse(const Arrays<__nv_bfloat16> &arrays) const
    {
        const auto work =
            other_softmax<__nv_bfloat16, softmax_by_inverse_launch>("softmax by 1 / sum");
        for (const int length : lengths) {
            const std::string name = case_name(work.name, "bf16", length);
            const auto theirs = torch_.find(case_name("softmax", "bf16", length));
            const double bytes = work.bytes(arrays.problem(length));
            if (is_chosen(name) && theirs != torch_.end())
                report(name, theirs->second.baseline,
                       bandwidth(bytes, arrays.seconds(stream_, work, length, name)),
                       bandwidth(bytes, theirs->second.seconds));
        }
    }

    // The targets are for all the cases together.
    void report_means() const
    {
        for (int family = 0; family < family_count; family++)
            if (!torch_means_[family].is_empty())
                report(std::string("geometric mean, ") + targets[family].name, "torch.compile",
                       kgen_means_[family].bandwidth(), torch_means_[family].bandwidth(),
                       filter_.empty() ? targets[family].mean : 0);
    }

  private:
    bool is_chosen(const std::string &name) const { return name.find(filter_) != name.npos; }

    void add(const std::string &name, Family family, double bytes, double seconds)
    {
        const Figure ours = bandwidth(bytes, seconds);
        const auto found = torch_.find(name);
        if (found == torch_.end())
            return report(name, "device-to-device copy", ours, copy_);
        const Figure theirs = bandwidth(bytes, found->second.seconds);
        report(name, found->second.baseline, ours, theirs, targets[family].each);
        kgen_means_[family].add(ours);
        torch_means_[family].add(theirs);
    }

    const std::string filter_;
    const kgen_stream stream_ = new_stream();
    const Figure copy_ = copy_bandwidth(stream_);
    const std::map<std::string, TorchResult> torch_ = read_torch_results();
    GeometricMean kgen_means_[family_count], torch_means_[family_count];
};

int main(int argc, char **argv)
{
    if (argc > 2)
        fail("usage: program cases | program [FILTER]");
    const std::string argument = argc == 2 ? argv[1] : "";
    if (argument == "cases") {
        list_cases();
        return 0;
    }
    Suite suite(argument);
    const Arrays<float> floats;
    suite.run(floats, "f32");
    const Arrays<__nv_bfloat16> halves;
    suite.run(halves, "bf16");
    suite.report_means();
    suite.run_inverse(halves);
    suite.run_teams(floats);
}
