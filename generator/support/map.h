/* A hash table from strings to pointers, in the arena. A zeroed Map is empty. */
#ifndef KGEN_MAP_H
#define KGEN_MAP_H

#include <stddef.h>

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, const char *key);
/* Keeps `key` itself, not a copy. */
void map_put(Map *map, const char *key, void *value);

#endif
