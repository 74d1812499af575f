// Stencils and faces against the best of several hand-written blocks with one cell per thread.
// The hand-written kernels have restrict on their own parameters. The 7-point stencil is also
// measured against the device's copy bandwidth.
#include "cells.cu"
#include "cells.kgen.h"
#include "on_gpu.h"

using namespace bench;

// Calls cell(z, y, x, out, in) for each point of a box that starts at `first` on every axis.
template <class T, class Cell>
__global__ void one_cell_per_thread(dim3 count, int first, T *__restrict__ out,
                                    const T *__restrict__ in, Cell cell)
{
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < count.x && y < count.y && z < count.z)
        cell(int(z) + first, int(y) + first, int(x) + first, out, in);
}

// Contenders may fuse multiplications and additions differently. The results are within [-1, 1].
template <class T> constexpr double tolerance = 8 * std::numeric_limits<T>::epsilon();
template <> constexpr double tolerance<__nv_bfloat16> = 0x1p-6;

template <class T> struct Field {
    const Array<T> out, in;
    kgen_stream stream = new_stream();

    explicit Field(size_t cells) : out(cells), in(cells) { fill_random(in, 1); }

    // Work of a few microseconds is timed as a graph of `replays` launches. Returns kgen's figure.
    template <class Cell>
    Figure compare(const std::string &work, double target,
                   const std::function<kgen_status(T *, const T *)> &launch, dim3 count, int first,
                   Cell cell, int replays = 0)
    {
        std::vector<Contender> contenders = {[&] { require(launch(out.data(), in.data())); }};
        for (const dim3 block : {dim3(256), dim3(512), dim3(128, 2), dim3(128, 4), dim3(64, 4),
                                 dim3(32, 8), dim3(16, 16), dim3(64, 2, 2), dim3(32, 4, 4)}) {
            if (block.z > count.z)
                continue;
            const dim3 grid(blocks_for(count.x, block.x), blocks_for(count.y, block.y),
                            blocks_for(count.z, block.z));
            contenders.push_back([=] {
                one_cell_per_thread<<<grid, block, 0, cudaStream_t(stream)>>>(
                    count, first, out.data(), in.data(), cell);
            });
        }
        verify_agree(contenders, out, work, tolerance<T>);
        for (size_t n = 0; replays && n < contenders.size(); n++)
            contenders[n] = as_graph(stream, contenders[n], replays);
        const auto seconds = device_seconds(stream, contenders, 15, 2);
        const double best = *std::min_element(seconds.begin() + 1, seconds.end());
        const double bytes = 2.0 * sizeof(T) * count.x * count.y * count.z;
        const auto figure = [&](double time) {
            return replays ? microseconds(time / replays) : bandwidth(bytes, time);
        };
        report(work, "best hand-written block", figure(seconds[0]), figure(best), target);
        return figure(seconds[0]);
    }
};

// Every contender reads the side at run time.
template <class T> Figure star7_rows(const std::string &work, int n, double target, int replays = 0)
{
    const kgen_range inner = kgen_span(1, n - 1);
    Field<T> field(size_t(n) * n * n);
    return field.compare(
        work, target,
        [&](T *out, const T *in) {
            return star7_launch(field.stream, inner, inner, inner, n, out, in);
        },
        dim3(n - 2, n - 2, n - 2), 1,
        [n] __device__(int k, int j, int i, T *out, const T *in) { star7(k, j, i, n, out, in); },
        replays);
}

template <class T>
void star7_against_copy(const std::string &work, double over_by_hand, double share_of_copy)
{
    const Figure ours = star7_rows<T>(work, 512, over_by_hand);
    report(work, "device-to-device copy", ours, copy_bandwidth(new_stream()), share_of_copy);
}

void star5_rows(int n)
{
    const kgen_range inner = kgen_span(1, n - 1);
    Field<float> field(size_t(n) * n);
    field.compare(
        "5-point stencil f32", 1.15,
        [&](float *out, const float *in) {
            return star5_launch(field.stream, inner, inner, n, out, in);
        },
        dim3(n - 2, n - 2), 1,
        [n] __device__(int, int j, int i, float *out, const float *in) {
            star5(j, i, n, out, in);
        });
}

void box27_rows(int n)
{
    const kgen_range inner = kgen_span(1, n - 1);
    Field<float> field(size_t(n) * n * n);
    field.compare(
        "27-point stencil f32", 1.15,
        [&](float *out, const float *in) {
            return box27_launch(field.stream, inner, inner, inner, n, out, in);
        },
        dim3(n - 2, n - 2, n - 2), 1,
        [n] __device__(int k, int j, int i, float *out, const float *in) {
            box27(k, j, i, n, out, in);
        });
}

void blur_rows(int n)
{
    const kgen_range inner = kgen_span(1, n - 1);
    Field<unsigned char> field(size_t(n) * n);
    field.compare(
        "3 x 3 filter u8", 2.5,
        [&](unsigned char *out, const unsigned char *in) {
            return blur_launch(field.stream, inner, inner, n, out, in);
        },
        dim3(n - 2, n - 2), 1,
        [n] __device__(int, int y, int x, unsigned char *out, const unsigned char *in) {
            blur(y, x, n, out, in);
        });
}

template <int Axis> void face_rows(int n)
{
    const int inward = Axis == 0 ? 1 : Axis == 1 ? n : n * n;
    auto range = [n](int axis) { return kgen_upto(axis == Axis ? 1 : n); };
    Field<float> field(size_t(n) * n * n);
    field.compare(
        std::string("face across ") + "xyz"[Axis], 0.95,
        [&](float *out, const float *in) {
            return mirror_launch(field.stream, range(2), range(1), range(0), n, inward, out, in);
        },
        dim3(n, n), 0,
        [=] __device__(int, int slow, int fast, float *out, const float *in) {
            mirror(Axis == 2 ? 0 : slow,
                   Axis == 0   ? fast
                   : Axis == 1 ? 0
                               : slow,
                   Axis == 0 ? 0 : fast, n, inward, out, in);
        },
        50);
}

int main()
{
    note_early_start();
    star7_against_copy<float>("7-point stencil f32", 1.35, 0.83);
    star7_against_copy<__nv_bfloat16>("7-point stencil bf16", 0, 0.72);
    star7_rows<double>("7-point stencil f64", 512, 1.12);
    star7_rows<float>("7-point stencil f32, 128^3", 128, 0.97, 50);
    star5_rows(16384);
    box27_rows(512);
    blur_rows(16384);
    face_rows<0>(512);
    face_rows<1>(512);
    face_rows<2>(512);
}
