#include "clang/fingerprint.h"

#include <inttypes.h>

const char *fingerprint_of(const Unit *unit, const Definition *root, const char *(*print)(CXCursor))
{
    LIST(const Definition *) queue = {0};
    CursorMap seen[IMPLICIT_COUNT] = {0};
    Text code = {0};
    PUSH(queue, root);
    for (size_t n = 0; n < queue.count; n++) {
        const Definition *definition = queue.items[n];
        if (cursor_map_get(&seen[definition->implicit], definition->cursor))
            continue;
        cursor_map_put(&seen[definition->implicit], definition->cursor, seen);
        if (definition->tree && !definition->function->is_library)
            text_put(&code, print(definition->cursor));
        EACH(mention, definition->mentions)
            PUSH(queue, *mention);
    }
    return format("%016" PRIx64, hash_text(written_text(unit, text_string(&code))));
}
