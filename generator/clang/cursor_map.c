#include "clang/cursor_map.h"

#include <stdio.h>

typedef struct Entry {
    char hash[sizeof "ffffffff"];
    CXCursor key;
    void *value;
    const struct Entry *older;
} Entry;

static Entry entry_for(const CursorMap *map, CXCursor key)
{
    Entry entry = {.key = clang_getCanonicalCursor(key)};
    snprintf(entry.hash, sizeof entry.hash, "%x", clang_hashCursor(entry.key));
    entry.older = map_get(&map->by_hash, entry.hash);
    return entry;
}

void *cursor_map_get(const CursorMap *map, CXCursor key)
{
    const Entry wanted = entry_for(map, key);
    for (const Entry *entry = wanted.older; entry; entry = entry->older)
        if (clang_equalCursors(entry->key, wanted.key))
            return entry->value;
    return NULL;
}

void cursor_map_put(CursorMap *map, CXCursor key, void *value)
{
    Entry *entry = NEW(Entry);
    *entry = entry_for(map, key);
    entry->value = value;
    map_put(&map->by_hash, entry->hash, entry);
}
