/* Memory of the cpu backend. It is all the host's, but a GPU treats its own memory differently
 * from ordinary memory, so a tree of allocations lets this backend refuse what a GPU would.
 *
 * Under KGEN_DEBUG each allocation has a margin on both sides. The bounds check then knows that an
 * access just outside it is not a valid one to some other object of the program. */
#include "../core/backend.h"
#include "emulator/sanitizers.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

enum { ALIGNMENT = 256 }; /* as on a GPU */

typedef struct allocation {
    uintptr_t begin, end;
    kgen_memory kind;
    void *block; /* with the margins */
} allocation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations;

/* Overlap counts as equal, so a single byte finds the allocation around it. */
static int compare(const void *left, const void *right)
{
    const allocation *a = left;
    const allocation *b = right;
    return a->end <= b->begin ? -1 : b->end <= a->begin;
}

/* The caller holds the lock. */
static allocation *find_near(uintptr_t address, size_t distance)
{
    const allocation around = {.begin = address - distance, .end = address + distance + 1};
    allocation **found = around.begin < around.end ? tfind(&around, &allocations, compare) : NULL;
    return found ? *found : NULL;
}

static size_t margin_on(const kgen_device *device)
{
    return device->watch & KGEN_WATCH_DEBUG ? ALIGNMENT : 0;
}

static bool remember(allocation made)
{
    allocation *entry = malloc(sizeof *entry);
    if (!entry)
        return false;
    *entry = made;
    pthread_mutex_lock(&lock);
    const bool added = tsearch(entry, &allocations, compare) != NULL;
    pthread_mutex_unlock(&lock);
    if (!added)
        free(entry);
    return added;
}

kgen_status kgen_backend_allocate(kgen_memory kind, void **pointer, size_t bytes)
{
    const kgen_device *device = NULL;
    KGEN_TRY(kgen_current_device(&device));
    const size_t margin = margin_on(device);
    void *block = NULL;
    if (bytes > SIZE_MAX - 2 * margin || posix_memalign(&block, ALIGNMENT, bytes + 2 * margin) != 0)
        return kgen_out_of_host_memory(bytes);
    char *memory = (char *)block + margin;
    if (!remember((allocation){(uintptr_t)memory, (uintptr_t)memory + bytes, kind, block})) {
        free(block);
        return kgen_out_of_host_memory(bytes);
    }
    if (__asan_poison_memory_region) {
        __asan_poison_memory_region(block, margin);
        __asan_poison_memory_region(memory + bytes, margin);
    }
    *pointer = memory;
    return KGEN_OK;
}

kgen_status kgen_backend_free(kgen_memory kind, void *pointer)
{
    pthread_mutex_lock(&lock);
    allocation *entry = find_near((uintptr_t)pointer, 0);
    const bool is_ours = entry && entry->begin == (uintptr_t)pointer && entry->kind == kind;
    if (is_ours)
        tdelete(entry, &allocations, compare);
    pthread_mutex_unlock(&lock);
    if (!is_ours)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "%p is not a live allocation from %s", pointer,
                         kind == KGEN_MEMORY_PINNED ? "kgen_malloc_host" : "kgen_malloc");
    free(entry->block);
    free(entry);
    return KGEN_OK;
}

bool kgen_backend_find_allocation(uintptr_t address, kgen_allocation *found)
{
    pthread_mutex_lock(&lock);
    const allocation *entry = find_near(address, 0);
    if (entry)
        *found = (kgen_allocation){.begin = entry->begin, .bytes = entry->end - entry->begin};
    pthread_mutex_unlock(&lock);
    return entry != NULL;
}

bool kgen_backend_is_host_memory(const kgen_device *device, uintptr_t address)
{
    pthread_mutex_lock(&lock);
    const bool is_margin = find_near(address, margin_on(device)) != NULL;
    pthread_mutex_unlock(&lock);
    return !is_margin;
}

void *kgen_backend_device_address(const void *pointer)
{
    kgen_allocation found;
    return kgen_backend_find_allocation((uintptr_t)pointer, &found) ? (void *)pointer : NULL;
}

kgen_status kgen_backend_symbol_address(const kgen_symbol *symbol, void **address)
{
    *address = (void *)symbol->address;
    return KGEN_OK;
}
