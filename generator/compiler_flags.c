#include "compiler_flags.h"

#include "support/diagnostics.h"
#include "support/response_file.h"

#include <string.h>

typedef enum {
    VALUE_OF_FLAG,  /* goes with the flag's plain spelling */
    VALUE_JOINED,   /* the same, with nothing between */
    VALUE_IS_FLAGS, /* for the preprocessor or the host's compiler */
    VALUE_IS_FILE,  /* of more flags */
    VALUE_IGNORED
} ValueKind;

static const struct {
    const char *spellings, *plain;
    ValueKind kind;
} options[] = {
    {"-D --define-macro", "-D", VALUE_OF_FLAG},
    {"-U --undefine-macro", "-U", VALUE_OF_FLAG},
    {"-I --include-path --include-directory", "-I", VALUE_OF_FLAG},
    {"-isystem --system-include", "-isystem", VALUE_OF_FLAG},
    {"-include --include --pre-include", "-include", VALUE_OF_FLAG},
    {"-imacros --imacros", "-imacros", VALUE_OF_FLAG},
    {"-std --std", "-std=", VALUE_JOINED},
    {"--optimize", "-O", VALUE_JOINED},
    {"--sysroot", "--sysroot=", VALUE_JOINED},
    {"-Xcompiler --compiler-options -Xpreprocessor -Xarch_device", NULL, VALUE_IS_FLAGS},
    {"-optf --options-file", NULL, VALUE_IS_FILE},
    {"-Xptxas --ptxas-options -Xlinker --linker-options -Xnvlink --nvlink-options -Xcudafe "
     "-Xassembler -Xarch_host -mllvm",
     NULL, VALUE_IGNORED},
};

/* As nvcc does it: a backslash or double quotes keep a separator. */
static Strings split(const char *list, const char *separators)
{
    Strings parts = {0};
    Text part = {0};
    bool is_quoted = false;
    for (const char *at = list;; at++) {
        if (*at && (is_quoted || !strchr(separators, *at))) {
            at += *at == '\\' && at[1] == ',';
            is_quoted ^= *at == '"';
            text_add(&part, at, 1);
            continue;
        }
        if (part.length)
            PUSH(parts, text_string(&part));
        part = (Text){0};
        if (!*at)
            return parts;
    }
}

static void add_flags(Strings *plain, Strings flags, bool splits, int depth);

static void add_file(Strings *plain, const char *path, int depth)
{
    enum { DEEPEST = 16 };
    const char *reference = format("@%s", path);
    Strings words = {0}, files = {0};
    if (depth > DEEPEST)
        error_at(NOWHERE, "the options file '%s' includes itself", path);
    else if (expand_response_files((Strings){&reference, 1}, &words, &files))
        add_flags(plain, words, true, depth + 1);
}

static void add_option(Strings *plain, size_t row, const char *value, bool splits, int depth)
{
    const ValueKind kind = options[row].kind;
    const Strings values =
        splits ? split(value, kind == VALUE_IS_FLAGS ? ", " : ",") : (Strings){&value, 1};
    if (kind == VALUE_IS_FLAGS)
        add_flags(plain, values, false, depth);
    EACH(one, values) {
        if (kind == VALUE_OF_FLAG) {
            PUSH(*plain, options[row].plain);
            PUSH(*plain, *one);
        } else if (kind == VALUE_JOINED) {
            PUSH(*plain, format("%s%s", options[row].plain, *one));
        } else if (kind == VALUE_IS_FILE && !has_errors_since(0)) {
            add_file(plain, *one, depth);
        }
    }
}

static void add_other(Strings *plain, const char *word, int depth)
{
    if (starts_with(word, "-Wp,")) {
        add_flags(plain, split(word + strlen("-Wp,"), ","), false, depth);
    } else if (equal(word, "-Ofast")) {
        PUSH(*plain, "-O3");
        PUSH(*plain, "-ffast-math");
    } else {
        PUSH(*plain, word);
    }
}

static void add_flags(Strings *plain, Strings flags, bool splits, int depth)
{
    for (size_t n = 0; n < flags.count; n++) {
        const char *word = flags.items[n];
        const bool is_short = is_one_of(word, "-D* -U* -I*");
        const size_t length = is_short ? 2 : strcspn(word, "=");
        const char *name = slice(word, length);
        size_t row = 0;
        while (row < COUNT_OF(options) && !is_one_of(name, options[row].spellings))
            row++;
        if (row == COUNT_OF(options) || (!word[length] && n + 1 == flags.count)) {
            add_other(plain, word, depth);
            continue;
        }
        const char *value = word[length] ? word + length + (word[length] == '=') : flags.items[++n];
        /* Only nvcc has -Xcompiler, whichever backend it compiles. */
        const bool is_list =
            options[row].kind == VALUE_IS_FLAGS ? is_one_of(name, "-Xcompiler --*") : splits;
        add_option(plain, row, value, is_list, depth);
    }
}

Strings plain_compiler_flags(Strings flags, const Backend *backend)
{
    Strings plain = {0};
    add_flags(&plain, flags, backend->splits_flags_at_commas, 0);
    return plain;
}
