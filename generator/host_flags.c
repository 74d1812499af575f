/* A build system hands kgen and kgen-compile the flags of its C or C++ compiler, as they stand:
 *
 *     --host-flags -O2 -std=c11 -Wall -DNDEBUG -funsigned-char --end-host-flags
 *
 * Both programs keep the same ones, here -DNDEBUG -funsigned-char: those that give the source its
 * meaning, and the ways of building that the backend's compiler is known to take. Inside the run,
 * --flag-lines=FILE stands for a file with one flag on each line, which is all that CMake can
 * write without losing quotes. There a line that starts with SHELL: holds several.
 *
 * nvcc takes -DA,B for two macros, and gcc takes -DTAPS=1,2,1 for one. The host's flags, and all
 * before --device-flags, are read as gcc reads them; so is a -D that nvcc would reject. Such a flag
 * is handed on after -Xpreprocessor, which says that it is whole. */
#include "host_flags.h"

#include "support/diagnostics.h"
#include "support/macro_flags.h"
#include "support/map.h"
#include "support/response_file.h"

#include <ctype.h>
#include <string.h>

static const char for_every_compiler[] =
    "-funsigned-char -fsigned-char -fno-unsigned-char -fno-signed-char -fshort-enums "
    "-fno-short-enums -fshort-wchar -fno-short-wchar -fpack-struct* -fwrapv -fno-wrapv "
    "-fno-strict-overflow -fstrict-aliasing -fno-strict-aliasing -fno-delete-null-pointer-checks "
    "-fms-extensions -fchar8_t -fno-char8_t -fexceptions -fno-exceptions -frtti -fno-rtti "
    "-fno-operator-names -fpermissive -ftemplate-depth=* -fconstexpr-depth=* -fno-fast-math "
    "-fmath-errno -fno-math-errno -ffp-contract=off -ffp-contract=fast -pthread -fvisibility=* "
    "-fvisibility-inlines-hidden -ffile-prefix-map=* -fmacro-prefix-map=* -fdebug-prefix-map=* "
    "-fno-omit-frame-pointer -g -g0 -g1 -g2 -g3 -ggdb* -gdwarf* -march=native -march=x86-64* "
    "-msse* -mssse3 -mavx* -mfma -mf16c -mbmi* -mpopcnt";

typedef struct {
    const char *name, *value;
} Pair;

typedef struct {
    const Backend *backend;
    CommandLine *line;
    LIST(Pair) macros; /* -D and -U */
    Map seen;
} Sharing;

static bool read_lines(const char *path, Strings *flags, Strings *files)
{
    static const char several[] = "SHELL:";
    Text text = {0};
    Strings words = {0};
    if (!read_flag_file(path, &text, files))
        return false;
    char *rest = format("%s", text_string(&text));
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (!starts_with(line, several)) {
            PUSH(words, line);
        } else if (!split_arguments(line + strlen(several), &words)) {
            error_at((Location){.file = path}, "a quote is never closed in '%s'", line);
            return false;
        }
    }
    return expand_response_files(words, flags, files);
}

/* Takes the flags out of -Wp,A,B. A compiler applies them after the others. */
static Strings without_wrappers(Strings flags)
{
    Strings plain = {0};
    EACH(flag, flags)
        if (**flag && !is_one_of(*flag, "-Wp,* -Xpreprocessor"))
            PUSH(plain, *flag);
    EACH(flag, flags) {
        char *list = starts_with(*flag, "-Wp,") ? format("%s", *flag + strlen("-Wp,")) : NULL;
        for (const char *word; (word = strsep(&list, ","));)
            PUSH(plain, word);
    }
    return plain;
}

/* Reads `-DX`, `-D X` or `--define-macro=X` at `*at`. The name is NULL for any other flag. */
static Pair read_pair(Strings flags, size_t *at)
{
    static const char *const spellings[][2] = {{"-D", "-D"},
                                               {"-U", "-U"},
                                               {"-I", "-I"},
                                               {"-include", "-include"},
                                               {"-imacros", "-include"},
                                               {"-isystem", "-isystem"},
                                               {"-iquote", "-iquote"},
                                               {"-idirafter", "-idirafter"},
                                               {"--define-macro", "-D"},
                                               {"--undefine-macro", "-U"},
                                               {"--include-directory", "-I"},
                                               {"--include", "-include"}};
    const char *flag = flags.items[*at];
    for (size_t n = 0; n < COUNT_OF(spellings); n++) {
        if (!starts_with(flag, spellings[n][0]))
            continue;
        const char *value = flag + strlen(spellings[n][0]);
        if (!*value && *at + 1 < flags.count)
            return (Pair){spellings[n][1], flags.items[++*at]};
        if (*value && *value != '-')
            return (Pair){spellings[n][1], value + (flag[1] == '-')};
    }
    return (Pair){0};
}

static void share_pair(Sharing *sharing, Pair pair)
{
    const char *key = format("%s %s", pair.name, pair.value);
    if (is_one_of(pair.name, "-D -U")) {
        /* These make the library's functions call checks that exist only on the host. */
        if (!sharing->backend->is_gpu ||
            !is_one_of(macro_name_of(pair.value), "_FORTIFY_SOURCE _GLIBCXX_ASSERTIONS"))
            PUSH(sharing->macros, pair);
    } else if (map_get(&sharing->seen, key) || equal(key, "-isystem /usr/include")) {
        /* Naming /usr/include again would break the C++ library's #include_next. */
        return;
    } else if (equal(pair.name, "-include")) {
        /* CMake names a precompiled header as <name> or "name". */
        const bool is_enclosed = strlen(pair.value) > 2 && strchr("<\"", *pair.value);
        PUSH(sharing->line->forced_includes,
             is_enclosed ? slice(pair.value + 1, strlen(pair.value) - 2) : pair.value);
    } else {
        PUSH(sharing->line->words, pair.name);
        PUSH(sharing->line->words, pair.value);
    }
    map_put(&sharing->seen, key, sharing);
}

/* The last word on each, since a .cu file gets the flags of both C and C++. */
static void share_macros(Sharing *sharing)
{
    Map last = {0};
    EACH(macro, sharing->macros)
        map_put(&last, macro_name_of(macro->value), macro);
    EACH(macro, sharing->macros)
        if (map_get(&last, macro_name_of(macro->value)) == macro)
            PUSH(sharing->line->words, format("%s%s", macro->name, macro->value));
}

static void share_flag(const Backend *backend, const char *flag, Strings *words)
{
    if (is_one_of(flag, "-ffast-math -Ofast")) {
        /* The reductions min and max start from an infinity. */
        PUSH(*words, "-ffast-math");
        PUSH(*words, "-fno-finite-math-only");
        PUSH(*words, "-D__FAST_MATH__");
    } else if (is_one_of(flag, "-std=c++2* -std=gnu++2*")) {
        PUSH(*words, backend->is_gpu ? "-std=c++20" : flag);
    } else if (is_one_of(flag, for_every_compiler) || is_one_of(flag, backend->host_flags)) {
        PUSH(*words, flag);
    }
}

static void share_run(const Backend *backend, Strings flags, CommandLine *line)
{
    Sharing sharing = {.backend = backend, .line = line};
    for (size_t n = 0; n < flags.count; n++) {
        const Pair pair = read_pair(flags, &n);
        if (pair.name)
            share_pair(&sharing, pair);
        else if (is_one_of(flags.items[n], "-Xclang -Xlinker -Xassembler -mllvm"))
            n++;
        else
            share_flag(backend, flags.items[n], &line->words);
    }
    share_macros(&sharing);
}

static bool is_list_of_macros(const char *value)
{
    char *rest = format("%s", value);
    for (const char *item; (item = strsep(&rest, ","));) {
        const char *name = macro_name_of(item);
        if ((!isalpha((unsigned char)*name) && *name != '_') || strpbrk(item, "(){}<>\"'"))
            return false;
    }
    return true;
}

/* Marks the flags from `first` on whose commas are part of their value. */
static void protect_commas(const Backend *backend, Strings *words, size_t first, bool is_for_gcc)
{
    if (!backend->splits_flags_at_commas)
        return;
    Strings marked = {0};
    for (size_t n = 0; n < words->count; n++) {
        const char *word = words->items[n];
        if (is_one_of(word, "-X* --compiler-options") && !strchr(word, '=') &&
            n + 1 < words->count) {
            PUSH(marked, word);
            PUSH(marked, words->items[++n]);
            continue;
        }
        if (n >= first && is_one_of(word, "-D -I") && n + 1 < words->count &&
            strchr(words->items[n + 1], ','))
            word = format("%s%s", word, words->items[++n]);
        if (n >= first && is_one_of(word, "-D* -I*") && strchr(word, ',') && !strstr(word, "\\,") &&
            (is_for_gcc || (word[1] == 'D' && !is_list_of_macros(word + 2))))
            PUSH(marked, "-Xpreprocessor");
        PUSH(marked, word);
    }
    *words = marked;
}

bool share_host_flags(const Backend *backend, CommandLine *line)
{
    const Strings given = line->words;
    line->words = (Strings){0};
    for (size_t n = 0; n < given.count; n++) {
        if (equal(given.items[n], "--device-flags")) {
            protect_commas(backend, &line->words, 0, true);
            continue;
        }
        if (!equal(given.items[n], "--host-flags")) {
            PUSH(line->words, given.items[n]);
            continue;
        }
        Strings flags = {0};
        while (++n < given.count && !equal(given.items[n], "--end-host-flags")) {
            if (!starts_with(given.items[n], "--flag-lines="))
                PUSH(flags, given.items[n]);
            else if (!read_lines(strchr(given.items[n], '=') + 1, &flags, &line->files))
                return false;
        }
        const size_t first = line->words.count;
        share_run(backend, without_wrappers(flags), line);
        protect_commas(backend, &line->words, first, true);
    }
    protect_commas(backend, &line->words, 0, false);
    return true;
}
