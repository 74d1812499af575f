/* The operations that are timed: how each is launched and checked, and how many bytes it moves. */
#ifndef KGEN_BENCH_ROWS_WORKS_H
#define KGEN_BENCH_ROWS_WORKS_H

#include <cuda_bf16.h>

#include "members.kgen.h"
#include "norms.kgen.h"
#include "references.h"
#include "sums.kgen.h"

enum Family { norms, sums, family_count };

template <class T> struct Work {
    std::string name;
    Family family;
    kgen_status (*launch)(kgen_stream, const Problem<T> &);
    bool (*is_right)(const Problem<T> &);
    int per_row, per_column; /* elements of vectors that are read or written */

    double bytes(const Problem<T> &p) const
    {
        const double matrices = family == norms ? 2 : 1;
        return sizeof(T) *
               (matrices * p.rows * p.length + per_row * p.rows + per_column * p.length);
    }
};

template <class T> std::vector<Work<T>> all_works()
{
    using P = const Problem<T> &;
    return {
        {"softmax", norms,
         [](kgen_stream s, P p) {
             return softmax_launch(s, kgen_upto(p.rows), p.length, p.x, p.y);
         },
         is_softmax<T>, 0, 0},
        {"rms_norm", norms,
         [](kgen_stream s, P p) {
             return rms_norm_launch(s, kgen_upto(p.rows), p.length, epsilon, p.x, p.u, p.y);
         },
         [](P p) { return is_norm(p, false); }, 0, 1},
        {"layer_norm", norms,
         [](kgen_stream s, P p) {
             return layer_norm_launch(s, kgen_upto(p.rows), p.length, epsilon, p.x, p.u, p.v, p.y);
         },
         [](P p) { return is_norm(p, true); }, 0, 2},
        {"row_sums", sums,
         [](kgen_stream s, P p) {
             return row_sums_launch(s, kgen_upto(p.rows), kgen_upto(p.length), p.length, p.x, p.y);
         },
         [](P p) { return is_sum(p, Each::row); }, 1, 0},
        {"column_sums", sums,
         [](kgen_stream s, P p) {
             return column_sums_launch(s, kgen_upto(p.rows), kgen_upto(p.length), p.length, p.x,
                                       p.y);
         },
         [](P p) { return is_sum(p, Each::column); }, 0, 1},
        {"matvec", sums,
         [](kgen_stream s, P p) {
             return matvec_launch(s, kgen_upto(p.rows), kgen_upto(p.length), p.length, p.x, p.u,
                                  p.y);
         },
         [](P p) { return is_sum(p, Each::row, p.u); }, 1, 1},
        {"vecmat", sums,
         [](kgen_stream s, P p) {
             return vecmat_launch(s, kgen_upto(p.rows), kgen_upto(p.length), p.length, p.x, p.u,
                                  p.y);
         },
         [](P p) { return is_sum(p, Each::column, p.u); }, 1, 1},
    };
}

/* Another way to write softmax. It is left out of the geometric means. */
template <class T, auto Launch> Work<T> other_softmax(const char *name)
{
    return {name,
            norms,
            [](kgen_stream s, const Problem<T> &p) {
                return Launch(s, kgen_upto(p.rows), p.length, p.x, p.y);
            },
            is_softmax<T>,
            0,
            0};
}

#endif
