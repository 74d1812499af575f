/* Picks from the host compiler's flags those that the kernels' compiler needs too: macros, include
 * paths, and flags that change what the source means. Warning and optimisation flags stay
 * behind. */
#include "flags/arguments.h"

#include "flags/macros.h"
#include "support/diagnostics.h"
#include "support/files.h"
#include "support/map.h"
#include "support/response_file.h"

#include <string.h>

/* The host's flags that give a source its meaning, and ways of building that every compiler takes.
 * A backend's row lists more. */
static const char for_every_compiler[] =
    "-funsigned-char -fsigned-char -fno-unsigned-char -fno-signed-char -fshort-enums "
    "-fno-short-enums -fpack-struct* -fwrapv -fno-wrapv -fno-strict-overflow -fstrict-aliasing "
    "-fno-strict-aliasing -fno-delete-null-pointer-checks -fms-extensions -fchar8_t -fno-char8_t "
    "-fexceptions -fno-exceptions -frtti -fno-rtti -fno-operator-names -fpermissive "
    "-ftemplate-depth=* -fconstexpr-depth=* -fno-associative-math -fno-reciprocal-math "
    "-fno-math-errno -ffp-contract=off -ffp-contract=fast -pthread -fvisibility=* "
    "-fvisibility-inlines-hidden -ffile-prefix-map=* -fmacro-prefix-map=* -fdebug-prefix-map=* "
    "-fno-omit-frame-pointer -g -g0 -g1 -g2 -g3 -ggdb* -gdwarf* -march=native -march=x86-64* "
    "-msse* -mssse3 -mavx* -mfma -mf16c -mbmi* -mpopcnt -mno-sse* -mno-avx* -mno-fma";

/* After one of these, a compiler no longer defines __FAST_MATH__. */
static const char against_fast_math[] = "-fno-fast-math -fno-unsafe-math-optimizations "
                                        "-fno-finite-math-only -fsigned-zeros -fmath-errno";

/* Flags that only gcc has, each with the flags that cancel it. */
static const char *const only_for_gcc[][2] = {
    {"-funsigned-bitfields -fno-signed-bitfields", "-fsigned-bitfields -fno-unsigned-bitfields"},
    {"-fsingle-precision-constant", "-fno-single-precision-constant"}};

static const char *const c_standards[] = {
    [C89] = "-ansi -std=c89 -std=c90 -std=gnu89 -std=gnu90 -std=iso9899:1990",
    [C99] = "-std=c99 -std=c9x -std=gnu99 -std=gnu9x -std=iso9899:1999",
    [C11] = "-std=c11 -std=c1x -std=gnu11 -std=gnu1x -std=iso9899:2011",
    [C17] = "-std=c17 -std=c18 -std=gnu17 -std=gnu18 -std=iso9899:2017 -std=iso9899:2018",
    [C23] = "-std=c2* -std=gnu2* -std=iso9899:2024"};

static const char sanitizers_of_gcc[] =
    "all address kernel-address hwaddress pointer-compare pointer-subtract thread leak undefined "
    "shift shift-base shift-exponent integer-divide-by-zero unreachable vla-bound null return "
    "signed-integer-overflow bounds bounds-strict alignment object-size float-divide-by-zero "
    "float-cast-overflow nonnull-attribute returns-nonnull-attribute bool enum vptr "
    "pointer-overflow builtin";

/* One flag on each line is all that CMake can write without losing quotes. There a line that
 * starts with SHELL: holds several. */
static void read_lines(const char *path, Strings *flags, Strings *files)
{
    static const char several[] = "SHELL:";
    Text text = {0};
    Strings words = {0};
    if (!read_flag_file(path, &text, files))
        return;
    char *rest = format("%s", text_string(&text));
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (*line && !starts_with(line, several))
            PUSH(words, line);
        else if (*line && !split_arguments(line + strlen(several), &words))
            error_at((Location){.file = path}, "a quote is never closed in '%s'", line);
    }
    expand_response_files(words, flags, files);
}

static void share_path(Flag flag, CompilerArguments *arguments)
{
    if (is_one_of(flag.name, "-include -imacros")) {
        /* CMake names a precompiled header as <name> or "name". */
        const bool is_enclosed = strlen(flag.value) > 2 && strchr("<\"", *flag.value);
        strings_add_once(&arguments->forced_includes,
                         is_enclosed ? slice(flag.value + 1, strlen(flag.value) - 2) : flag.value);
    } else if (!equal(flag.name, "-isystem") || !equal(flag.value, "/usr/include")) {
        /* Naming /usr/include again would break the C++ library's #include_next. */
        PUSH(arguments->flags, {.name = flag.name, .value = flag.value});
    }
}

static void share_word(const Backend *backend, const char *word, Flags *flags)
{
    if (is_one_of(word, "-ffast-math -Ofast")) {
        /* The reductions min and max start from an infinity. */
        PUSH(*flags, {.name = "-ffast-math"});
        PUSH(*flags, {.name = "-fno-finite-math-only"});
        PUSH(*flags, {.name = "-D", .value = "__FAST_MATH__"});
    } else if (is_one_of(word, "-std=c++2* -std=gnu++2*")) {
        PUSH(*flags, {.name = backend->is_gpu ? "-std=c++20" : word});
    } else if (is_one_of(word, for_every_compiler) || is_one_of(word, against_fast_math) ||
               is_one_of(word, backend->host_flags)) {
        PUSH(*flags, {.name = word});
    }
}

/* The host's C compiler may be clang although the kernels' is g++. NULL if g++ takes none of it. */
static const char *for_gxx(const char *word)
{
    if (!is_one_of(word, "-fsanitize* -fno-sanitize*") ||
        is_one_of(word, "-fsanitize-recover -fno-sanitize-recover "
                        "-fsanitize-undefined-trap-on-error -fsanitize-address-use-after-scope "
                        "-fno-sanitize-address-use-after-scope -fsanitize-coverage=trace-pc "
                        "-fsanitize-coverage=trace-cmp"))
        return word;
    if (!is_one_of(word,
                   "-fsanitize=* -fno-sanitize=* -fsanitize-recover=* -fno-sanitize-recover=*"))
        return NULL;
    char *rest = format("%s", word);
    const char *option = strsep(&rest, "=");
    Strings known = {0};
    for (const char *name; (name = strsep(&rest, ","));)
        if (is_one_of(name, sanitizers_of_gcc))
            PUSH(known, name);
    return known.count ? format("%s=%s", option, join(known, ",")) : NULL;
}

/* kgen-compile's arguments start with the compiler, or with a launcher such as ccache. */
static bool names_clang(Strings words)
{
    for (size_t n = 0; n < words.count && *words.items[n] != '-'; n++)
        if (strstr(path_name(words.items[n]), "clang") || equal(path_name(words.items[n]), "icpx"))
            return true;
    return false;
}

static void note_meanings(const Backend *backend, Flags flags, CompilerArguments *arguments)
{
    EACH(flag, flags)
        arguments->has_openmp |= is_one_of(flag->name, "-fopenmp -fopenmp=*");
    EACH(flag, flags)
        for (CStandard standard = 0; standard < COUNT_OF(c_standards); standard++)
            if (is_one_of(flag->name, c_standards[standard])) {
                arguments->c_standard = standard;
                arguments->is_strict_c = !starts_with(flag->name, "-std=gnu");
            }
    for (size_t n = 0; n < COUNT_OF(only_for_gcc); n++) {
        const char *last = NULL;
        EACH(flag, flags)
            if (is_one_of(flag->name, only_for_gcc[n][0]))
                last = flag->name;
            else if (is_one_of(flag->name, only_for_gcc[n][1]))
                last = NULL;
        if (last && !is_one_of(last, backend->host_flags))
            strings_add_once(&arguments->lost_flags, last);
    }
}

static void share_host_flags(const Backend *backend, Strings words, bool is_clang,
                             CompilerArguments *arguments)
{
    Flags flags = {0};
    read_flags(words, COMMAS_ARE_TEXT, &flags);
    note_meanings(backend, flags, arguments);
    EACH(word, words)
        PUSH(arguments->host_words, *word);
    /* A .cu file gets the flags of both C and C++, so only the last -D or -U of a macro counts. */
    Map last = {0};
    const Flag *level = NULL;
    EACH(flag, flags) {
        if (is_macro_flag(*flag))
            map_put(&last, macro_name_of(flag->value), flag);
        level = starts_with(flag->name, "-O") ? flag : level;
    }
    EACH(flag, flags) {
        if (is_path_flag(*flag)) {
            share_path(*flag, arguments);
        } else if (is_macro_flag(*flag)) {
            const char *name = macro_name_of(flag->value);
            /* These make the library's functions call checks that exist only on the host. */
            const bool is_for_host =
                backend->is_gpu && is_one_of(name, "_FORTIFY_SOURCE _GLIBCXX_ASSERTIONS");
            if (map_get(&last, name) == flag && !is_for_host)
                PUSH(arguments->flags, {.name = flag->name, .value = flag->value});
        } else if (!flag->value && (flag == level || !starts_with(flag->name, "-O"))) {
            const char *word = is_clang ? flag->name : for_gxx(flag->name);
            if (word)
                share_word(backend, word, &arguments->flags);
        }
    }
}

/* share_word() defines __FAST_MATH__ by hand, so a later -fno-fast-math must undefine it by
 * hand. */
static void undo_fast_math(Flags *flags)
{
    bool is_defined = false;
    bool is_undone = false;
    EACH(flag, *flags) {
        if (is_macro_flag(*flag) && equal(flag->value, "__FAST_MATH__")) {
            is_defined = true;
            is_undone = false;
        }
        is_undone = (is_undone || is_one_of(flag->name, against_fast_math)) &&
                    !equal(flag->name, "-ffast-math");
    }
    if (is_defined && is_undone)
        PUSH(*flags, {.name = "-U", .value = "__FAST_MATH__"});
}

static void add_own_flags(Strings words, Commas commas, CompilerArguments *arguments)
{
    const size_t first = arguments->flags.count;
    read_flags(words, commas, &arguments->flags);
    for (size_t n = first; n < arguments->flags.count; n++) {
        PUSH(arguments->other_flags, arguments->flags.items[n]);
        arguments->has_openmp |= equal(arguments->flags.items[n].name, "-fopenmp");
    }
}

CompilerArguments read_compiler_arguments(const Backend *backend, Strings words, Strings *files)
{
    const Commas own = backend->splits_flags_at_commas ? COMMAS_MAKE_LISTS : COMMAS_ARE_TEXT;
    /* What stands before --device-flags is make's CPPFLAGS, which is written for gcc. */
    Commas commas = strings_contain(words, "--device-flags") ? COMMAS_ARE_TEXT : own;
    CompilerArguments arguments = {0};
    Strings run = {0};
    bool is_hosts = false;
    for (size_t n = 0; n <= words.count; n++) {
        const char *word = n < words.count ? words.items[n] : "--end-host-flags";
        if (is_hosts && starts_with(word, "--flag-lines=")) {
            read_lines(strchr(word, '=') + 1, &run, files);
        } else if (!is_one_of(word, "--host-flags --end-host-flags --device-flags")) {
            PUSH(run, word);
        } else {
            if (is_hosts)
                share_host_flags(backend, run, names_clang(words), &arguments);
            else
                add_own_flags(run, commas, &arguments);
            run = (Strings){0};
            is_hosts = equal(word, "--host-flags");
            commas = equal(word, "--device-flags") ? own : commas;
        }
    }
    undo_fast_math(&arguments.flags);
    return arguments;
}
