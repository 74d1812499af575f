/* Builds the flags for a host source, and reads its path from the second line of the generated
 * source. */
#include "flags/host_command.h"

#include "flags/macros.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

static const char shared_with_host[] =
    "-funsigned-char -fsigned-char -fno-unsigned-char -fno-signed-char -fshort-enums "
    "-fno-short-enums -fshort-wchar -fpack-struct* -fwrapv -fno-strict-aliasing -ffast-math "
    "-fno-fast-math -fno-finite-math-only -fsingle-precision-constant -funsigned-bitfields "
    "-fms-extensions -fopenmp -pthread -fvisibility=* -g -g1 -g2 -g3 -march=* -msse* -mssse3 "
    "-mavx* -mfma -mf16c -mbmi* -mpopcnt -mno-sse* -mno-avx* -mno-fma";

Strings flags_for_host_source(const CompilerArguments *arguments)
{
    Strings words = {0};
    EACH(word, arguments->host_words) {
        const size_t length = strlen(*word);
        /* CMake names a precompiled header as <name> or "name". */
        const bool is_enclosed = words.count && equal(words.items[words.count - 1], "-include") &&
                                 length > 2 && strchr("<\"", **word);
        if (is_enclosed)
            PUSH(words, slice(*word + 1, length - 2));
        else if (!is_one_of(*word, "-Werror -Werror=*"))
            PUSH(words, equal(*word, "-pedantic-errors") ? "-pedantic" : *word);
    }
    EACH(flag, arguments->other_flags) {
        if (is_macro_flag(*flag))
            PUSH(words, format("-U%s", macro_name_of(flag->value)));
        if (!is_macro_flag(*flag) && !is_path_flag(*flag) &&
            !is_one_of(flag->name, shared_with_host))
            continue;
        PUSH(words, flag->name);
        if (flag->value)
            PUSH(words, flag->value);
    }
    /* The object will be joined to one that is position-independent and holds machine code. */
    PUSH(words, "-fPIC");
    PUSH(words, "-fno-lto");
    return words;
}

const char *host_source_of(const char *source)
{
    enum { HEAD_BYTES = 8192 };
    static const char opening[] = "\n#define KGEN_HOST_SOURCE \"";
    char *head = arena_alloc(HEAD_BYTES + 1);
    FILE *file = fopen(source, "r");
    if (!file)
        return NULL;
    const char *second_line = fread(head, 1, HEAD_BYTES, file) ? strchr(head, '\n') : NULL;
    (void)fclose(file);
    if (!second_line || !starts_with(second_line, opening))
        return NULL;
    const char *path = second_line + strlen(opening);
    return format("%s%s", *path == '/' ? "" : path_folder(source),
                  slice(path, strcspn(path, "\"")));
}
