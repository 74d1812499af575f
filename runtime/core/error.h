/* Error handling. A function that fails sets the calling thread's message and returns a status. Its
 * callers pass the status on, and may add to the front of the message:
 *
 *   return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "'%s' is NULL", name);
 *   KGEN_TRY(kgen_prefixed("saxpy", check(job)));     (gives "saxpy: 'x' is NULL") */
#ifndef KGEN_CORE_ERROR_H
#define KGEN_CORE_ERROR_H

#include <kgen.h>

#pragma GCC visibility push(hidden)

enum { KGEN_MESSAGE_SIZE = 1024 };

void kgen_set_message(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));
void kgen_prefix_message(const char *subject) __attribute__((cold));

/* An expression that sets the thread's message, as printf would format it, and has the value
 * `status`. */
#define KGEN_FAIL(status, ...) (kgen_set_message(__VA_ARGS__), (status))

/* Returns from the enclosing function if the call fails. */
#define KGEN_TRY(call)                                                                             \
    do {                                                                                           \
        const kgen_status tried = (call);                                                          \
        if (tried != KGEN_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

/* Returns `status`. If that is a failure, it puts "subject: " before the message, unless it is
 * there already. */
static inline kgen_status kgen_prefixed(const char *subject, kgen_status status)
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
