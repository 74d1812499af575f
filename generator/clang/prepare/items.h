/* Cuts the files of a C input into items: the declarations at file scope, as text that can be
 * removed. Declarations that share text, as in `struct cell { ... } a, b;`, are one item. So is
 * each branch of an #if that the parse skipped, since a compiler may take it. */
#ifndef KGEN_PREPARE_ITEMS_H
#define KGEN_PREPARE_ITEMS_H

#include "support/words.h"
#include "clang/prepare/files.h"

typedef struct {
    UserFile *file;
    Span span;
    Cursors cursors; /* none if it is skipped */
    Strings names;   /* those that it declares */
    bool is_on_device, is_on_host;
} Item;

typedef struct {
    UserFiles *files;
    LIST(Item) all;  /* by file, in order */
    Map by_name;     /* to lists of items */
    Map macro_words; /* what the definitions of each macro hold, in any branch: Strings */
} Items;

typedef LIST(Item *) ItemList;
typedef LIST(Span) Spans;

Items find_items(UserFiles *files);
/* NULL if no item holds that offset. */
Item *item_at(const Items *items, const UserFile *file, size_t offset);
/* The names of file scope that the text may refer to, also by way of macros. It leaves out the
 * `holes`, and the local variables of the `cursors`, which the text belongs to. */
Strings names_used(const Items *items, const UserFile *file, Span span, Spans holes,
                   Cursors cursors);
/* Each of the words once, with those of the macros that they name. */
Strings with_macro_words(const Items *items, Strings words);
bool is_in_spans(Spans spans, size_t offset);
/* Of a variable, also a tentative one; or of a function. */
bool is_definition(CXCursor cursor);

#endif
