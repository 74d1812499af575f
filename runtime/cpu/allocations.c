/* Memory of the cpu backend. It is all host memory, but a GPU treats its own memory differently
 * from ordinary memory. So this file keeps a tree of its allocations, and refuses the copies and
 * memsets that a GPU would refuse.
 *
 * Each allocation has a margin on both sides, so an address just outside it is known to be an
 * overrun, and not some other object. Likewise, the most recently freed allocations stay in a
 * quarantine for a while, so that a use after free is recognised. */
#include "allocations.h"

#include "../core/backend.h"
#include "../core/fork.h"
#include "emulator/sanitizers.h"
#include "registry.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 256, /* as on a GPU */
    MARGIN = ALIGNMENT,
    QUARANTINE_BYTES = 64 << 20 /* of freed memory; a larger allocation keeps only its addresses */
};

typedef struct allocation {
    uintptr_t begin, end; /* with the margins */
    char *memory;
    size_t bytes;
    kgen_memory kind;
    bool is_freed;
} allocation;

/* Overlap counts as equal, so a single byte finds the allocation around it. */
static int compare(const void *left, const void *right)
{
    const allocation *a = left;
    const allocation *b = right;
    return a->end <= b->begin ? -1 : b->end <= a->begin;
}

/* Returns a copy of an allocation that overlaps the bytes, margins included; or all zeros. */
static allocation look_up(uintptr_t address, size_t bytes)
{
    const allocation wanted = {.begin = address, .end = address + bytes};
    kgen_registry *registry = kgen_lock_registry();
    allocation **found =
        wanted.begin < wanted.end ? tfind(&wanted, &registry->allocations, compare) : NULL;
    const allocation copy = found ? **found : (allocation){0};
    kgen_unlock_registry();
    return copy;
}

static void poison(const allocation *entry)
{
    if (!__asan_poison_memory_region)
        return;
    __asan_poison_memory_region(entry->memory - MARGIN, entry->end - entry->begin);
    if (!entry->is_freed)
        __asan_unpoison_memory_region(entry->memory, entry->bytes);
}

static allocation *take_freed(kgen_registry *registry, size_t position)
{
    allocation *entry = registry->freed[position];
    for (registry->freed_count--; position < registry->freed_count; position++)
        registry->freed[position] = registry->freed[position + 1];
    return entry;
}

static void release_oldest(kgen_registry *registry)
{
    allocation *entry = take_freed(registry, 0);
    tdelete(entry, &registry->allocations, compare);
    free(entry->memory - MARGIN);
    free(entry);
}

__attribute__((destructor(KGEN_BACKEND_PRIORITY))) static void release_freed(void)
{
    kgen_registry *registry = kgen_lock_registry();
    while (registry->freed_count)
        release_oldest(registry);
    kgen_unlock_registry();
}

static size_t quarantined_bytes(const kgen_registry *registry)
{
    size_t bytes = 0;
    for (size_t n = 0; n < registry->freed_count; n++)
        bytes += registry->freed[n]->bytes <= QUARANTINE_BYTES ? registry->freed[n]->bytes : 0;
    return bytes;
}

static void quarantine(kgen_registry *registry, allocation *entry)
{
    entry->is_freed = true;
    poison(entry);
    if (entry->bytes > QUARANTINE_BYTES) {
        const size_t page = (size_t)sysconf(_SC_PAGESIZE);
        const size_t skipped = page - (uintptr_t)entry->memory % page;
        madvise(entry->memory + skipped, (entry->bytes - skipped) / page * page, MADV_DONTNEED);
    }
    registry->freed[registry->freed_count++] = entry;
    while (registry->freed_count > KGEN_QUARANTINED_ALLOCATIONS ||
           quarantined_bytes(registry) > QUARANTINE_BYTES)
        release_oldest(registry);
}

/* Takes an allocation of the same size from the quarantine. Otherwise a loop that allocates and
 * frees would cause page faults in every iteration. */
static void *reuse(kgen_memory kind, size_t bytes)
{
    void *memory = NULL;
    kgen_registry *registry = kgen_lock_registry();
    for (size_t n = 0; n < registry->freed_count && !memory && !__asan_poison_memory_region; n++) {
        if (registry->freed[n]->bytes == bytes && registry->freed[n]->kind == kind) {
            allocation *entry = take_freed(registry, n);
            entry->is_freed = false;
            memory = entry->memory;
        }
    }
    kgen_unlock_registry();
    return memory;
}

static void *allocate(kgen_memory kind, size_t bytes)
{
    const size_t whole = MARGIN + bytes + MARGIN;
    void *block = NULL;
    if (whole < bytes || posix_memalign(&block, ALIGNMENT, whole) != 0)
        return NULL;
    allocation *entry = malloc(sizeof *entry);
    if (entry) {
        *entry = (allocation){.begin = (uintptr_t)block,
                              .end = (uintptr_t)block + whole,
                              .memory = (char *)block + MARGIN,
                              .bytes = bytes,
                              .kind = kind};
        poison(entry);
        const bool added = tsearch(entry, &kgen_lock_registry()->allocations, compare) != NULL;
        kgen_unlock_registry();
        if (added)
            return entry->memory;
    }
    free(entry);
    free(block);
    return NULL;
}

kgen_status kgen_backend_allocate(kgen_memory kind, void **pointer, size_t bytes)
{
    /* The host reaches this backend's device memory anyway. */
    if (kind == KGEN_MEMORY_MANAGED)
        kind = KGEN_MEMORY_DEVICE;
    *pointer = reuse(kind, bytes);
    if (!*pointer)
        *pointer = allocate(kind, bytes);
    if (!*pointer) {
        release_freed();
        *pointer = allocate(kind, bytes);
    }
    return *pointer ? KGEN_OK : kgen_out_of_host_memory(bytes);
}

kgen_status kgen_backend_free(kgen_memory kind, void *pointer)
{
    const allocation wanted = {.begin = (uintptr_t)pointer, .end = (uintptr_t)pointer + 1};
    kgen_registry *registry = kgen_lock_registry();
    allocation **found = tfind(&wanted, &registry->allocations, compare);
    const bool is_ours =
        found && (*found)->memory == pointer && (*found)->kind == kind && !(*found)->is_freed;
    if (is_ours)
        quarantine(registry, *found);
    kgen_unlock_registry();
    if (!is_ours)
        return KGEN_FAIL(
            KGEN_ERROR_ARGUMENT,
            "%p is not a live allocation from %s; it was freed already, or came from elsewhere",
            pointer,
            kind == KGEN_MEMORY_PINNED ? "kgen_malloc_host" : "kgen_malloc or kgen_malloc_managed");
    return KGEN_OK;
}

kgen_status kgen_check_bytes(const char *name, const void *pointer, size_t bytes,
                             bool may_be_ordinary)
{
    const uintptr_t address = (uintptr_t)pointer;
    if (bytes > PTRDIFF_MAX || address + bytes < address)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "%s cannot have %zu bytes; is the size negative?",
                         name, bytes);
    allocation entry = look_up(address, 1);
    if (!entry.memory)
        entry = look_up(address, bytes);
    if (!entry.memory && may_be_ordinary)
        return KGEN_OK;
    if (!entry.memory)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "%s is ordinary host memory; allocate it with kgen_malloc, "
                         "kgen_malloc_managed or kgen_malloc_host, or call memset",
                         name);
    const ptrdiff_t first = (ptrdiff_t)(address - (uintptr_t)entry.memory);
    if (address < entry.begin)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "%s starts outside any allocation, and its %zu bytes run into one; "
                         "check the pointer and the size",
                         name, bytes);
    if (entry.is_freed)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "%s is in an allocation that has been freed", name);
    if (first < 0)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "%s is %td bytes before the start of its allocation",
                         name, -first);
    if ((size_t)first + bytes > entry.bytes)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "%s runs past the end of its allocation: the call needs %zu bytes, but "
                         "the allocation has %zu; use fewer bytes, or allocate more",
                         name, (size_t)first + bytes, entry.bytes);
    return KGEN_OK;
}

bool kgen_backend_find_allocation(uintptr_t address, kgen_allocation *found)
{
    const allocation entry = look_up(address, 1);
    if (entry.is_freed || address - (uintptr_t)entry.memory >= entry.bytes)
        return false;
    *found = (kgen_allocation){.begin = (uintptr_t)entry.memory, .bytes = entry.bytes};
    return true;
}

bool kgen_backend_is_host_memory(const kgen_device *device, uintptr_t address)
{
    (void)device;
    return !look_up(address, 1).memory;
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
