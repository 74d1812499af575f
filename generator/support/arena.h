/* Memory that is freed all at once, and growing lists in it.
 *
 * All allocation goes to the present arena, and most of it is never freed. Work that makes much
 * garbage switches to a new arena, copies its result back, and frees that arena.
 *
 * A zeroed list is empty:
 *
 *     LIST(int) sizes = {0};
 *     PUSH(sizes, 4);
 *     EACH(size, sizes)
 *         sum += *size;
 *
 * A copy of a list shares its items, so push to only one of the two. */
#ifndef KGEN_ARENA_H
#define KGEN_ARENA_H

#include <stddef.h>

typedef struct Chunk Arena;

/* Zeroed. Ends the program with a message when memory runs out. */
void *arena_alloc(size_t bytes) __attribute__((returns_nonnull));
/* Frees everything in the present arena. */
void arena_reset(void);
/* Makes `arena` the present one, where NULL is a new one, and returns the one before. */
Arena *arena_switch(Arena *arena);
/* Frees an arena that is not the present one. */
void arena_free(Arena *arena);
/* Frees one block of the present arena early, if it is large enough to have a chunk to itself. */
void arena_release(const void *block, size_t bytes);
/* Makes another arena's memory part of the present one. */
void arena_keep(Arena *arena);
/* `items`, moved if need be so that there is room for one more after `count`. */
void *arena_grow(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

#define NEW(Type) ((Type *)arena_alloc(sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
    }

#define PUSH(list, ...)                                                                            \
    do {                                                                                           \
        __typeof__(*(list).items) pushed = __VA_ARGS__;                                            \
        (list).items = arena_grow((list).items, (list).count, sizeof(__typeof__(pushed)));         \
        (list).items[(list).count++] = pushed;                                                     \
    } while (0)

/* `item` points to each element in turn. The list must not grow meanwhile. */
#define EACH(item, list)                                                                           \
    for (__typeof__(*(list).items) *(item) = (list).items;                                         \
         (item) && (item) < (list).items + (list).count; (item)++)

typedef LIST(const char *) Strings;

#endif
