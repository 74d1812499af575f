/* kgen-compile BACKEND COMPILER ARGUMENT...: runs a backend's compiler on flags as gcc takes them.
 *
 * It reads response files and the host's flags as kgen does (see host_flags.c), and spells what is
 * left as the compiler needs it: nvcc, for one, cuts a value at each comma.
 *
 * --generated=FILE says that the source is kgen's, and names a file that this program may write.
 * A vendor's compiler reads its own headers before any source, and -DT=float would break them. So
 * the user's macros go into FILE, which the compiler includes just after those headers. */
#include "host_flags.h"
#include "support/diagnostics.h"
#include "support/macro_flags.h"
#include "support/response_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

enum { EXIT_FAILED = 1, EXIT_BAD_USAGE = 2 };

typedef struct {
    const Backend *backend;
    const char *macro_file; /* NULL unless the source is kgen's */
    Text macros;
    Strings words, includes;
} Command;

/* What nvcc needs besides, for device code to follow a flag of the host's compiler. */
static const char *const for_nvcc[][2] = {
    {"-funsigned-char -fno-signed-char", "-Xcicc=--unsigned_chars -Xcudafe=--unsigned_chars"},
    {"-fsigned-char -fno-unsigned-char", "-Xcicc=--signed_chars -Xcudafe=--signed_chars"},
    {"-fshort-enums", "-Xcicc=--short_enums -Xcudafe=--short_enums"}};

static bool is_nvcc(const Command *command)
{
    return command->backend->splits_flags_at_commas;
}

static const char *with_escaped_commas(const char *value)
{
    Text text = {0};
    for (const char *at = value; *at; at++) {
        if (*at == ',')
            text_put(&text, "\\");
        text_add(&text, at, 1);
    }
    return text_string(&text);
}

static void add_macro(Command *command, const char *flag, const char *value)
{
    const char *name = macro_name_of(value);
    if (!command->macro_file || !command->backend->is_gpu || is_header_setting(name)) {
        PUSH(command->words,
             format("%s%s", flag, is_nvcc(command) ? with_escaped_commas(value) : value));
        return;
    }
    const size_t head = strcspn(value, "=");
    text_put(&command->macros, format("#undef %s\n", name));
    /* The comment keeps a final backslash from joining two lines. */
    if (equal(flag, "-D"))
        text_put(&command->macros, format("#define %s %s /**/\n", slice(value, head),
                                          value[head] ? value + head + 1 : "1"));
}

/* To nvcc, the value is a list. */
static void add_macros(Command *command, const char *flag, const char *value)
{
    Text one = {0};
    for (const char *at = value; *at; at++) {
        if (is_nvcc(command) && *at == ',') {
            add_macro(command, flag, text_string(&one));
            one = (Text){0};
            continue;
        }
        at += is_nvcc(command) && starts_with(at, "\\,");
        text_add(&one, at, 1);
    }
    add_macro(command, flag, text_string(&one));
}

/* A -D or -I whose commas are part of its value. */
static void add_whole_flag(Command *command, const char *flag)
{
    if (starts_with(flag, "-D"))
        add_macro(command, "-D", flag + 2);
    else
        PUSH(command->words, format("-I\"%s\"", flag + 2));
}

static void add_flag(Command *command, const char *flag)
{
    /* A generated source packs the input's structs itself, and not the runtime's. */
    if (command->macro_file && starts_with(flag, "-fpack-struct"))
        return;
    PUSH(command->words, flag);
    for (size_t n = 0; is_nvcc(command) && n < COUNT_OF(for_nvcc); n++)
        if (is_one_of(flag, for_nvcc[n][0]))
            split_arguments(for_nvcc[n][1], &command->words);
}

static void add_words(Command *command, Strings words)
{
    /* nvcc warns about a second one. */
    const char **standard = NULL;
    EACH(word, words)
        standard = starts_with(*word, "-std=") ? word : standard;
    for (size_t n = 0; n < words.count; n++) {
        const char *word = words.items[n];
        const bool has_next = n + 1 < words.count;
        if (has_next && is_nvcc(command) && equal(word, "-Xpreprocessor") &&
            is_one_of(words.items[n + 1], "-D* -I*")) {
            add_whole_flag(command, words.items[++n]);
        } else if (has_next &&
                   is_one_of(word, "-Xcompiler --compiler-options -Xptxas -Xclang -Xarch_* "
                                   "-Xpreprocessor -mllvm -o -MT -MF")) {
            PUSH(command->words, word);
            PUSH(command->words, words.items[++n]);
        } else if (has_next && is_one_of(word, "-D -U")) {
            add_macros(command, word, words.items[++n]);
        } else if (is_one_of(word, "-D* -U*")) {
            add_macros(command, slice(word, 2), word + 2);
        } else if (has_next && equal(word, "-include")) {
            PUSH(command->includes, words.items[++n]);
        } else if (has_next && is_nvcc(command) && is_one_of(word, "-iquote -idirafter -imacros")) {
            /* nvcc passes these on only as one word, and through a shell. */
            PUSH(command->words, format("%s\"%s\"", word, words.items[++n]));
        } else if (!starts_with(word, "--generated=") &&
                   (!starts_with(word, "-std=") || &words.items[n] == standard)) {
            add_flag(command, word);
        }
    }
}

/* It is dated long ago, so that no build system takes it for an input that has changed. */
static bool write_macros(const Command *command)
{
    FILE *file = fopen(command->macro_file, "w");
    const bool is_written = file && fputs(text_string(&command->macros), file) != EOF;
    if (file && fclose(file) == 0 && is_written &&
        utime(command->macro_file, &(struct utimbuf){1, 1}) == 0)
        return true;
    error_at((Location){.file = command->macro_file}, "cannot write this file: %s",
             strerror(errno));
    return false;
}

static void add_include(Command *command, const char *path)
{
    PUSH(command->words, "-include");
    PUSH(command->words, path);
}

static void run(const Backend *backend, Strings given)
{
    CommandLine line = {0};
    if (!expand_response_files(given, &line.words, &line.files) ||
        !share_host_flags(backend, &line))
        return;
    Command command = {.backend = backend};
    EACH(word, line.words)
        if (starts_with(*word, "--generated="))
            command.macro_file = strchr(*word, '=') + 1;
    /* COMPILER may start with NAME=VALUE, as in a shell. */
    PUSH(command.words, "env");
    add_words(&command, line.words);
    if (command.macros.length) {
        if (!write_macros(&command))
            return;
        add_include(&command, command.macro_file);
    }
    EACH(path, command.includes)
        add_include(&command, *path);
    /* A generated source includes these itself. */
    for (size_t n = 0; !command.macro_file && n < line.forced_includes.count; n++)
        add_include(&command, line.forced_includes.items[n]);
    PUSH(command.words, NULL);
    execvp(command.words.items[0], (char *const *)command.words.items);
    error_at(NOWHERE, "cannot run '%s': %s", command.words.items[0], strerror(errno));
}

int main(int argc, char **argv)
{
    for (size_t n = 0; argc > 2 && n < BACKEND_COUNT; n++) {
        if (equal(argv[1], backends[n].name)) {
            run(&backends[n], (Strings){(const char **)argv + 2, (size_t)argc - 2});
            diagnostics_flush();
            return EXIT_FAILED;
        }
    }
    fputs("usage: kgen-compile cuda|hip|cpu COMPILER ARGUMENT...\n", stderr);
    return EXIT_BAD_USAGE;
}
