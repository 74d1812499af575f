/* kgen-compile BACKEND COMPILER ARGUMENT...: runs a backend's compiler on flags as gcc takes them.
 *
 * It reads response files and the host's flags as kgen does (flags/arguments.h), and spells what is
 * left as the compiler needs it: nvcc, for one, cuts a value at each comma.
 *
 * --generated=FILE says that the source is kgen's, and names a file that this program may write.
 * A vendor's compiler reads its own headers before any source, and -DT=float would break them. So
 * the user's macros go into FILE, which the compiler includes just after those headers.
 *
 * --host-compiler=COMMAND also compiles the host source that a generated source names, and joins
 * the two objects into the one that -o names. */
#include "flags/arguments.h"
#include "flags/host_command.h"
#include "flags/macros.h"
#include "support/diagnostics.h"
#include "support/files.h"
#include "support/response_file.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

enum { EXIT_FAILED = 1, EXIT_BAD_USAGE = 2 };

typedef struct {
    const Backend *backend;
    const char *macro_file;                           /* NULL unless the source is kgen's */
    const char *host_compiler, *host_source, *object; /* each may be NULL */
    Text macros;
    Strings words;
} Command;

/* Extra flags that nvcc needs, for device code to obey a flag of the host's compiler. */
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

static void add_path(Command *command, const char *flag, const char *path)
{
    if (is_nvcc(command) && is_one_of(flag, "-iquote -idirafter -imacros")) {
        /* nvcc passes these on only as one word, and through a shell. */
        PUSH(command->words, format("%s\"%s\"", flag, path));
        return;
    }
    PUSH(command->words, flag);
    PUSH(command->words, is_nvcc(command) && strchr(path, ',') ? format("\"%s\"", path) : path);
}

static void add_other(Command *command, Flag flag)
{
    /* A generated source packs the input's structs itself, and not the runtime's. */
    if (command->macro_file && is_one_of(flag.name, "-fpack-struct* --generated=*"))
        return;
    if (starts_with(flag.name, "--host-compiler="))
        return;
    PUSH(command->words, flag.name);
    if (flag.value)
        PUSH(command->words, flag.value);
    for (size_t n = 0; is_nvcc(command) && n < COUNT_OF(for_nvcc); n++)
        if (is_one_of(flag.name, for_nvcc[n][0]))
            split_arguments(for_nvcc[n][1], &command->words);
}

/* Returns the files to include, which must follow the file of macros. */
static Strings add_flags(Command *command, Flags flags)
{
    /* Only the last -std= is passed on, because nvcc warns about a second one. */
    const Flag *standard = NULL;
    EACH(flag, flags)
        if (starts_with(flag->name, "-std=") && !flag->is_wrapped)
            standard = flag;
    Strings includes = {0};
    EACH(flag, flags) {
        if (flag->is_wrapped)
            continue;
        if (is_macro_flag(*flag))
            add_macro(command, flag->name, flag->value);
        else if (is_path_flag(*flag) && equal(flag->name, "-include"))
            PUSH(includes, flag->value);
        else if (is_path_flag(*flag))
            add_path(command, flag->name, flag->value);
        else if (!starts_with(flag->name, "-std=") || flag == standard)
            add_other(command, *flag);
    }
    return includes;
}

/* The file is dated long ago, so that no build system takes it for an input that has changed. */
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

static void read_own_words(Command *command, Strings words)
{
    for (size_t n = 0; n < words.count; n++) {
        const char *word = words.items[n];
        if (starts_with(word, "--generated="))
            command->macro_file = strchr(word, '=') + 1;
        else if (starts_with(word, "--host-compiler="))
            command->host_compiler = strchr(word, '=') + 1;
        else if (n && equal(words.items[n - 1], "-o"))
            command->object = word;
        else if (ends_with(word, format(".kgen%s", command->backend->extension)))
            command->host_source = host_source_of(word);
    }
    if (!command->host_compiler || !command->object || !strings_contain(words, "-c"))
        command->host_source = NULL;
}

static bool succeeds(Strings words)
{
    PUSH(words, NULL);
    pid_t child = 0;
    int status = 0;
    const int failure =
        posix_spawnp(&child, words.items[0], NULL, NULL, (char *const *)words.items, environ);
    if (failure)
        error_at(NOWHERE, "cannot run '%s': %s", words.items[0], strerror(failure));
    return !failure && waitpid(child, &status, 0) == child && status == 0;
}

/* `ld -r` joins only machine code. The flag may be in a list that nvcc passes on. */
static Strings without_lto(Strings words)
{
    EACH(word, words) {
        const char *flag = strstr(*word, "-flto");
        if (flag && (flag == *word || (**word == '-' && strchr("=,", flag[-1]))))
            *word = format("%.*s-fno-lto%s", (int)(flag - *word), *word, flag + strcspn(flag, ","));
    }
    return words;
}

/* Compiles the host source and the generated source, and joins the objects with `ld -r`. */
static bool compile_both_parts(const Command *command, const CompilerArguments *arguments)
{
    const char *stem = path_without_extension(command->object);
    const char *parts[] = {format("%s.host.o", stem), format("%s.device.o", stem)};
    Strings compiler = {0};
    split_arguments(format("env %s", command->host_compiler), &compiler);
    const Strings flags = flags_for_host_source(arguments);
    EACH(flag, flags)
        PUSH(compiler, *flag);
    const char *rest[] = {"-x", "c", "-c", command->host_source, "-o", parts[0]};
    for (size_t n = 0; n < COUNT_OF(rest); n++)
        PUSH(compiler, rest[n]);
    const char *linker[] = {"ld", "-r", parts[0], parts[1], "-o", command->object};
    Strings joining = {0};
    for (size_t n = 0; n < COUNT_OF(linker); n++)
        PUSH(joining, linker[n]);
    const bool is_done = succeeds(compiler) && succeeds(without_lto(command->words)) &&
                         rename(command->object, parts[1]) == 0 && succeeds(joining);
    (void)remove(parts[0]);
    (void)remove(parts[1]);
    return is_done;
}

/* Without a host source, the compiler replaces this process, so this returns only on failure. */
static bool run(const Backend *backend, Strings given)
{
    Strings words = {0};
    Strings files = {0};
    if (!expand_response_files(given, &words, &files))
        return false;
    const CompilerArguments arguments = read_compiler_arguments(backend, words, &files);
    if (has_errors_since(0))
        return false;
    Command command = {.backend = backend};
    read_own_words(&command, words);
    /* COMPILER may start with NAME=VALUE, as in a shell. */
    PUSH(command.words, "env");
    const Strings includes = add_flags(&command, arguments.flags);
    if (command.macros.length) {
        if (!write_macros(&command))
            return false;
        add_path(&command, "-include", command.macro_file);
    }
    EACH(path, includes)
        add_path(&command, "-include", *path);
    /* A generated source includes these itself. */
    for (size_t n = 0; !command.macro_file && n < arguments.forced_includes.count; n++)
        add_path(&command, "-include", arguments.forced_includes.items[n]);
    if (command.host_source)
        return compile_both_parts(&command, &arguments);
    PUSH(command.words, NULL);
    execvp(command.words.items[0], (char *const *)command.words.items);
    error_at(NOWHERE, "cannot run '%s': %s", command.words.items[0], strerror(errno));
    return false;
}

int main(int argc, char **argv)
{
    for (size_t n = 0; argc > 2 && n < BACKEND_COUNT; n++) {
        if (equal(argv[1], backends[n].name)) {
            const bool is_done =
                run(&backends[n], (Strings){(const char **)argv + 2, (size_t)argc - 2});
            diagnostics_flush();
            return is_done ? 0 : EXIT_FAILED;
        }
    }
    fputs("usage: kgen-compile cuda|hip|cpu COMPILER ARGUMENT...\n", stderr);
    return EXIT_BAD_USAGE;
}
