/* Reads flags with a table of the options that take a value, and unwraps those that nvcc or gcc
 * pass on to another program, such as -Xcompiler=-DX and -Wp,-DX. */
#include "flags/spellings.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    OF_PREPROCESSOR,   /* a macro or a path, or to nvcc a list of them */
    JOINED,            /* to the plain name */
    FOR_HOST_COMPILER, /* nvcc's list of flags */
    FOR_THIS_COMPILER, /* a flag */
    FOR_PREPROCESSOR,  /* a flag, which takes effect after the others */
    OPAQUE             /* no flag of this compiler, even if it looks like one */
} ValueKind;

typedef struct {
    const char *spellings, *plain;
    ValueKind kind;
} Option;

static const Option options[] = {
    {"-D --define-macro", "-D", OF_PREPROCESSOR},
    {"-U --undefine-macro", "-U", OF_PREPROCESSOR},
    {"-I --include-path --include-directory", "-I", OF_PREPROCESSOR},
    {"-isystem --system-include", "-isystem", OF_PREPROCESSOR},
    {"-iquote", "-iquote", OF_PREPROCESSOR},
    {"-idirafter", "-idirafter", OF_PREPROCESSOR},
    {"-include --include --pre-include", "-include", OF_PREPROCESSOR},
    {"-imacros --imacros", "-imacros", OF_PREPROCESSOR},
    {"-std --std", "-std=", JOINED},
    {"--optimize", "-O", JOINED},
    {"--sysroot", "--sysroot=", JOINED},
    {"-Xcompiler --compiler-options", NULL, FOR_HOST_COMPILER},
    {"-Xarch_device", NULL, FOR_THIS_COMPILER},
    {"-Xpreprocessor", NULL, FOR_PREPROCESSOR},
    {"-Xptxas --ptxas-options -Xlinker --linker-options -Xnvlink --nvlink-options -Xcudafe -Xcicc "
     "-Xassembler -Xarch_host -Xclang -mllvm -o -x -MF -MT -arch -code -gencode --generate-code "
     "--gpu-architecture --gpu-code --offload-arch -rdc --relocatable-device-code -maxrregcount "
     "--maxrregcount",
     NULL, OPAQUE},
};

/* Sets `value` to what is attached, as in -DX or --define-macro=X, or else to NULL. */
static const Option *find_option(const char *word, const char **value)
{
    const char *equals = strchr(word, '=');
    const char *name = slice(word, strcspn(word, "="));
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (is_one_of(name, option->spellings)) {
            *value = equals ? equals + 1 : NULL;
            return option;
        }
        if (option->kind == OF_PREPROCESSOR && starts_with(word, option->plain)) {
            *value = word + strlen(option->plain);
            /* -include-pch is another flag. */
            return **value == '-' ? NULL : option;
        }
    }
    return NULL;
}

/* As nvcc does it: a backslash or double quotes keep a comma. */
static Strings split(const char *list, const char *separators)
{
    Strings parts = {0};
    Text part = {0};
    bool is_quoted = false;
    for (const char *at = list;; at++) {
        if (*at && (is_quoted || !strchr(separators, *at))) {
            at += starts_with(at, "\\,");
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

static bool is_list(Flag flag, Strings items)
{
    if (is_path_flag(flag))
        return access(flag.value, F_OK) != 0;
    EACH(item, items)
        if ((!isalpha((unsigned char)**item) && **item != '_') ||
            (items.count > 1 && strpbrk(*item, "(){}<>")))
            return false;
    return true;
}

static void add_values(Flags *flags, Flag flag, Commas commas)
{
    const Strings items = split(flag.value, ",");
    if (commas == COMMAS_ARE_TEXT || !is_list(flag, items)) {
        PUSH(*flags, flag);
        return;
    }
    EACH(item, items)
        PUSH(*flags, {.name = flag.name,
                      .value = is_path_flag(flag) && **item == '"' && ends_with(*item + 1, "\"")
                                   ? slice(*item + 1, strlen(*item) - 2)
                                   : *item});
}

static void add_wrapped(Flags *flags, Strings words)
{
    const size_t first = flags->count;
    if (words.count)
        read_flags(words, COMMAS_ARE_TEXT, flags);
    for (size_t n = first; n < flags->count; n++)
        flags->items[n].is_wrapped = true;
}

void read_flags(Strings words, Commas commas, Flags *flags)
{
    Strings for_preprocessor = {0};
    for (size_t n = 0; n < words.count; n++) {
        const char *word = words.items[n];
        const char *attached = NULL;
        const Option *option = find_option(word, &attached);
        if (!option || (!attached && n + 1 == words.count)) {
            const Strings inner =
                starts_with(word, "-Wp,") ? split(word + strlen("-Wp,"), ",") : (Strings){0};
            EACH(one, inner)
                PUSH(for_preprocessor, *one);
            PUSH(*flags, {.name = word});
            continue;
        }
        const char *value = attached ? attached : words.items[++n];
        if (option->kind == OF_PREPROCESSOR)
            add_values(flags, (Flag){.name = option->plain, .value = value}, commas);
        else if (option->kind == JOINED)
            PUSH(*flags, {.name = format("%s%s", option->plain, value)});
        else
            PUSH(*flags, {.name = word, .value = attached ? NULL : value});
        if (option->kind == FOR_HOST_COMPILER)
            add_wrapped(flags, split(value, ", "));
        else if (option->kind == FOR_THIS_COMPILER)
            add_wrapped(flags, (Strings){&value, 1});
        else if (option->kind == FOR_PREPROCESSOR)
            PUSH(for_preprocessor, value);
    }
    add_wrapped(flags, for_preprocessor);
}

bool is_macro_flag(Flag flag)
{
    return flag.value && is_one_of(flag.name, "-D -U");
}

bool is_path_flag(Flag flag)
{
    return flag.value && is_one_of(flag.name, "-I -isystem -iquote -idirafter -include -imacros");
}
