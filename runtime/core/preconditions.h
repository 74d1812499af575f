/* The checks that public functions start with. */
#ifndef KGEN_CORE_PRECONDITIONS_H
#define KGEN_CORE_PRECONDITIONS_H

#include "backend.h"

#pragma GCC visibility push(hidden)

/* For use in a public function. On failure they return from it, with its name at the start of the
 * message. */
#define KGEN_API_TRY(call) KGEN_TRY(kgen_prefixed(__func__, (call)))
#define KGEN_REQUIRE(pointer)                                                                      \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer);           \
    } while (0)

kgen_status kgen_require_device(void);

/* For a call that has nothing to do: refuses a stream that the backend knows to be invalid. */
kgen_status kgen_check_stream(kgen_stream stream);

/* Fails if the stream is capturing. Passing such a call on to the vendor would invalidate the
 * capture. `action` and `fix` are for the message. */
kgen_status kgen_refuse_capture(kgen_stream stream, const char *action, const char *fix);
/* The same for a copy of ordinary host memory, which has to wait for the stream. */
kgen_status kgen_refuse_capturing_host_copy(kgen_stream stream);

/* Check that a generated descriptor has this runtime's ABI version and backend. In a descriptor of
 * another version, only the first field may be read. */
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
