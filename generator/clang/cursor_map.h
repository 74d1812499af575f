/* A hash table from libclang's cursors to pointers. All declarations of one function, variable or
 * type count as the same key. */
#ifndef KGEN_CURSOR_MAP_H
#define KGEN_CURSOR_MAP_H

#include "support/map.h"
#include "clang/cursors.h"

/* A zeroed CursorMap is empty. */
typedef struct {
    Map by_hash;
} CursorMap;

void *cursor_map_get(const CursorMap *map, CXCursor key);
void cursor_map_put(CursorMap *map, CXCursor key, void *value);

#endif
