/* Scans a text for runs of letters, digits and underscores. */
#include "support/words.h"

#include <ctype.h>
#include <string.h>

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || (letter & 0x80);
}

/* Skips to the next identifier, and gives its length; 0 at the end of the text. The letters of a
 * number, as in 1.0f or 0xff, are none. */
static size_t find_word(const char **text)
{
    while (**text) {
        size_t length = 0;
        while (is_in_word((*text)[length]))
            length++;
        if (length && !isdigit((unsigned char)**text))
            return length;
        *text += length ? length : 1;
    }
    return 0;
}

Strings words_of(const char *text)
{
    Strings words = {0};
    for (size_t length; (length = find_word(&text)); text += length)
        PUSH(words, slice(text, length));
    return words;
}

void add_unseen(Strings *all, Map *seen, Strings words)
{
    EACH(word, words) {
        if (!map_get(seen, *word))
            PUSH(*all, *word);
        map_put(seen, *word, seen);
    }
}

const char *with_words_replaced(const char *text, const Map *spellings)
{
    Text replaced = {0};
    const char *at = text;
    for (size_t length; spellings->count && (length = find_word(&at)); at += length) {
        const char *spelling = map_get(spellings, slice(at, length));
        if (spelling) {
            text_add(&replaced, text, (size_t)(at - text));
            text_put(&replaced, spelling);
            text = at + length;
        }
    }
    text_put(&replaced, text);
    return text_string(&replaced);
}
