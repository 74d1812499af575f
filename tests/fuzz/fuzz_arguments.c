/* Response files, on any text: words survive quoting, and the options take or refuse them. */
#include "options.h"
#include "support/diagnostics.h"
#include "support/response_file.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_round_trip(Strings words)
{
    Text quoted = {0};
    EACH(word, words) {
        text_put(&quoted, " '");
        for (const char *at = *word; *at; at++) {
            text_put(&quoted, *at == '\'' || *at == '\\' ? "\\" : "");
            text_add(&quoted, at, 1);
        }
        text_put(&quoted, "'");
    }
    Strings again = {0};
    assert(split_arguments(text_string(&quoted), &again) && again.count == words.count);
    for (size_t n = 0; n < words.count; n++)
        assert(equal(again.items[n], words.items[n]));
}

/* Without the words that would open a file. */
static void check_options(Strings words)
{
    Strings command = {0};
    PUSH(command, "kgen");
    EACH(word, words)
        if (**word != '@')
            PUSH(command, *word);
    Options options;
    const OptionsOutcome outcome =
        read_options((int)command.count, (char **)command.items, &options);
    assert(outcome == OPTIONS_ANSWERED || (outcome == OPTIONS_BAD) == has_errors_since(0));
    assert(outcome != OPTIONS_RUN || (*options.input && *options.source && *options.header));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Strings words = {0};
    if (split_arguments(slice((const char *)data, size), &words)) {
        check_round_trip(words);
        check_options(words);
    }
    diagnostics_discard_since(0);
    arena_reset();
    return 0;
}
