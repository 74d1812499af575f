/* Fibers: their stacks, and the switch from one to another. On x86-64 and AArch64 the switch is a
 * few instructions of assembly. Elsewhere it is swapcontext.
 *
 * AddressSanitizer and ThreadSanitizer must be told of each switch. Their functions are weak
 * references, so one build of the library works in programs with and without them. */
#include "fiber.h"

#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sanitizers.h"

enum {
    /* CUDA allows a thread 512 KiB, and the C library needs some. Only pages in use cost memory. */
    STACK_BYTES = 576 * 1024,
    GUARD_BYTES = 64 * 1024,
    /* A guard costs two of the process's 65,530 mappings. Stacks past this many go without. */
    MAX_GUARDS = 16384,
    CACHE_LINE = 64
};

static atomic_int guards;
static _Thread_local kgen_fiber *leaving, *entering;

static void start_fiber(void);

#if defined(KGEN_OWN_SWITCH)

/* Pushes the registers that a callee must keep, trades stack pointers, and pops them. */
__attribute__((visibility("hidden"))) void kgen_switch_stacks(kgen_context *from, kgen_context *to);

#if defined(__x86_64__)
/* A new fiber's frame has six registers, the address to resume at, and the null return address that
 * ends a backtrace. The switch ends in `jmp`, not `ret`. A `ret` would be predicted to return to
 * this fiber's caller, but the next fiber usually resumes at the previous barrier. */
enum { FRAME_WORDS = 8, RESUME_WORD = 6 };
#define SWITCH_CODE                                                                                \
    "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"                           \
    "mov %rsp, (%rdi); mov (%rsi), %rsp\n"                                                         \
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"                                 \
    "pop %rax; notrack jmp *%rax\n"
#else
/* The frame has twenty registers, and then the address to resume at. That is separate from the link
 * register, which starts as null to end a backtrace. */
enum { FRAME_WORDS = 22, RESUME_WORD = 20 };
/* clang-format off */
#define SWITCH_PAIRS(op)                                                                           \
    op " x19, x20, [sp]\n"      op " x21, x22, [sp, 16]\n"  op " x23, x24, [sp, 32]\n"             \
    op " x25, x26, [sp, 48]\n"  op " x27, x28, [sp, 64]\n"  op " x29, x30, [sp, 80]\n"             \
    op " d8, d9, [sp, 96]\n"    op " d10, d11, [sp, 112]\n" op " d12, d13, [sp, 128]\n"            \
    op " d14, d15, [sp, 144]\n"
#define SWITCH_CODE                                                                                \
    "sub sp, sp, 176\n" SWITCH_PAIRS("stp") "str x30, [sp, 160]\n"                                 \
    "mov x2, sp; str x2, [x0]; ldr x2, [x1]; mov sp, x2\n"                                         \
    SWITCH_PAIRS("ldp") "ldr x2, [sp, 160]; add sp, sp, 176\n"                                     \
    "ret x2\n"
/* clang-format on */
#endif

__asm__(".pushsection .text\n"
        ".globl kgen_switch_stacks\n"
        ".hidden kgen_switch_stacks\n"
        ".type kgen_switch_stacks, %function\n"
        ".p2align 4\n"
        "kgen_switch_stacks:\n" SWITCH_CODE ".size kgen_switch_stacks, . - kgen_switch_stacks\n"
        ".popsection");

/* The stack is fresh from mmap, so the rest of the frame is zero. */
static void prepare_context(kgen_context *context, char *stack, size_t size)
{
    uintptr_t *frame = (uintptr_t *)(void *)(stack + size) - FRAME_WORDS;
    frame[RESUME_WORD] = (uintptr_t)start_fiber;
    *context = frame;
}

#else

#define kgen_switch_stacks swapcontext

static void prepare_context(kgen_context *context, char *stack, size_t size)
{
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    context->uc_link = NULL;
    makecontext(context, start_fiber, 0);
}

#endif

/* This is also how the host's stack becomes known, in time for the switch back to it. */
static void finish_switch(void)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(entering->fake_stack, &leaving->stack,
                                        &leaving->stack_size);
}

static void start_fiber(void)
{
    finish_switch();
    entering->run();
}

__attribute__((noinline)) static void switch_with_sanitizers(kgen_fiber *from, kgen_fiber *to)
{
    leaving = from;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&from->fake_stack, to->stack, to->stack_size);
    if (__tsan_switch_to_fiber)
        __tsan_switch_to_fiber(to->race_context, 0);
    kgen_switch_stacks(&from->context, &to->context);
    finish_switch();
}

void kgen_fiber_switch(kgen_fiber *from, kgen_fiber *to)
{
    entering = to;
    if (__sanitizer_start_switch_fiber || __tsan_switch_to_fiber)
        switch_with_sanitizers(from, to);
    else
        kgen_switch_stacks(&from->context, &to->context);
}

void kgen_fiber_from_thread(kgen_fiber *host)
{
    if (__tsan_get_current_fiber)
        host->race_context = __tsan_get_current_fiber();
}

/* An odd number of pages, or the tops of all stacks would compete for a few sets of the TLB. */
static size_t mapping_bytes(void)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return ((GUARD_BYTES + STACK_BYTES) / page | 1) * page;
}

static bool add_guard(char *mapping)
{
    if (atomic_fetch_add(&guards, 1) < MAX_GUARDS && mprotect(mapping, GUARD_BYTES, PROT_NONE) == 0)
        return true;
    atomic_fetch_sub(&guards, 1);
    return false;
}

bool kgen_fiber_create(kgen_fiber *fiber, void (*run)(void))
{
    static _Thread_local size_t created;
    const size_t bytes = mapping_bytes();
    char *mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    /* Unguarded stacks merge into one mapping, where a huge page would make them all resident. */
    madvise(mapping, bytes, MADV_NOHUGEPAGE);

    /* Staggered, so that the tops spread over the cache's sets too. */
    const size_t stagger = created++ * 3 % 56 * CACHE_LINE;
    *fiber = (kgen_fiber){.run = run,
                          .mapping = mapping,
                          .is_guarded = add_guard(mapping),
                          .stack = mapping + GUARD_BYTES,
                          .stack_size = bytes - GUARD_BYTES - stagger};
    if (__tsan_create_fiber)
        fiber->race_context = __tsan_create_fiber(0);
    prepare_context(&fiber->context, mapping + GUARD_BYTES, fiber->stack_size);
    return true;
}

/* AddressSanitizer frees a fake stack only when its fiber exits, so report a switch to the fiber
 * and a final switch back. */
static void release_fake_stack(const kgen_fiber *fiber)
{
    static _Thread_local kgen_fiber self;
    __sanitizer_start_switch_fiber(&self.fake_stack, fiber->stack, fiber->stack_size);
    __sanitizer_finish_switch_fiber(fiber->fake_stack, &self.stack, &self.stack_size);
    __sanitizer_start_switch_fiber(NULL, self.stack, self.stack_size);
    __sanitizer_finish_switch_fiber(self.fake_stack, NULL, NULL);
}

void kgen_fiber_destroy(kgen_fiber *fiber)
{
    if (fiber->fake_stack)
        release_fake_stack(fiber);
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(fiber->stack, fiber->stack_size);
    if (__tsan_destroy_fiber)
        __tsan_destroy_fiber(fiber->race_context);
    if (fiber->is_guarded)
        atomic_fetch_sub(&guards, 1);
    munmap(fiber->mapping, mapping_bytes());
}
