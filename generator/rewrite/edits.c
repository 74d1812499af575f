#include "rewrite/edits.h"

#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static int in_order(const void *a, const void *b)
{
    const Edit *first = a;
    const Edit *second = b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    if (first->encloses != second->encloses) /* 0 wraps around, and so comes first */
        return first->encloses - 1 > second->encloses - 1 ? -1 : 1;
    return first->name && second->name ? strcmp(first->name, second->name) : 0;
}

/* Several kernels, or several parses, may ask for the same edit. */
static bool is_redundant(const Edit *edit, const Edit *previous)
{
    return in_order(edit, previous) == 0 ||
           (edit->offset == previous->offset && previous->kind >= EDIT_MARK_DEVICE &&
            edit->kind <= EDIT_MARK_HOST_DEVICE);
}

/* Gives a device copy the insertions of its original's body, which are the edits just before it. */
static void repeat_insertions(const Module *module, Edit *copy)
{
    const size_t start = copy->offset - copy->original_length;
    const Edit *edit = copy;
    while (edit > module->edits.items && edit[-1].offset > start)
        edit--;
    Text text = {0};
    size_t copied = 0;
    for (; edit < copy; edit++) {
        if (edit->kind != EDIT_INSERT)
            continue;
        text_put(&text, slice(copy->text + copied, edit->offset - start - copied));
        text_put(&text, edit->text);
        copied = edit->offset - start;
    }
    text_put(&text, copy->text + copied);
    copy->text = text_string(&text);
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
        if (edits[n].offset < passed || (n && is_redundant(&edits[n], &edits[n - 1])))
            continue;
        PUSH(module->edits, edits[n]);
        passed = edits[n].offset + edits[n].length;
    }
    EACH(edit, module->edits)
        if (edit->original_length)
            repeat_insertions(module, edit);
}
