/* The loops of kernels.cu as a list, and how to launch one through kgen. The GPU's benchmark and
 * the cpu backend's both use it. */
#ifndef KGEN_BENCH_LOOPS_LIST_H
#define KGEN_BENCH_LOOPS_LIST_H

#include "bench.h"
#include "boxes.h"

/* What a loop is called with, besides its indices. */
template <class T> struct Job {
    kgen_stream stream;
    Box box;
    T s;
    T *a;
    const T *c, *d, *e, *f;
};

template <class T> struct Loop {
    std::string name;
    int rank;
    int components; /* the adjacent elements that an index owns */
    int moved;      /* elements loaded and stored for each index, counting shared ones once */
    std::vector<void (*)(const Job<T> &)> ways;

    bool has(Rows rows) const { return rows == Rows::aligned || rank > 1; }

    Box box(int indices, Rows rows) const
    {
        return rank == 1 ? line_of(indices, components) : box_of(indices, rank, rows);
    }

    double bytes(const Box &range) const { return double(range.indices()) * moved * sizeof(T); }
};

/* Every loop in type T, whose instances end in `suffix`. The benchmark defines
 * WAYS(T, suffix, name, rank), the functions that it compares. */
// clang-format off
#define LOOP(T, suffix, name, rank, components, moved) \
    Loop<T>{#name, rank, components, moved, {WAYS(T, suffix, name, rank)}}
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

/* The length of an array that any of the loops can use at that size. */
template <class T> size_t most_cells(const std::vector<Loop<T>> &loops, int indices)
{
    size_t cells = 0;
    for (const Loop<T> &loop : loops)
        for (const Rows rows : {Rows::aligned, Rows::halo})
            cells = std::max(cells, loop.box(indices, rows).cells);
    return cells;
}

template <auto Launcher, int Rank, class T> void launch_with_kgen(const Job<T> &job)
{
    const auto range = [&](int axis) {
        return kgen_span(job.box.begin[axis], job.box.begin[axis] + job.box.count[axis]);
    };
    const auto launch = [&](auto... ranges) {
        bench::require(Launcher(job.stream, ranges..., job.box.pitch, job.s, job.a, job.c, job.d,
                                job.e, job.f));
    };
    if constexpr (Rank == 1)
        launch(range(0));
    else if constexpr (Rank == 2)
        launch(range(1), range(0));
    else
        launch(range(2), range(1), range(0));
}

#endif
