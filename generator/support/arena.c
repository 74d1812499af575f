#include "support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 18, FIRST_CAPACITY = 2 };

typedef struct Chunk {
    struct Chunk *previous;
    size_t used, size;
    _Alignas(max_align_t) char bytes[];
} Chunk;

static Chunk *current;

void *arena_alloc(size_t bytes)
{
    bytes += -bytes % _Alignof(max_align_t);
    if (!current || current->size - current->used < bytes) {
        const size_t size = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        Chunk *chunk = calloc(1, sizeof(Chunk) + size);
        if (!chunk) {
            fputs("kgen: error: out of memory\n", stderr);
            _exit(1);
        }
        chunk->previous = current;
        chunk->size = size;
        current = chunk;
    }
    current->used += bytes;
    return current->bytes + current->used - bytes;
}

void arena_reset(void)
{
    while (current) {
        Chunk *previous = current->previous;
        free(current);
        current = previous;
    }
}

/* A list's capacity is its count rounded up to a power of two, so it needs no field. */
void *arena_grow(void *items, size_t count, size_t item_size)
{
    if (count == 0)
        return arena_alloc(FIRST_CAPACITY * item_size);
    if (count < FIRST_CAPACITY || (count & (count - 1)))
        return items;
    return memcpy(arena_alloc(2 * count * item_size), items, count * item_size);
}
