/* Memory of the cpu backend. It is all the host's, but a GPU treats its own memory differently
 * from ordinary memory, so a tree of allocations lets this backend refuse what a GPU would. */
#include "../core/backend.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

enum { ALIGNMENT = 256 }; /* as on a GPU */

typedef struct allocation {
    uintptr_t begin, end;
    kgen_memory kind;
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

static allocation *find(const void *pointer)
{
    const allocation byte = {.begin = (uintptr_t)pointer, .end = (uintptr_t)pointer + 1};
    allocation **found = tfind(&byte, &allocations, compare);
    return found ? *found : NULL;
}

static bool remember(kgen_memory kind, const void *memory, size_t bytes)
{
    allocation *entry = malloc(sizeof *entry);
    if (!entry)
        return false;
    *entry = (allocation){(uintptr_t)memory, (uintptr_t)memory + bytes, kind};
    pthread_mutex_lock(&lock);
    const bool added = tsearch(entry, &allocations, compare) != NULL;
    pthread_mutex_unlock(&lock);
    if (!added)
        free(entry);
    return added;
}

kgen_status kgen_backend_allocate(kgen_memory kind, void **pointer, size_t bytes)
{
    void *memory = NULL;
    if (posix_memalign(&memory, ALIGNMENT, bytes) != 0)
        return kgen_out_of_host_memory(bytes);
    if (!remember(kind, memory, bytes)) {
        free(memory);
        return kgen_out_of_host_memory(bytes);
    }
    *pointer = memory;
    return KGEN_OK;
}

kgen_status kgen_backend_free(kgen_memory kind, void *pointer)
{
    pthread_mutex_lock(&lock);
    allocation *entry = find(pointer);
    const bool is_ours = entry && entry->begin == (uintptr_t)pointer && entry->kind == kind;
    if (is_ours)
        tdelete(entry, &allocations, compare);
    pthread_mutex_unlock(&lock);
    if (!is_ours)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "%p is not a live allocation from %s", pointer,
                         kind == KGEN_MEMORY_PINNED ? "kgen_malloc_host" : "kgen_malloc");
    free(entry);
    free(pointer);
    return KGEN_OK;
}

void *kgen_backend_device_address(const void *pointer)
{
    pthread_mutex_lock(&lock);
    const bool is_ours = find(pointer) != NULL;
    pthread_mutex_unlock(&lock);
    return is_ours ? (void *)pointer : NULL;
}

kgen_status kgen_backend_symbol_address(const kgen_symbol *symbol, void **address)
{
    *address = (void *)symbol->address;
    return KGEN_OK;
}
