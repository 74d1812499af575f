#include "support/words.h"

#include <ctype.h>
#include <string.h>

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || (letter & 0x80);
}

Strings words_of(const char *text)
{
    Strings words = {0};
    for (const char *at = text; *at;) {
        size_t length = 0;
        while (is_in_word(at[length]))
            length++;
        if (length && !isdigit((unsigned char)*at))
            PUSH(words, slice(at, length));
        at += length ? length : 1;
    }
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
    const Strings words = spellings->count ? words_of(text) : (Strings){0};
    Text replaced = {0};
    EACH(word, words) {
        const char *at = strstr(text, *word);
        const char *spelling = map_get(spellings, *word);
        text_add(&replaced, text, (size_t)(at - text));
        text_put(&replaced, spelling ? spelling : *word);
        text = at + strlen(*word);
    }
    text_put(&replaced, text);
    return text_string(&replaced);
}
