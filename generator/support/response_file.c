/* Splits a response file into words as gcc does, and expands the response files that it names. */
#include "support/response_file.h"

#include "support/diagnostics.h"
#include "support/files.h"

#include <ctype.h>
#include <string.h>

enum { MOST_RESPONSE_FILES = 64 };

bool split_arguments(const char *text, Strings *arguments)
{
    for (text += byte_order_mark_length(text); *text;) {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        Text word = {0};
        char quote = 0;
        for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
            if (*text == '\\' && text[1])
                text_add(&word, ++text, 1);
            else if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else
                text_add(&word, text, 1);
        }
        if (quote)
            return false;
        PUSH(*arguments, text_string(&word));
    }
    return true;
}

bool read_flag_file(const char *path, Text *text, Strings *files)
{
    const Location file = {.file = path};
    PUSH(*files, path);
    if (files->count > MOST_RESPONSE_FILES)
        error_at(file, "more than %d response files; does one name itself?", MOST_RESPONSE_FILES);
    else if (!read_file(path, text))
        error_at(file, "cannot read this response file: %s", read_failure());
    else if (strlen(text_string(text)) != text->length)
        error_at(file, "this response file holds a NUL byte; if it is UTF-16, save it as UTF-8");
    else
        return true;
    return false;
}

static bool expand_file(const char *path, Strings *expanded, Strings *files)
{
    Text text = {0};
    Strings words = {0};
    if (!read_flag_file(path, &text, files))
        return false;
    if (split_arguments(text_string(&text), &words))
        return expand_response_files(words, expanded, files);
    error_at((Location){.file = path}, "a quote in this response file is never closed");
    return false;
}

bool expand_response_files(Strings given, Strings *expanded, Strings *files)
{
    for (size_t n = 0; n < given.count; n++) {
        const char *word = given.items[n];
        char *paths = NULL;
        if (is_one_of(word, "--options-file=* -optf=*"))
            paths = format("%s", strchr(word, '=') + 1);
        else if (is_one_of(word, "--options-file -optf") && n + 1 < given.count)
            paths = format("%s", given.items[++n]);
        else if (*word != '@')
            PUSH(*expanded, word);
        else if (!expand_file(word + 1, expanded, files))
            return false;
        for (const char *path; (path = strsep(&paths, ","));)
            if (!expand_file(path, expanded, files))
                return false;
    }
    return true;
}
