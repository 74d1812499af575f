// NOLINTFILE: kernels in C++ that use a header's unmarked helpers and tables.
// clang-format off
#include "header_marks.hpp"

using namespace lib;

int Hit::in_the_input() const { return 2; }

#pragma kgen kernel items(1)
void from_cxx(int i, float *y, int *total)
{
    const int k = i % 2;
    const Hit hit(i);
    float sum = by_constexpr(k) + shared[k] + in_a_class[k] + std::max(0.0f, least) + marked[k];
    sum += declared_first(1) + same(1) + with_a_lambda(1) + with_a_class(1) + in_an_argument(1);
    sum += hit.later() + hit.in_the_input() + hit.as<int>() + std::min(hit, Hit(1)).t;
    for (const float item : Row<float>{{Row<float>::one(), 2}})
        sum += item;
    y[i] = negate_again(negate(sum));
    count_twice(total);
}
