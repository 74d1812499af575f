/* The public functions that allocate, copy and fill memory. They check their arguments and call the
 * backend. A copy of ordinary host memory also waits for the stream, so that the caller can use
 * that memory at once. */
#include "backend.h"
#include "preconditions.h"

static kgen_status allocate(kgen_memory kind, void **pointer, size_t bytes)
{
    *pointer = NULL;
    KGEN_TRY(kgen_require_device());
    return bytes ? kgen_backend_allocate(kind, pointer, bytes) : KGEN_OK;
}

static kgen_status release(kgen_memory kind, void *pointer)
{
    KGEN_TRY(kgen_require_device());
    return pointer ? kgen_backend_free(kind, pointer) : KGEN_OK;
}

kgen_status kgen_malloc(void **pointer, size_t bytes)
{
    KGEN_REQUIRE(pointer);
    return kgen_prefixed(__func__, allocate(KGEN_MEMORY_DEVICE, pointer, bytes));
}

kgen_status kgen_malloc_managed(void **pointer, size_t bytes)
{
    KGEN_REQUIRE(pointer);
    return kgen_prefixed(__func__, allocate(KGEN_MEMORY_MANAGED, pointer, bytes));
}

kgen_status kgen_free(void *pointer)
{
    return kgen_prefixed(__func__, release(KGEN_MEMORY_DEVICE, pointer));
}

kgen_status kgen_malloc_host(void **pointer, size_t bytes)
{
    KGEN_REQUIRE(pointer);
    return kgen_prefixed(__func__, allocate(KGEN_MEMORY_PINNED, pointer, bytes));
}

kgen_status kgen_free_host(void *pointer)
{
    return kgen_prefixed(__func__, release(KGEN_MEMORY_PINNED, pointer));
}

static bool is_ordinary(const void *pointer)
{
    return !kgen_backend_device_address(pointer);
}

static kgen_status copy(kgen_stream stream, void *dst, const void *src, size_t bytes,
                        bool has_ordinary_side)
{
    if (!has_ordinary_side)
        return kgen_backend_copy(stream, dst, src, bytes);
    KGEN_TRY(kgen_refuse_capturing_host_copy(stream));
    KGEN_TRY(kgen_backend_copy(stream, dst, src, bytes));
    return kgen_backend_stream_sync(stream);
}

kgen_status kgen_copy(kgen_stream stream, void *dst, const void *src, size_t bytes)
{
    KGEN_API_TRY(kgen_require_device());
    if (!bytes)
        return kgen_prefixed(__func__, kgen_check_stream(stream));
    KGEN_REQUIRE(dst);
    KGEN_REQUIRE(src);
    return kgen_prefixed(__func__,
                         copy(stream, dst, src, bytes, is_ordinary(dst) || is_ordinary(src)));
}

kgen_status kgen_memset(kgen_stream stream, void *dst, int byte, size_t bytes)
{
    KGEN_API_TRY(kgen_require_device());
    if (!bytes)
        return kgen_prefixed(__func__, kgen_check_stream(stream));
    KGEN_REQUIRE(dst);
    return kgen_prefixed(__func__, kgen_backend_memset(stream, dst, byte, bytes));
}
