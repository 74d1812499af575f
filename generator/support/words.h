/* The identifiers ("words") in a piece of C, found without a parser. Those of `a[n + 1] * 2.0f` are
 * `a` and `n`. Strings and comments are not treated specially. */
#ifndef KGEN_WORDS_H
#define KGEN_WORDS_H

#include "support/map.h"
#include "support/text.h"

Strings words_of(const char *text);
/* Appends those that `seen` lacks, and adds them to it. */
void add_unseen(Strings *all, Map *seen, Strings words);
/* `spellings` maps a word to its new text. */
const char *with_words_replaced(const char *text, const Map *spellings);

#endif
