/* String helpers, and the edit distance behind "did you mean". */
#include "support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void text_reserve(Text *text, size_t length)
{
    if (length >= text->capacity) {
        text->capacity = length + 1;
        text->bytes = memcpy(arena_alloc(text->capacity), text_string(text), text->length);
    }
}

void text_add(Text *text, const char *bytes, size_t length)
{
    if (text->length + length >= text->capacity)
        text_reserve(text, 2 * (text->length + length));
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
}

void text_put(Text *text, const char *string)
{
    text_add(text, string, strlen(string));
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

char *format_list(const char *pattern, va_list values)
{
    va_list again;
    va_copy(again, values);
    const size_t size = (size_t)vsnprintf(NULL, 0, pattern, again) + 1;
    va_end(again);
    char *string = arena_alloc(size);
    vsnprintf(string, size, pattern, values);
    return string;
}

char *format(const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    char *string = format_list(pattern, values);
    va_end(values);
    return string;
}

char *slice(const char *bytes, size_t length)
{
    return memcpy(arena_alloc(length + 1), bytes, length);
}

const char *join(Strings strings, const char *separator)
{
    Text text = {0};
    EACH(string, strings) {
        text_put(&text, string == strings.items ? "" : separator);
        text_put(&text, *string);
    }
    return text_string(&text);
}

const char *without(const char *string, const char *part)
{
    Text text = {0};
    for (const char *found; (found = strstr(string, part)); string = found + strlen(part))
        text_add(&text, string, (size_t)(found - string));
    text_put(&text, string);
    return text_string(&text);
}

const char *quoted_after(const char *text, const char *opening)
{
    const char *start = strstr(text, opening);
    return start ? slice(start + strlen(opening), strcspn(start + strlen(opening), "'")) : "";
}

const char *c_escaped(const char *string)
{
    Text text = {0};
    for (const char *at = string; *at; at++) {
        const bool trigraph = *at == '?' && at > string && at[-1] == '?';
        if (*at == '"' || *at == '\\' || trigraph)
            text_put(&text, format("\\%c", *at));
        else if (iscntrl((unsigned char)*at))
            text_put(&text, format("\\%03o", (unsigned)*at));
        else
            text_add(&text, at, 1);
    }
    return text_string(&text);
}

bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    const size_t length = strlen(string);
    return length >= strlen(suffix) && equal(string + length - strlen(suffix), suffix);
}

bool is_one_of(const char *string, const char *words)
{
    while (*words) {
        const size_t length = strcspn(words, " *");
        const bool is_prefix = words[length] == '*';
        if (strncmp(string, words, length) == 0 && (is_prefix || !string[length]))
            return true;
        words += length + strspn(words + length, " *");
    }
    return false;
}

bool strings_contain(Strings strings, const char *string)
{
    EACH(item, strings)
        if (equal(*item, string))
            return true;
    return false;
}

void strings_add_once(Strings *strings, const char *string)
{
    if (!strings_contain(*strings, string))
        PUSH(*strings, string);
}

/* FNV-1a */
uint64_t hash_text(const char *string)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *string; string++)
        hash = (hash ^ (unsigned char)*string) * 0x100000001b3U;
    return hash;
}

enum { LONGEST_WORD = 48 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The Damerau-Levenshtein distance, ignoring case. It counts insertions, deletions, changes, and
 * swaps of adjacent letters. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strlen(a);
    const size_t columns = strlen(b);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            const bool differ =
                tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                least(cost[i - 1][j - 1] + differ, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *did_you_mean(const char *word, Strings candidates)
{
    const char *best = NULL;
    size_t best_distance = (strlen(word) + 2) / 3 + 1;
    EACH(candidate, candidates) {
        const size_t distance = edit_distance(word, *candidate);
        if (distance < best_distance && distance < strlen(*candidate)) {
            best = *candidate;
            best_distance = distance;
        }
    }
    return best ? format("; did you mean '%s'?", best) : "";
}
