/* Strings and string builders. Every result is allocated in the present arena, so nothing is
 * freed. */
#ifndef KGEN_TEXT_H
#define KGEN_TEXT_H

#include "support/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

/* A growing string. A zeroed one is empty. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

/* Makes room for this many bytes in all. */
void text_reserve(Text *text, size_t length);
void text_add(Text *text, const char *bytes, size_t length);
void text_put(Text *text, const char *string);
const char *text_string(const Text *text);

char *format(const char *pattern, ...) PRINTF_LIKE(1);
char *format_list(const char *pattern, va_list values) __attribute__((format(printf, 1, 0)));
char *slice(const char *bytes, size_t length);
const char *join(Strings strings, const char *separator);
/* The string with every occurrence of `part` removed. */
const char *without(const char *string, const char *part);
/* What follows `opening`, up to the next single quote, as in a compiler's message; or "". */
const char *quoted_after(const char *text, const char *opening);
/* The inside of a C string literal that holds `string`. */
const char *c_escaped(const char *string);

bool equal(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* Whether `string` is one of the space-separated `words`. A word may end in the wildcard `*`. */
bool is_one_of(const char *string, const char *words);
bool strings_contain(Strings strings, const char *string);
void strings_add_once(Strings *strings, const char *string);

uint64_t hash_text(const char *string);
/* "; did you mean 'x'?" if `word` looks like a misspelling of a candidate; otherwise "". */
const char *did_you_mean(const char *word, Strings candidates);

#endif
