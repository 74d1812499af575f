/* The table of the cpu backend's live allocations, streams, events and graphs. */
#ifndef KGEN_CPU_REGISTRY_H
#define KGEN_CPU_REGISTRY_H

#include "../core/error.h"

#include <stdatomic.h>

#pragma GCC visibility push(hidden)

enum { KGEN_QUARANTINED_ALLOCATIONS = 16 };

/* Copies of the runtime share this and all that it leads to. After a change to any of those
 * structs, raise LAYOUT_VERSION in registry.c. */
typedef struct kgen_registry {
    void *allocations;                                          /* a tree */
    struct allocation *freed[KGEN_QUARANTINED_ALLOCATIONS + 1]; /* oldest first */
    size_t freed_count;
    void *handles; /* a tree */
    uintptr_t handles_made;
    struct cpu_stream *capturing_streams;
    atomic_int open_captures; /* may be read without the lock */
    uint64_t captures_begun;
    uint64_t forks; /* between the first process and this one */
} kgen_registry;

/* Its fields, and the functions below, need the lock. */
kgen_registry *kgen_the_registry(void);
kgen_registry *kgen_lock_registry(void);
void kgen_unlock_registry(void);

typedef enum kgen_handle_kind {
    KGEN_HANDLE_STREAM,
    KGEN_HANDLE_EVENT,
    KGEN_HANDLE_GRAPH
} kgen_handle_kind;

/* The first member of a stream, an event or a graph. */
typedef struct kgen_handle {
    void *value; /* what the program holds */
    kgen_handle_kind kind;
} kgen_handle;

/* Returns a zeroed object of `bytes` bytes with a new handle, or NULL with the message set. */
void *kgen_handle_create(kgen_handle_kind kind, size_t bytes);
/* Returns the object, or NULL with the message set. */
void *kgen_handle_find(kgen_handle_kind kind, const void *value);
/* The caller frees the object. */
void kgen_handle_remove(kgen_handle *handle);

#pragma GCC visibility pop

#endif
