/* The checks that public functions start with: that a device exists, that the stream is not
 * capturing, and that a generated file matches this runtime's ABI version and backend. */
#include "preconditions.h"

#include <string.h>

kgen_status kgen_require_device(void)
{
    const kgen_device *device = NULL;
    return kgen_current_device(&device);
}

kgen_status kgen_check_stream(kgen_stream stream)
{
    bool capturing = false;
    return stream ? kgen_backend_capturing(stream, &capturing) : KGEN_OK;
}

kgen_status kgen_refuse_capture(kgen_stream stream, const char *action, const char *fix)
{
    bool capturing = false;
    KGEN_TRY(kgen_backend_capturing(stream, &capturing));
    if (capturing)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "cannot %s while the stream is capturing a graph; %s",
                         action, fix);
    return KGEN_OK;
}

kgen_status kgen_refuse_capturing_host_copy(kgen_stream stream)
{
    return kgen_refuse_capture(stream, "copy ordinary host memory",
                               "allocate the host's side with kgen_malloc_host");
}

static kgen_status check_version(uint32_t version)
{
    if (version == KGEN_ABI_VERSION)
        return KGEN_OK;
    return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                     "a generated file uses version %u of kgen's ABI, but this runtime uses "
                     "version %d; regenerate it with the kgen that came with the runtime",
                     version, KGEN_ABI_VERSION);
}

static const char *target_name(kgen_target target)
{
    return target == KGEN_TARGET_CUDA ? "cuda" : target == KGEN_TARGET_HIP ? "hip" : "cpu";
}

static kgen_status check_target(const char *name, kgen_target target)
{
    if (target == kgen_backend_target)
        return KGEN_OK;
    return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                     "%s: compiled for the %s backend but linked against the %s runtime; "
                     "link with kgen-%s",
                     name, target_name(target), target_name(kgen_backend_target),
                     target_name(target));
}

kgen_status kgen_refuse_kernel(const kgen_kernel *kernel)
{
    KGEN_TRY(check_version(kernel->abi_version));
    return check_target(kernel->name, kernel->target);
}

kgen_status kgen_check_symbol(const kgen_symbol *symbol)
{
    KGEN_TRY(check_version(symbol->abi_version));
    return check_target(symbol->name, symbol->target);
}

void kgen_fill_sized(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
}
