/* The registry holds the cpu backend's allocations, streams, events and graphs. A process has one.
 *
 * A handle, such as a kgen_stream, is a serial number and not an address. So the handle of a
 * destroyed object is never reused, and using it is always detected.
 *
 * The runtime is a static library, so a program and each of its shared libraries may have a copy.
 * On a GPU they can pass memory and streams to each other, because they share the driver. To allow
 * that here, each copy has an ELF note that leads to its pointer to the registry, and a new copy
 * takes the pointer from an older one. A note can be found even in a program that exports no
 * symbols. */
#include "registry.h"

#include "../core/fork.h"

#include <link.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#define LAYOUT_VERSION 1
#define NOTE_NAME "kgencpu"
#define TEXT_OF(value) #value
#define TEXT(macro) TEXT_OF(macro)

typedef struct locked_registry {
    kgen_registry registry;
    pthread_mutex_t lock;
    _Atomic(pthread_t) forking; /* the thread that holds the lock for a fork, or 0 */
} locked_registry;

typedef struct note {
    ElfW(Nhdr) header;
    char name[sizeof NOTE_NAME];
    int32_t distance; /* from here to the pointer */
} note;

__attribute__((used, visibility("hidden"))) locked_registry *_Atomic kgen_shared_registry;

/* clang-format off */
__asm__(".pushsection .note.kgen, \"a\", %note\n"
        ".balign 4\n"
        ".long 8, 4, " TEXT(LAYOUT_VERSION) "\n"
        ".asciz \"" NOTE_NAME "\"\n"
        ".long kgen_shared_registry - .\n"
        ".popsection");
/* clang-format on */

static size_t padded(size_t bytes)
{
    return (bytes + 3) / 4 * 4;
}

static locked_registry *find_in_notes(const char *at, const char *end)
{
    while (end - at >= (ptrdiff_t)sizeof(note)) {
        const note *found = (const void *)at;
        if (found->header.n_type == LAYOUT_VERSION && found->header.n_namesz == sizeof NOTE_NAME &&
            memcmp(found->name, NOTE_NAME, sizeof NOTE_NAME) == 0) {
            const void *pointer = (const char *)&found->distance + found->distance;
            return *(locked_registry *const _Atomic *)pointer;
        }
        at +=
            sizeof found->header + padded(found->header.n_namesz) + padded(found->header.n_descsz);
    }
    return NULL;
}

static int find_in_object(struct dl_phdr_info *object, size_t size, void *result)
{
    (void)size;
    locked_registry **found = result;
    for (int n = 0; n < object->dlpi_phnum && !*found; n++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[n];
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const char *begin = (const char *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE && segment->p_align == 4)
            *found = find_in_notes(begin, begin + segment->p_memsz);
    }
    return *found != NULL;
}

/* Every copy of the runtime has these three handlers, which take and release the one lock once. */
static void before_fork(void)
{
    if (kgen_shared_registry->forking == pthread_self())
        return;
    kgen_lock_registry();
    kgen_shared_registry->forking = pthread_self();
}

static void after_fork(void)
{
    if (kgen_shared_registry->forking != pthread_self())
        return;
    kgen_shared_registry->forking = 0;
    kgen_unlock_registry();
}

static void after_fork_in_child(void)
{
    kgen_shared_registry->registry.forks++;
    after_fork();
}

/* The registry is on the heap, since this copy may be unloaded before the others. */
__attribute__((constructor(KGEN_BACKEND_PRIORITY))) static void join_registry(void)
{
    static locked_registry fallback;
    if (kgen_shared_registry)
        return;
    locked_registry *found = NULL;
    dl_iterate_phdr(find_in_object, &found);
    if (!found) {
        found = calloc(1, sizeof *found);
        found = found ? found : &fallback;
        pthread_mutex_init(&found->lock, NULL);
    }
    kgen_shared_registry = found;
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

/* A newer copy may have taken the lock for a fork already. The holders of this copy's other locks
 * may need it, so it is given back until those are taken too. */
__attribute__((constructor(KGEN_CORE_PRIORITY + 1))) static void order_fork_locks(void)
{
    pthread_atfork(after_fork, NULL, NULL);
}

kgen_registry *kgen_the_registry(void)
{
    /* Another constructor may launch before this file's has run. */
    if (!kgen_shared_registry)
        join_registry();
    return &kgen_shared_registry->registry;
}

kgen_registry *kgen_lock_registry(void)
{
    kgen_registry *registry = kgen_the_registry();
    pthread_mutex_lock(&kgen_shared_registry->lock);
    return registry;
}

void kgen_unlock_registry(void)
{
    pthread_mutex_unlock(&kgen_shared_registry->lock);
}

static int compare(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const kgen_handle *)left)->value;
    const uintptr_t b = (uintptr_t)((const kgen_handle *)right)->value;
    return a < b ? -1 : a > b;
}

void *kgen_handle_create(kgen_handle_kind kind, size_t bytes)
{
    /* Far from small integers and from the program's addresses, which a mistake may pass. */
    const uintptr_t first = UINTPTR_MAX / 4 * 3;
    kgen_registry *registry = kgen_the_registry();
    kgen_handle *handle = calloc(1, bytes);
    if (handle) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        *handle = (kgen_handle){(void *)(first + ++registry->handles_made), kind};
        if (tsearch(handle, &registry->handles, compare))
            return handle;
    }
    free(handle);
    (void)kgen_out_of_host_memory(bytes);
    return NULL;
}

void *kgen_handle_find(kgen_handle_kind kind, const void *value)
{
    static const char *const names[] = {"stream", "event", "graph"};
    static const char *const makers[] = {"kgen_stream_create", "kgen_event_create",
                                         "kgen_graph_end"};
    const kgen_handle wanted = {(void *)value, kind};
    kgen_handle **found = tfind(&wanted, &kgen_the_registry()->handles, compare);
    if (found && (*found)->kind == kind)
        return *found;
    kgen_set_message("the %s %p has been destroyed, or did not come from %s", names[kind], value,
                     makers[kind]);
    return NULL;
}

void kgen_handle_remove(kgen_handle *handle)
{
    tdelete(handle, &kgen_the_registry()->handles, compare);
}
