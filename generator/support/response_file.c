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

static bool expand(Strings given, Strings *expanded, int *files_read)
{
    EACH(argument, given) {
        if (**argument != '@') {
            PUSH(*expanded, *argument);
            continue;
        }
        const Location file = {.file = *argument + 1};
        Text text = {0};
        Strings words = {0};
        if (++*files_read > MOST_RESPONSE_FILES)
            error_at(file, "more than %d response files; does one name itself?",
                     MOST_RESPONSE_FILES);
        else if (!read_file(file.file, &text))
            error_at(file, "cannot read this response file: %s", read_failure());
        else if (strlen(text_string(&text)) != text.length)
            error_at(file,
                     "this response file holds a NUL byte; if it is UTF-16, save it as UTF-8");
        else if (!split_arguments(text_string(&text), &words))
            error_at(file, "a quote in this response file is never closed");
        else if (expand(words, expanded, files_read))
            continue;
        return false;
    }
    return true;
}

bool expand_response_files(Strings given, Strings *expanded)
{
    int files_read = 0;
    return expand(given, expanded, &files_read);
}
