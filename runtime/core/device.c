/* The table of devices, filled on first use, and the public functions about devices. */
#include "device.h"

#include "backend.h"
#include "fork.h"
#include "preconditions.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 128 };

KGEN_DEFINE_LOCK(lock);
static kgen_device devices[MAX_DEVICES];
static atomic_bool described[MAX_DEVICES];
static atomic_int counted; /* 0 until a device has been found */

const kgen_device *_Atomic kgen_only_device;

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

static kgen_status count_devices(int *count)
{
    *count = atomic_load_explicit(&counted, memory_order_relaxed);
    if (*count)
        return KGEN_OK;
    int found = 0;
    KGEN_TRY(kgen_backend_device_count(&found));
    *count = found < MAX_DEVICES ? found : MAX_DEVICES;
    atomic_store_explicit(&counted, *count, memory_order_relaxed);
    return KGEN_OK;
}

static kgen_status check_ordinal(int ordinal, int count)
{
    if (ordinal < 0 || ordinal >= count)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "there is no device %d; devices are 0 to %d", ordinal,
                         count - 1);
    return KGEN_OK;
}

__attribute__((cold)) static kgen_status describe(int ordinal, int count)
{
    kgen_status status = KGEN_OK;
    pthread_mutex_lock(&lock);
    if (!atomic_load(&described[ordinal])) {
        kgen_device *device = &devices[ordinal];
        device->ordinal = ordinal;
        device->device_count = count;
        device->instrumentation = (is_set("KGEN_DEBUG") ? KGEN_INSTRUMENT_DEBUG : 0U) |
                                  (is_set("KGEN_PROFILE") ? KGEN_INSTRUMENT_PROFILE : 0U) |
                                  (is_set("KGEN_TUNE") ? KGEN_INSTRUMENT_TUNE : 0U);
        status = kgen_backend_device_describe(device);
        atomic_store(&described[ordinal], status == KGEN_OK);
        if (status == KGEN_OK && count == 1)
            atomic_store(&kgen_only_device, device);
    }
    pthread_mutex_unlock(&lock);
    return status;
}

kgen_status kgen_find_current_device(const kgen_device **device)
{
    int count = 0;
    int ordinal = 0;
    KGEN_TRY(count_devices(&count));
    if (count > 1) {
        KGEN_TRY(kgen_backend_device_get(&ordinal));
        KGEN_TRY(check_ordinal(ordinal, count));
    }
    if (!atomic_load_explicit(&described[ordinal], memory_order_acquire))
        KGEN_TRY(describe(ordinal, count));
    *device = &devices[ordinal];
    return KGEN_OK;
}

kgen_status kgen_device_count(int *count)
{
    KGEN_REQUIRE(count);
    return kgen_prefixed(__func__, count_devices(count));
}

kgen_status kgen_device_set(int device)
{
    int count = 0;
    KGEN_API_TRY(count_devices(&count));
    KGEN_API_TRY(check_ordinal(device, count));
    return kgen_prefixed(__func__, kgen_backend_device_set(device));
}

kgen_status kgen_device_get(int *device)
{
    const kgen_device *current = NULL;
    KGEN_API_TRY(kgen_current_device(&current));
    KGEN_REQUIRE(device);
    *device = current->ordinal;
    return KGEN_OK;
}

kgen_status kgen_device_sync(void)
{
    KGEN_API_TRY(kgen_require_device());
    return kgen_prefixed(__func__, kgen_backend_device_sync());
}

kgen_status kgen_device_query_sized(kgen_device_info *info, size_t size)
{
    const kgen_device *device = NULL;
    KGEN_API_TRY(kgen_current_device(&device));
    KGEN_REQUIRE(info);
    kgen_fill_sized(info, size, &device->info, sizeof device->info);
    return KGEN_OK;
}
