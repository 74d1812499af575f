/* An arena is a linked list of chunks, newest first. Blocks are cut from the newest chunk. */
#include "support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

/* AddressSanitizer sees an overrun only of a block that has a chunk to itself. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { CHUNK_BYTES = 0 };
#else
enum { CHUNK_BYTES = 1 << 18 };
#endif

enum { FIRST_CAPACITY = 2, FIRST_CHUNK_BYTES = 1 << 12 };

typedef struct Chunk {
    struct Chunk *previous;
    size_t used, size;
    _Alignas(max_align_t) char bytes[];
} Chunk;

static Chunk *current;

void *arena_alloc(size_t bytes)
{
    if (!current || current->used + bytes > current->size) {
        /* Chunks grow, so that a small arena costs little. */
        const size_t doubled = current ? 2 * current->size : FIRST_CHUNK_BYTES;
        const size_t usual = doubled > CHUNK_BYTES ? CHUNK_BYTES : doubled;
        const size_t size = bytes > usual ? bytes : usual;
        Chunk *chunk = calloc(1, sizeof(Chunk) + size);
        if (!chunk) {
            fputs("kgen: error: out of memory\n", stderr);
            _exit(1);
        }
        chunk->previous = current;
        chunk->size = size;
        current = chunk;
    }
    void *block = current->bytes + current->used;
    current->used += bytes + -bytes % _Alignof(max_align_t);
    return block;
}

void arena_free(Arena *arena)
{
    while (arena) {
        Chunk *previous = arena->previous;
        free(arena);
        arena = previous;
    }
}

void arena_release(const void *block, size_t bytes)
{
    if (bytes <= CHUNK_BYTES)
        return;
    for (Chunk **link = &current; *link; link = &(*link)->previous) {
        Chunk *chunk = *link;
        if (chunk->bytes == block) {
            *link = chunk->previous;
            free(chunk);
            return;
        }
    }
}

void arena_keep(Arena *arena)
{
    Chunk **oldest = &current;
    while (*oldest)
        oldest = &(*oldest)->previous;
    *oldest = arena;
}

void arena_reset(void)
{
    arena_free(arena_switch(NULL));
}

Arena *arena_switch(Arena *arena)
{
    Arena *before = current;
    current = arena;
    return before;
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
