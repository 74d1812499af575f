/* The checks that public functions start with. */
#ifndef KGEN_CORE_PRECONDITIONS_H
#define KGEN_CORE_PRECONDITIONS_H

#include "backend.h"

#pragma GCC visibility push(hidden)

/* These two return a failure whose message names the public function that they stand in. */
#define KGEN_API_TRY(call) KGEN_TRY(kgen_about(__func__, (call)))
#define KGEN_REQUIRE(pointer)                                                                      \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer);           \
    } while (0)

kgen_status kgen_require_device(void);

/* For a call that has nothing to do: refuses a stream that the backend knows to be invalid. */
kgen_status kgen_check_stream(kgen_stream stream);

/* Refuses `action` if the stream is capturing, which a vendor would answer by invalidating the
 * graph.
 */
kgen_status kgen_refuse_capture(kgen_stream stream, const char *action, const char *fix);
/* The same for a copy of ordinary host memory, which has to wait for the stream. */
kgen_status kgen_refuse_capturing_host_copy(kgen_stream stream);

/* Whether this runtime can serve a generated descriptor. Only the first field of one from another
 * version has a known place, so these take the descriptor and read the rest after it. */
kgen_status kgen_check_symbol(const kgen_symbol *symbol);
kgen_status kgen_refuse_kernel(const kgen_kernel *kernel) __attribute__((cold));

static inline kgen_status kgen_check_kernel(const kgen_kernel *kernel)
{
    return kernel->abi_version == KGEN_ABI_VERSION && kernel->target == kgen_backend_target
               ? KGEN_OK
               : kgen_refuse_kernel(kernel);
}

/* Fills a caller's struct, which may be from an older or newer header than ours. */
void kgen_fill_sized(void *theirs, size_t their_size, const void *ours, size_t our_size);

#pragma GCC visibility pop

#endif
