/* Sorts the edits, and drops the repeats. */
#include "rewrite/edits.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

/* The instances of a template may ask for different heads for its body. The order of their texts
 * makes the declaration and the definition keep the same one. */
static int in_order(const void *a, const void *b)
{
    const Edit *first = a;
    const Edit *second = b;
    const int order = compare_edits(first, second);
    return order || !first->text || !second->text ? order : strcmp(first->text, second->text);
}

void settle_edits(Module *module)
{
    Edit *edits = module->edits.items;
    const size_t count = module->edits.count;
    if (count)
        qsort(edits, count, sizeof(Edit), in_order);
    module->edits.items = NULL;
    module->edits.count = 0;
    size_t passed = byte_order_mark_length(module->text);
    for (size_t n = 0; n < count; n++) {
        if (edits[n].offset < passed || (n && repeats_edit(&edits[n], &edits[n - 1])))
            continue;
        PUSH(module->edits, edits[n]);
        passed = edits[n].offset + edits[n].length;
    }
}
