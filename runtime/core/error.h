/* Failures: a status goes back to the caller, and its message stays with the thread. */
#ifndef KGEN_CORE_ERROR_H
#define KGEN_CORE_ERROR_H

#include <kgen.h>

#pragma GCC visibility push(hidden)

enum { KGEN_MESSAGE_SIZE = 1024 };

void kgen_set_message(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));
void kgen_prefix_message(const char *subject) __attribute__((cold));

/* Sets the thread's message, and is `status`. */
#define KGEN_FAIL(status, ...) (kgen_set_message(__VA_ARGS__), (status))

#define KGEN_TRY(call)                                                                             \
    do {                                                                                           \
        const kgen_status tried = (call);                                                          \
        if (tried != KGEN_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

/* Passes `status` on; a failure's message then starts with "subject: ", once. */
static inline kgen_status kgen_about(const char *subject, kgen_status status)
{
    if (status != KGEN_OK)
        kgen_prefix_message(subject);
    return status;
}

static inline kgen_status kgen_out_of_host_memory(size_t bytes)
{
    return KGEN_FAIL(KGEN_ERROR_OUT_OF_MEMORY, "cannot allocate %zu bytes of host memory", bytes);
}

#pragma GCC visibility pop

#endif
