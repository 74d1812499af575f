/* Checks results against sums in double, in hand-written kernels that share nothing with kgen's. */
#ifndef KGEN_BENCH_ROWS_REFERENCES_H
#define KGEN_BENCH_ROWS_REFERENCES_H

#include "on_gpu.h"

constexpr float epsilon = 1e-5F; /* of the norms, here and in torch_rows.py */

/* A matrix x, two vectors that are long enough for either of its axes, and the results y. */
template <class T> struct Problem {
    int rows, length;
    const T *x, *u, *v;
    T *y;
};

/* `terms` is the size of what was added up, which matters where the terms cancel. In bf16 the error
 * is that of rounding once or twice; in float, that of a long sum. A NaN is never near. */
template <class T> __device__ bool is_near(T actual, double expected, double terms = 0)
{
    const double tolerance = sizeof(T) == 2 ? 0x1p-7 : 0x1p-14;
    return fabs(double(actual) - expected) <= tolerance * (fabs(expected) + terms);
}

template <class Test> bool holds_for_all(size_t count, Test test)
{
    const bench::Array<int> failed(std::vector<int>{0});
    bench::by_hand(nullptr, count, [test, flag = failed.data()] __device__(size_t i) {
        if (!test(i))
            *flag = 1;
    });
    bench::require(cudaGetLastError());
    return failed.download()[0] == 0;
}

template <class T> bool is_softmax(const Problem<T> &p)
{
    return holds_for_all(p.rows, [p] __device__(size_t r) {
        const T *x = p.x + r * p.length, *y = p.y + r * p.length;
        double sum = 0;
        for (int c = 0; c < p.length; c++)
            sum += exp(double(x[c]));
        bool is_right = true;
        for (int c = 0; c < p.length; c++)
            is_right &= is_near(y[c], exp(double(x[c])) / sum);
        return is_right;
    });
}

/* Layer norm is centred and has a bias, v. RMS norm has only the weight, u. */
template <class T> bool is_norm(const Problem<T> &p, bool is_centred)
{
    return holds_for_all(p.rows, [p, is_centred] __device__(size_t r) {
        const T *x = p.x + r * p.length, *y = p.y + r * p.length;
        double sum = 0, squares = 0;
        for (int c = 0; c < p.length; c++) {
            sum += double(x[c]);
            squares += double(x[c]) * double(x[c]);
        }
        const double mean = is_centred ? sum / p.length : 0;
        const double deviation = sqrt(squares / p.length - mean * mean + epsilon);
        bool is_right = true;
        for (int c = 0; c < p.length; c++) {
            const double weight = double(p.u[c]), bias = is_centred ? double(p.v[c]) : 0;
            is_right &= is_near(y[c], (double(x[c]) - mean) / deviation * weight + bias,
                                is_centred ? fabs(weight) : 0);
        }
        return is_right;
    });
}

enum class Each { row, column };

/* The sum of each row or column, whose terms are multiplied by `weights` unless that is null. */
template <class T> bool is_sum(const Problem<T> &p, Each each, const T *weights = nullptr)
{
    constexpr size_t piece = 64; /* terms for one thread */
    const bool is_of_rows = each == Each::row;
    const size_t results = is_of_rows ? p.rows : p.length;
    const size_t terms = is_of_rows ? p.length : p.rows;
    const bench::Array<double> sums(std::vector<double>(2 * results));
    double *const totals = sums.data(), *const squares = totals + results;
    bench::by_hand(
        nullptr, results * bench::blocks_for(terms, piece), [=] __device__(size_t thread) {
            const size_t result = thread % results, first = thread / results * piece;
            double total = 0, square = 0;
            for (size_t k = first; k < first + piece && k < terms; k++) {
                const size_t at = is_of_rows ? result * p.length + k : k * p.length + result;
                const double term = double(p.x[at]) * (weights ? double(weights[k]) : 1);
                total += term;
                square += term * term;
            }
            atomicAdd(&totals[result], total);
            atomicAdd(&squares[result], square);
        });
    return holds_for_all(results, [=] __device__(size_t result) {
        return is_near(p.y[result], totals[result], 2 * sqrt(squares[result]));
    });
}

inline bool have_same_bits(const void *one, const void *other, size_t bytes)
{
    return holds_for_all(bytes / sizeof(uint32_t), [=] __device__(size_t i) {
        return static_cast<const uint32_t *>(one)[i] == static_cast<const uint32_t *>(other)[i];
    });
}

#endif
