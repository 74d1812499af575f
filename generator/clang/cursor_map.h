/* A hash table from declarations to pointers. All declarations of one thing are one key. */
#ifndef KGEN_CURSOR_MAP_H
#define KGEN_CURSOR_MAP_H

#include "support/map.h"
#include "clang/cursors.h"

/* Zeroed, it is empty. */
typedef struct {
    Map by_hash;
} CursorMap;

void *cursor_map_get(const CursorMap *map, CXCursor key);
void cursor_map_put(CursorMap *map, CXCursor key, void *value);

#endif
