#include "options.h"

#include "config.h"
#include "support/diagnostics.h"
#include "support/files.h"
#include "support/response_file.h"
#include "support/template.h"

#include <kgen/architectures.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const long_options[] = {
    "--arch",        "--backend",        "--dump-ir", "--explain", "--fortran",     "--header",
    "--host-source", "--help",           "--json",    "--tune",    "--max-threads", "--min-blocks",
    "--python",      "--python-library", "--report",  "--tuned",   "--version",     "--warp-size"};

typedef struct {
    Strings words;
    size_t at;
    const char *value; /* of the option that `takes` matched last */
} Arguments;

static bool is(const Arguments *arguments, const char *option)
{
    return equal(arguments->words.items[arguments->at], option);
}

/* Matches `-oVALUE`, `-o VALUE`, `--name=VALUE` and `--name VALUE`. */
static bool takes(Arguments *arguments, const char *option)
{
    const char *word = arguments->words.items[arguments->at];
    const char *attached = starts_with(option, "--") ? format("%s=", option) : option;
    if (equal(word, option))
        arguments->value = arguments->at + 1 < arguments->words.count
                               ? arguments->words.items[++arguments->at]
                               : "";
    else if (starts_with(word, attached))
        arguments->value = word + strlen(attached);
    else
        return false;
    if (!*arguments->value)
        error_at(NOWHERE, "'%s' needs a value", option);
    return true;
}

static int number(const char *option, const char *value, int least, int most)
{
    char *end = NULL;
    const long parsed = strtol(value, &end, 10);
    if (*value && (*end || parsed < least || parsed > most))
        error_at(NOWHERE, "%s takes a number from %d to %d, not '%s'", option, least, most, value);
    return (int)parsed;
}

static void choose_backend(Options *options, const char *name)
{
    Strings names = {0};
    for (size_t n = 0; n < BACKEND_COUNT; n++) {
        if (equal(name, backends[n].name)) {
            options->backend = &backends[n];
            return;
        }
        PUSH(names, backends[n].name);
    }
    error_at(NOWHERE, "unknown backend '%s' (there are %s)%s", name, join(names, ", "),
             did_you_mean(name, names));
}

static void add_architectures(Options *options, const char *list)
{
    char *rest = format("%s", list);
    for (const char *name; (name = strsep(&rest, ", "));)
        if (*name)
            strings_add_once(&options->architectures, name);
}

/* A C or older C++ standard, as in a project's usual flags, still means C++17. */
static const char later_standards[] = "-std=c++2* -std=gnu++2* -std=gnu++17";

/* The flags that decide what the preprocessor and the parser see. */
static bool read_parse_flag(Arguments *arguments, Options *options)
{
    static const char *const with_value[] = {"-I",       "-D",      "-U",         "-include",
                                             "-isystem", "-iquote", "-idirafter", "-imacros"};
    for (size_t n = 0; n < COUNT_OF(with_value); n++) {
        if (takes(arguments, with_value[n])) {
            PUSH(options->parse_flags, with_value[n]);
            PUSH(options->parse_flags, arguments->value);
            return true;
        }
    }
    const char *word = arguments->words.items[arguments->at];
    if (!is_one_of(word, "-std=* -pthread"))
        return false;
    if (is_one_of(word, later_standards) || equal(word, "-pthread"))
        PUSH(options->parse_flags, word);
    return true;
}

/* After `--` stand a compiler's flags. Those that only a vendor's compiler knows stay out of the
 * parse, as do warning flags, which could hide the pragmas. */
static void read_compiler_flags(Strings words, Options *options)
{
    static const char for_libclang[] =
        "--sysroot=* --gcc-toolchain=* -stdlib=* -nostdinc* -pthread -O -O0 -O1 -O2 -O3 -Os -Og "
        "-ffast-math -fno-fast-math -ffinite-math-only -fno-finite-math-only -fno-signed-char "
        "-fno-unsigned-char -funsigned-char -fsigned-char -fshort-enums -fno-short-enums "
        "-fshort-wchar -fno-short-wchar -fpack-struct* -fms-extensions -fexceptions "
        "-fno-exceptions -frtti -fno-rtti -fchar8_t -fno-char8_t -fno-operator-names "
        "-ftemplate-depth=* -fconstexpr-depth=* -fconstexpr-steps=* -fbracket-depth=* -Ofast";
    options->compiler = read_compiler_arguments(options->backend, words, &options->flag_files);
    bool has_float_constants = false;
    EACH(flag, options->compiler.flags) {
        if (is_macro_flag(*flag) || is_path_flag(*flag)) {
            PUSH(options->parse_flags, flag->name);
            PUSH(options->parse_flags, flag->value);
        } else if (is_one_of(flag->name, for_libclang) || is_one_of(flag->name, later_standards)) {
            PUSH(options->parse_flags, flag->name);
        } else if (ends_with(flag->name, "single-precision-constant")) {
            has_float_constants = !starts_with(flag->name, "-fno-");
        }
    }
    if (has_float_constants)
        PUSH(options->parse_flags, "-cl-single-precision-constant");
    EACH(path, options->compiler.forced_includes) {
        PUSH(options->parse_flags, "-include");
        PUSH(options->parse_flags, *path);
    }
}

static bool read_depfile_flag(Arguments *arguments, DepfileOptions *depfile)
{
    if (is(arguments, "-MD") || is(arguments, "-MMD")) {
        depfile->wanted = true;
        depfile->lists_system_headers = is(arguments, "-MD");
    } else if (is(arguments, "-MP")) {
        depfile->has_phony_targets = true;
    } else if (takes(arguments, "-MF")) {
        depfile->path = arguments->value;
    } else if (takes(arguments, "-MT")) {
        PUSH(depfile->targets, arguments->value);
    } else {
        return false;
    }
    return true;
}

static bool read_own_option(Arguments *arguments, Options *options)
{
    if (takes(arguments, "--backend"))
        choose_backend(options, arguments->value);
    else if (takes(arguments, "-o"))
        options->source = arguments->value;
    else if (takes(arguments, "--header"))
        options->header = arguments->value;
    else if (takes(arguments, "--host-source"))
        options->host_source = arguments->value;
    else if (takes(arguments, "--fortran"))
        options->fortran = arguments->value;
    else if (takes(arguments, "--python"))
        options->python = arguments->value;
    else if (takes(arguments, "--python-library"))
        options->python_library = arguments->value;
    else if (takes(arguments, "--max-threads"))
        options->max_threads = number("--max-threads", arguments->value, 1, KGEN_BLOCK_LIMIT);
    else if (takes(arguments, "--min-blocks"))
        options->min_blocks = number("--min-blocks", arguments->value, 0, KGEN_BLOCK_LIMIT);
    else if (takes(arguments, "--warp-size"))
        options->warp_size = number("--warp-size", arguments->value, 32, 64);
    else if (takes(arguments, "--arch"))
        add_architectures(options, arguments->value);
    else if (takes(arguments, "--tuned"))
        options->tuned = arguments->value;
    else if (is(arguments, "--tune"))
        options->tune = true;
    else if (is(arguments, "--explain"))
        options->explain = true;
    else if (is(arguments, "--dump-ir"))
        options->dump_ir = true;
    else if (is(arguments, "--report"))
        options->report = true;
    else if (is(arguments, "--json"))
        options->json = true;
    else if (is(arguments, "-w"))
        warnings_silence();
    else
        return false;
    return true;
}

static void read_other_word(const char *word, Options *options)
{
    if (starts_with(word, "-W")) {
        const char *name = without(without(word + 2, "no-error="), "error=");
        if (!warnings_configure(word + 2))
            error_at(NOWHERE, "unknown warning option '%s'%s", word,
                     did_you_mean(starts_with(name, "no-") ? name + 3 : name, warning_names()));
    } else if (word[0] == '-') {
        const Strings known = {(const char **)long_options, COUNT_OF(long_options)};
        error_at(NOWHERE, "unknown option '%s'%s", word,
                 did_you_mean(slice(word, strcspn(word, "=")), known));
    } else if (options->input) {
        error_at(NOWHERE, "one input at a time: both '%s' and '%s' were given", options->input,
                 word);
    } else {
        options->input = word;
    }
}

static void check_options(const Options *options)
{
    const DepfileOptions *depfile = &options->depfile;
    if (!options->input)
        error_at(NOWHERE, "no input file");
    else if (!is_one_of(path_extension(options->input), ".c .h .cpp .cc .cxx .hpp .cu .cuh .hip"))
        error_at(NOWHERE, "'%s' is not a .c, .h, .cpp, .hpp, .cu, .cuh or .hip file",
                 options->input);
    if (options->warp_size > 32 && options->warp_size < 64)
        error_at(NOWHERE, "--warp-size is 32 or 64");
    if (options->host_source && strpbrk(options->host_source, "\"\n\r"))
        error_at(NOWHERE, "the path of --host-source cannot hold a quote or a line end");
    if (options->python_library && !options->python)
        error_at(NOWHERE, "--python-library goes with --python");
    if (options->json && !options->report)
        error_at(NOWHERE, "--json goes with --report");
    if (!depfile->wanted && (depfile->path || depfile->targets.count || depfile->has_phony_targets))
        error_at(NOWHERE, "-MF, -MT and -MP go with -MD or -MMD");
}

static void name_outputs(Options *options)
{
    const char *stem = path_without_extension(path_name(options->input));
    const char *usual = format("%s.kgen%s", stem, options->backend->extension);
    if (!options->source)
        options->source = usual;
    /* Nothing is put beside /dev/null or /dev/stdout. */
    const bool is_device = equal(path_folder(options->source), "/dev/");
    const char *beside = is_device ? usual : options->source;
    if (!options->header)
        options->header = format("%s%s.kgen.h", path_folder(beside), stem);
    if (options->python && !options->python_library)
        options->python_library =
            format("lib%s.so", path_without_extension(path_name(options->python)));
    if (!options->depfile.path)
        options->depfile.path = format("%s.d", path_without_extension(beside));
}

OptionsOutcome read_options(int argc, char **argv, Options *options)
{
    *options = (Options){.backend = &backends[BACKEND_CUDA], .max_threads = 256, .warp_size = 32};
    Arguments arguments = {0};
    if (!expand_response_files((Strings){(const char **)argv + 1, (size_t)argc - 1},
                               &arguments.words, &options->flag_files))
        return OPTIONS_BAD;
    for (; arguments.at < arguments.words.count; arguments.at++) {
        if (is(&arguments, "--help") || is(&arguments, "--version")) {
            fputs(is(&arguments, "--help") ? render("help", NULL) : "kgen " PACKAGE_VERSION "\n",
                  stdout);
            return OPTIONS_ANSWERED;
        }
        if (is(&arguments, "--")) {
            const size_t first = arguments.at + 1;
            read_compiler_flags(
                (Strings){arguments.words.items + first, arguments.words.count - first}, options);
            break;
        }
        if (!read_own_option(&arguments, options) && !read_parse_flag(&arguments, options) &&
            !read_depfile_flag(&arguments, &options->depfile))
            read_other_word(arguments.words.items[arguments.at], options);
    }
    if (!has_errors_since(0))
        check_options(options);
    if (has_errors_since(0)) {
        note_at(NOWHERE, "usage: kgen [options] INPUT; 'kgen --help' lists the options");
        return OPTIONS_BAD;
    }
    name_outputs(options);
    return OPTIONS_RUN;
}
