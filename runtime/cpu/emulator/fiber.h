/* Fibers are threads that the program switches by itself. Each has its own stack, and always runs
 * on the same host thread. */
#ifndef KGEN_EMULATOR_FIBER_H
#define KGEN_EMULATOR_FIBER_H

#include <stdbool.h>
#include <stddef.h>

/* swapcontext runs anywhere, but makes a system call on every switch. */
#if defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__)) &&                          \
    !defined(KGEN_PORTABLE_FIBERS)
#define KGEN_OWN_SWITCH 1
typedef void *kgen_context; /* the stack pointer; the registers are on the stack */
#else
#include <ucontext.h>
typedef ucontext_t kgen_context;
#endif

typedef struct kgen_fiber {
    kgen_context context;
    void (*run)(void);
    char *mapping;
    bool is_guarded;
    /* For the sanitizers */
    const void *stack;
    size_t stack_size;
    void *fake_stack, *race_context;
} kgen_fiber;

/* The first switch to the fiber calls `run`, which never returns. False if memory is short. */
bool kgen_fiber_create(kgen_fiber *fiber, void (*run)(void));
/* Wherever it was suspended; nothing on its stack is unwound. */
void kgen_fiber_destroy(kgen_fiber *fiber);

/* Makes the caller's own stack something that fibers can switch back to. */
void kgen_fiber_from_thread(kgen_fiber *host);
void kgen_fiber_switch(kgen_fiber *from, kgen_fiber *to);

#endif
