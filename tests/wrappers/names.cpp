// Names, macros and signatures that a wrapper's own text could trip over.
#include "names.kgen.h"

#include "check.h"

struct Bins {
    unsigned of[1024];
};

static void add_bins(Bins *bins, const Bins *other)
{
    for (int n = 0; n < 1024; n++)
        bins->of[n] += other->of[n];
}

static void clear_bins(Bins *bins)
{
    for (unsigned &bin : bins->of)
        bin = 0;
}

// `state` is also the end of a generated name.
#pragma kgen kernel block(64) reduce(add_bins, clear_bins: state)
void count(int i, const int *x, Bins *state)
{
    state->of[x[i] % 1024]++;
}

#pragma kgen kernel instance(twice_ints: int *)
template <class Pointer> void twice(int i, const Pointer &x)
{
    x[i] *= 2;
}

#pragma kgen kernel
struct Number {
    int *x;
    void operator()(int i) & { x[i] = i; }
};

// A wrapper's lambdas are in this namespace, so an unqualified `call` on one would find this.
template <class Function, class... Arguments> auto call(Function function, Arguments... arguments)
{
    return function(arguments...);
}

int main()
{
    constexpr int n = 600;
    int *x = nullptr;
    static Bins bins;
    REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&x), n * sizeof *x));
    CHECK_OK(Number_launch(nullptr, kgen_upto(n), Number{x}));
    CHECK_OK(twice_ints_launch(nullptr, kgen_upto(n), x));
    CHECK_OK(count_launch(nullptr, kgen_upto(n), x, &bins));
    for (int bin = 0; bin < 1024; bin++)
        CHECK_EQUAL(bins.of[bin], bin % 2 ? 0 : 1 + (bin + 1024 < 2 * n));
    CHECK_OK(kgen_free(x));
    return check_finish();
}

// Each is a word of the wrappers.
#define count(n) count_launch(nullptr, kgen_upto(n))
#define type float
#define stream 1
#define place 2
#define indices 3
#define results 4
#define updates 5
#define x 6
