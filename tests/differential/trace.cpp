/* Records the loads and stores of a serial run.
 *
 * The serial loops are compiled with -fsanitize=thread, which calls a function before each access.
 * differential.test renames those calls to the hooks at the end of this file, so no sanitizer's
 * library takes part. Each array gets a window of memory to itself, so an address names its array.
 *
 * Subscripts may lie far from 0. So an array starts with a pointer to nowhere; its first access
 * tells where to put the pointer, and the run starts again. */
#include "trace.h"

#include "check.h"

#include <algorithm>
#include <csetjmp>
#include <csignal>

/* The linker defines these. */
extern "C" char __executable_start[], _end[];

namespace
{

enum { WINDOW_BYTES = 2 << 20, MOST_ACCESSES = 300000, MOST_ACCESSES_OF_CALL = 1000 };
constexpr int64_t farthest = INT64_C(1) << 40;

enum Outcome { finished, moved_an_array, rejected };

struct Run {
    const Case *of;
    Trace trace;
    char *windows[MOST_ARRAYS];
    bool is_placed[MOST_ARRAYS];
    uint64_t results[MOST_RESULTS];
    int call, accesses_of_call;
    const void *stack_top;
    sigjmp_buf start;
};

/* Static, as accesses to the program's own data are ignored. */
Run run;
bool is_recording;

[[noreturn]] void stop(Outcome outcome)
{
    is_recording = false;
    siglongjmp(run.start, outcome);
}

bool lies_in(const void *address, const void *begin, const void *end)
{
    return uintptr_t(address) - uintptr_t(begin) < uintptr_t(end) - uintptr_t(begin);
}

int64_t offset_in(int array, const void *address)
{
    return int64_t(uintptr_t(address) - uintptr_t(run.trace.call.arrays[array]));
}

[[noreturn]] void place_array(const void *address)
{
    for (int n = 0; n < run.of->array_count(); n++) {
        const int64_t offset = offset_in(n, address);
        if (run.is_placed[n] || offset < -farthest || offset > farthest)
            continue;
        run.is_placed[n] = true;
        /* The low bits keep any two arrays' pointers from being equal. */
        const uintptr_t middle = uintptr_t(run.windows[n]) + WINDOW_BYTES / 2;
        run.trace.call.arrays[n] = reinterpret_cast<void *>(middle - (offset & -256) + 16 * n);
        stop(moved_an_array);
    }
    stop(rejected);
}

void record(void *address, size_t size, bool is_store)
{
    if (!is_recording || lies_in(address, __builtin_frame_address(0), run.stack_top) ||
        lies_in(address, __executable_start, _end))
        return;
    int n = 0;
    while (n < MOST_ARRAYS && !(run.is_placed[n] && lies_in(address, run.windows[n],
                                                            run.windows[n] + WINDOW_BYTES - size)))
        n++;
    if (n == MOST_ARRAYS)
        place_array(address);
    if (run.trace.accesses.size() == MOST_ACCESSES ||
        ++run.accesses_of_call > MOST_ACCESSES_OF_CALL)
        stop(rejected);
    const int64_t offset = offset_in(n, address);
    if (run.of->arrays[n].use == Use::keys)
        write_key(run.of->arrays[n], offset, address);
    run.trace.accesses.push_back({offset, int(size), n, run.call, is_store});
    kgen_interval &touched = run.trace.touched[n];
    touched = {std::min(touched.low, offset), std::max(touched.high, offset + int64_t(size) - 1)};
}

Outcome try_to_run()
{
    run.trace.accesses.clear();
    std::fill_n(run.trace.touched, MOST_ARRAYS, kgen_interval{INT64_MAX, INT64_MIN});
    run.call = -1;
    run.stack_top = __builtin_frame_address(0);
    switch (sigsetjmp(run.start, 1)) {
    case moved_an_array:
        return moved_an_array;
    case rejected:
        return rejected;
    default:
        is_recording = true;
        run.of->run_serially(run.trace.call);
        is_recording = false;
        return finished;
    }
}

/* No run may depend on the one before. */
void clear_windows()
{
    for (int n = 0; n < MOST_ARRAYS; n++)
        if (const kgen_interval touched = run.trace.touched[n]; !is_empty(touched))
            memset(reinterpret_cast<void *>(uintptr_t(run.trace.call.arrays[n]) + touched.low), 0,
                   touched.high - touched.low + 1);
}

/* A window kernel has a bit of `on` for each optional array. */
bool is_null(const Case &of, const Call &call, int n)
{
    if (of.arrays[n].use != Use::optional)
        return false;
    return of.family == Family::windows ? !(call.on >> n & 1)
                                        : of.family == Family::accesses && !call.on;
}

bool trace_once(const Case &of, const Call &call, bool reverses_windows)
{
    static std::vector<char> memory(size_t(MOST_ARRAYS) * WINDOW_BYTES);
    run.of = &of;
    run.trace.call = call;
    for (int n = 0; n < MOST_ARRAYS; n++) {
        run.windows[n] = &memory[size_t(reverses_windows ? MOST_ARRAYS - 1 - n : n) * WINDOW_BYTES];
        run.is_placed[n] = false;
        run.trace.call.arrays[n] =
            reinterpret_cast<void *>(is_null(of, call, n) ? 0 : 4 * farthest * (n + 1));
    }
    for (int n = 0; n < MOST_RESULTS; n++)
        run.trace.call.results[n] = &run.results[n];
    Outcome outcome = moved_an_array;
    while (outcome == moved_an_array) {
        outcome = try_to_run();
        clear_windows();
    }
    return outcome == finished;
}

bool are_same(const Access &a, const Access &b)
{
    return a.array == b.array && a.offset == b.offset;
}

} // namespace

void write_key(const Array &array, int64_t offset, void *element)
{
    uint64_t state = offset;
    const int key = int(random_bits(&state) % (array.size == 1 ? 256 : 16));
    memcpy(element, &key, array.size);
}

std::optional<Trace> trace_serial_run(const Case &of, const Call &call)
{
    /* Undefined arithmetic and failed assertions trap, with one of these. */
    const int traps[] = {SIGILL, SIGTRAP};
    for (const int trap : traps)
        signal(trap, [](int /*signal*/) { stop(rejected); });
    /* An access that strays into another array's window cannot do so in both orders. */
    std::optional<Trace> trace;
    if (trace_once(of, call, false)) {
        trace = run.trace;
        if (!trace_once(of, call, true) ||
            !std::equal(trace->accesses.begin(), trace->accesses.end(), run.trace.accesses.begin(),
                        run.trace.accesses.end(), are_same))
            trace.reset();
    }
    for (const int trap : traps)
        signal(trap, SIG_DFL);
    return trace;
}

void trace_next_call()
{
    run.call++;
    run.accesses_of_call = 0;
}

#define HOOK(name, size, is_store)                                                                 \
    void trace_##name(void *address)                                                               \
    {                                                                                              \
        record(address, size, is_store);                                                           \
    }
#define HOOKS(size)                                                                                \
    HOOK(read##size, size, false)                                                                  \
    HOOK(write##size, size, true)                                                                  \
    HOOK(unaligned_read##size, size, false)                                                        \
    HOOK(unaligned_write##size, size, true)

extern "C" {

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void trace_read_range(void *address, size_t size)
{
    record(address, size, false);
}

void trace_write_range(void *address, size_t size)
{
    record(address, size, true);
}

void *trace_memcpy(void *to, void *from, size_t size)
{
    record(from, size, false);
    record(to, size, true);
    return memmove(to, from, size);
}

void *trace_memset(void *to, int byte, size_t size)
{
    record(to, size, true);
    return memset(to, byte, size);
}

void trace_init() {}
void trace_func_entry() {}
void trace_func_exit() {}
}
