/* A launcher and <<<>>> run one and the same function. NOLINTFILE: it has every awkward form. */
/* clang-format off */
#define WITH_KERNELS
#include "global_functions.hpp"

#include <type_traits>

template <class T, int N = 1> __global__ void put(T *out) { *out = N; }
template <> __global__ void put<int, 2>(int *out) { *out = 20; }
#pragma kgen team instance(put_1: int) instance(put_2: int, 2) instance(put_3: int, 3) instance(put_4: int, 4)
template <class T, int N> __global__ void put(T *out);

#pragma kgen team instance(late_1: 1) instance(late_2: 2) block(32) min_blocks(2)
template <int N> __global__ void late(int *out, kgen_team team) { if (team.rank == 0) *out = N; }
template <> __global__ void late<2>(int *out, kgen_team team) { if (team.rank == 0) *out = team.size; }
template __global__ void put<int, 4>(int *);

constexpr int which = 1;
namespace inner
{
constexpr int which = 2;
template <int N> __global__ void named(int *out) { *out = N; }
#pragma kgen team name(named_directly)
template <> __global__ void named<which>(int *out) { *out = 7 + ::which; }
#pragma kgen team instance(named_2: 2)
template <int N> __global__ void named(int *out);

#pragma kgen team block(2) shared(8)
extern "C" __global__ void c_linkage(int *out)
{
    extern __shared__ int both[];
    both[threadIdx.x] = int(threadIdx.x) + 4;
    __syncthreads();
    if (threadIdx.x == 0)
        *out = both[0] + both[1];
}
__global__ void outside(int *out);
} // namespace inner
#pragma kgen team
__global__ void inner::outside(int *out) { *out = inner::which; }

#define VALUE 1
#pragma kgen team name(redefines)
#pragma kgen team name(redefines_too) block(1)
__global__ void redefines(int *out)
{
    const int first = VALUE;
#undef VALUE
#define VALUE 2
    *out = 10 * first + VALUE;
}
#undef VALUE

constexpr int counter_before = __COUNTER__, line_before = __LINE__;
#pragma kgen team
__global__ void numbers(int *out) { *out = 10 * (__COUNTER__ - counter_before) + __LINE__ - line_before; }
static_assert(__COUNTER__ == counter_before + 2, "the body is read once");

#pragma kgen team block(32)
static __global__ void counts(int *out)
{
    static int calls;
    struct Local { int step; };
    const auto next = [](Local local) { static int sum; return sum += local.step; };
    if (threadIdx.x == 0)
        *out = 100 * ++calls + next({2});
}

namespace
{
#pragma kgen team
__global__ void own_name(int *out) { *out = sizeof __func__; }
} // namespace

static __device__ int overloaded(int value) { return value + 1; }
#pragma kgen team name(overloaded_1)
__global__ void overloaded(int *out, int value = 3, float /*unnamed*/ = 0) { *out = overloaded(value); }
#pragma kgen team name(overloaded_2)
__global__ void overloaded(int *out, long value, [[maybe_unused]] int spare) { *out = int(value) + 2; }

#pragma kgen team instance(packed: int, void, short, char)
template <class T, class = std::enable_if_t<std::is_integral_v<T>>, class... More>
__global__ void pack(T *__restrict__ out, More... more) { *out = (more + ...); }

#pragma kgen team
static __global__ void in_header(int *out);
#pragma kgen team instance(from_header_i: int) instance(from_header_u: unsigned)
template <class T> __global__ void from_header(T *out);

#define DEFINE(name, value) _Pragma("kgen team") __global__ void name(int *out) { *out = value; }
DEFINE(from_macro, 41)

class Secret { static constexpr int value = 43; friend __global__ void befriended(int *out); };
#pragma kgen team
__global__ void befriended(int *out) { *out = Secret::value; }

#define THREADS (3 << 5)
#define BOUNDS __launch_bounds__(THREADS, 2)
__global__ void BOUNDS bounded(int *out);
#pragma kgen team
__global__ void bounded(int *out) { if (threadIdx.x == 0) *out = int(blockDim.x); }

static __device__ __attribute__((noinline)) int element(const Big &big, int at) { return big.values[at]; }
#pragma kgen team block(1)
__global__ void constant(int *out, const __grid_constant__ Big big, int at) { *out = element(big, at); }

/* Each thread and each call has its own argument, also where the body takes a reference. */
#pragma kgen team instance(changes_big: Big) instance(changes_small: Small) block(4)
template <class T> __global__ void changes(int *out, T own) { atomicAdd(out, ++own.values[0]); }
#pragma kgen kernel items(4)
__global__ void changes_each(int i, int *out, Big own) { atomicAdd(out, ++own.values[i % 2]); }
#pragma kgen team block(1)
__global__ void typed(int *out, Big big) { decltype(big) copy = big; copy.values[0]++; *out = big.values[0] + copy.values[0]; }
#pragma kgen team block(1)
__global__ void sized(int *out, Big big) { int copy[big.size] = {}; *out = int(sizeof copy) + copy[big.values[0]]; }

#pragma kgen kernel instance(each_1: 1) instance(each_2: 2)
template <int N> __global__ void each(int i, int *out) { out[i] = N; }
template <> __global__ void each<2>(int i, int *out) { static int calls; out[i] = 50 + atomicAdd(&calls, 1); }

/* A wrapper that took the template for these would stage out[i], and store to the wrong place. */
#pragma kgen kernel instance(partial: int *) instance(whole: char) block(threads)
template <class T> struct Functor { static constexpr int threads = 32; int *out; void operator()(int i) const { out[i] = 1; } };
template <class T> struct Functor<T *> { static constexpr int threads = 64; int *out; void operator()(int i) const { out[i - 1] = 61; } };
template <> struct Functor<char> { static constexpr int threads = 96; int *out; void operator()(int i) const { out[i - 1] = 62; } };

#include "check.h"
#include "global_functions.kgen.h"

static int *out;

static int result(kgen_status status)
{
    int value = 0;
    CHECK_OK(status);
    CHECK_OK(kgen_copy(nullptr, &value, out, sizeof value));
    CHECK_OK(kgen_memset(nullptr, out, 0, sizeof value));
    return value;
}

int main()
{
    REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&out), 2 * sizeof *out));
    const kgen_grid block = kgen_blocks(1, 1, 1), one = kgen_threads(block, 1, 1, 1);
    CHECK_EQUAL(result(put_1_launch(nullptr, one, out)), 1);
    CHECK_EQUAL(result(put_2_launch(nullptr, one, out)), 20);
    CHECK_EQUAL(result(put_3_launch(nullptr, one, out)), 3);
    CHECK_EQUAL(result(put_4_launch(nullptr, one, out)), 4);
    CHECK_EQUAL(result(late_1_launch(nullptr, block, out)), 1);
    CHECK_EQUAL(result(late_2_launch(nullptr, block, out)), 32);
    CHECK_EQUAL(result(named_directly_launch(nullptr, one, out)), 8);
    CHECK_EQUAL(result(named_2_launch(nullptr, one, out)), 8);
    CHECK_EQUAL(result(c_linkage_launch(nullptr, block, out)), 9);
    CHECK_EQUAL(result(outside_launch(nullptr, one, out)), 2);
    CHECK_EQUAL(result(redefines_launch(nullptr, one, out)), 12);
    CHECK_EQUAL(result(redefines_too_launch(nullptr, block, out)), 12);
    CHECK_EQUAL(result(numbers_launch(nullptr, one, out)), 12);
    CHECK_EQUAL(result(counts_launch(nullptr, block, out)), 102);
    CHECK_EQUAL(result(own_name_launch(nullptr, one, out)), sizeof "own_name");
    CHECK_EQUAL(result(overloaded_1_launch(nullptr, one, out, 5, 0)), 6);
    CHECK_EQUAL(result(overloaded_2_launch(nullptr, one, out, 5, 0)), 7);
    CHECK_EQUAL(result(packed_launch(nullptr, one, out, 5, 6)), 11);
    CHECK_EQUAL(result(in_header_launch(nullptr, block, out)), 31);
    CHECK_STATUS(in_header_launch(nullptr, kgen_threads(block, 65, 1, 1), out), KGEN_ERROR_SHAPE);
    CHECK_EQUAL(result(from_header_i_launch(nullptr, one, out)), 32);
    CHECK_EQUAL(result(from_header_u_launch(nullptr, one, reinterpret_cast<unsigned *>(out))), 33);
    CHECK_EQUAL(result(from_macro_launch(nullptr, one, out)), 41);
    CHECK_EQUAL(result(befriended_launch(nullptr, one, out)), 43);
    CHECK_EQUAL(result(bounded_launch(nullptr, block, out)), THREADS);
    Big big = {};
    big.values[200] = 42;
    CHECK_EQUAL(result(constant_launch(nullptr, block, out, big, 200)), 42);
    CHECK_EQUAL(result(changes_big_launch(nullptr, block, out, big)), 4);
    CHECK_EQUAL(result(changes_small_launch(nullptr, block, out, {})), 4);
    CHECK_EQUAL(result(changes_each_launch(nullptr, kgen_upto(2000), out, big)), 2000);
    CHECK_EQUAL(result(typed_launch(nullptr, block, out, big)), 1);
    CHECK_EQUAL(result(sized_launch(nullptr, block, out, big)), sizeof big);
    CHECK_EQUAL(result(each_1_launch(nullptr, kgen_upto(1), out)), 1);
    CHECK_EQUAL(result(each_2_launch(nullptr, kgen_upto(1), out)), 50);
    CHECK_EQUAL(result(partial_launch(nullptr, kgen_span(1, 2), {out})), 61);
    CHECK_EQUAL(result(whole_launch(nullptr, kgen_span(1, 2), {out})), 62);

    kgen_kernel_info info;
    CHECK_OK(kgen_kernel_query(&from_macro_kgen_info, &info));
    CHECK_EQUAL(info.max_threads, 256);
    CHECK_OK(kgen_kernel_query(&in_header_kgen_info, &info));
    CHECK_EQUAL(info.max_threads, 64);

#if defined(KGEN_ON_HOST)
    /* With no <<<>>>, a function that does not ask for its thread can simply be called. */
    each<2>(0, out);
    CHECK_EQUAL(result(KGEN_OK), 51);
#else
    each<2><<<1, 1>>>(0, out);
    CHECK_EQUAL(result(KGEN_OK), 51);
    counts<<<1, 512>>>(out); /* more threads than the pragma's */
    CHECK_EQUAL(result(KGEN_OK), 204);
    in_header<<<1, 64>>>(out);
    CHECK_EQUAL(result(KGEN_OK), 32);
    overloaded<<<1, 1>>>(out);
    CHECK_EQUAL(result(KGEN_OK), 4);
    inner::c_linkage<<<1, 2, 8>>>(out);
    CHECK_EQUAL(result(KGEN_OK), 9);
#endif
#if defined(KGEN_ON_NVIDIA)
    CHECK_EQUAL(cudaFuncSetAttribute(redefines, cudaFuncAttributeMaxDynamicSharedMemorySize, 64), cudaSuccess);
#endif
    CHECK_OK(kgen_free(out));
    return check_finish();
}
