/* A hash table with open addressing and linear probing. It is never more than half full. */
#include "support/map.h"

#include "support/text.h"

typedef struct MapEntry {
    const char *key;
    void *value;
} MapEntry;

static MapEntry *entry_for(const Map *map, const char *key)
{
    size_t at = hash_text(key) % map->capacity;
    while (map->entries[at].key && !equal(map->entries[at].key, key))
        at = (at + 1) % map->capacity;
    return &map->entries[at];
}

void *map_get(const Map *map, const char *key)
{
    return map->capacity ? entry_for(map, key)->value : NULL;
}

void map_put(Map *map, const char *key, void *value)
{
    if (2 * map->count >= map->capacity) {
        const Map old = *map;
        map->capacity = 2 * old.capacity + 15;
        map->entries = arena_alloc(map->capacity * sizeof(MapEntry));
        for (size_t at = 0; at < old.capacity; at++)
            if (old.entries[at].key)
                *entry_for(map, old.entries[at].key) = old.entries[at];
    }
    MapEntry *entry = entry_for(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}
