/* An emulated barrier against the least that one built on swapcontext can cost: each thread
 * switches straight to the next. Both run one block on one host thread. */
#include "barriers.kgen.h"
#include "bench.h"

#include <ucontext.h>

namespace
{

constexpr int rounds = 50;
constexpr size_t stack_bytes = 16 * 1024 + 64;

std::vector<unsigned> values, posted;
std::vector<ucontext_t> contexts;

void pass_around_by_hand(unsigned thread)
{
    const unsigned next = thread + 1 < values.size() ? thread + 1 : 0;
    unsigned own = values[thread];
    for (int round = 0; round < rounds; round++) {
        posted[thread] = own;
        swapcontext(&contexts[thread], &contexts[next]);
        own = posted[next] + 1;
        swapcontext(&contexts[thread], &contexts[next]);
    }
    values[thread] = own;
}

/* The context after the last thread's is the host's. */
void run_by_hand(std::vector<char> &stacks)
{
    for (unsigned thread = 0; thread < values.size(); thread++) {
        ucontext_t *context = &contexts[thread];
        getcontext(context);
        context->uc_stack.ss_sp = &stacks[thread * stack_bytes];
        context->uc_stack.ss_size = stack_bytes;
        context->uc_link = context + 1;
        makecontext(context, reinterpret_cast<void (*)()>(pass_around_by_hand), 1, thread);
    }
    swapcontext(&contexts.back(), &contexts.front());
}

void compare(unsigned threads)
{
    std::vector<char> stacks(threads * stack_bytes);
    contexts.resize(threads + 1);
    posted.resize(threads);
    const kgen_grid grid = kgen_threads(kgen_blocks(1, 1, 1), threads, 1, 1);
    const std::vector<bench::Contender> contenders = {
        [&] { bench::require(pass_around_launch(nullptr, grid, rounds, values.data())); },
        [&] { run_by_hand(stacks); }};

    const std::vector<unsigned> before = bench::random_values<unsigned>(threads, 1);
    for (const bench::Contender &contender : contenders) {
        values = before;
        contender();
        for (unsigned thread = 0; thread < threads; thread++)
            bench::verify(values[thread] == before[(thread + rounds) % threads] + rounds,
                          "barriers");
    }

    const std::vector<double> seconds = bench::median_host_seconds(contenders);
    const auto each = [&](double all) {
        return bench::Figure{all * 1e9 / (2.0 * rounds * threads), "ns", true};
    };
    bench::report("barrier per thread, block of " + std::to_string(threads), "swapcontext",
                  each(seconds[0]), each(seconds[1]), 10);
}

} // namespace

int main()
{
    for (const unsigned threads : {64U, 256U, 1024U})
        compare(threads);
}
