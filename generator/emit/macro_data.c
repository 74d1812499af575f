#include "emit/macro_data.h"

#include "support/files.h"

#include <string.h>
#include <unistd.h>

/* The identifiers in a text such as "cells[0].mass". "defined" cannot be a macro's name. */
static void add_words(Strings *names, Map *seen, const char *text)
{
    char *rest = format("%s", text);
    for (const char *word; (word = strsep(&rest, " .[]"));) {
        if (*word && !equal(word, "0") && !equal(word, "defined") && !map_get(seen, word))
            PUSH(*names, word);
        map_put(seen, word, seen);
    }
}

static Strings names_of_parameters(const Module *module)
{
    Strings names = {0};
    Map seen = {0};
    if (module->symbols.count)
        add_words(&names, &seen, "stream src dst bytes");
    EACH(kernel, module->kernels) {
        add_words(&names, &seen, kernel->kind == KERNEL_TEAM ? "stream grid" : "stream");
        EACH(parameter, kernel->parameters)
            add_words(&names, &seen, parameter->name);
    }
    return names;
}

static Strings names_of_members(const Module *module)
{
    Strings names = {0};
    Map seen = {0};
    EACH(shared, module->shared_types)
        EACH(field, shared->fields)
            add_words(&names, &seen, field->designator);
    return names;
}

static void add_names(json_t *data, const char *place, Strings names)
{
    if (names.count)
        set_strings(add_object(data, place), "names", names);
}

/* The path of a forced include, from the generated source. If the file is not in the current
 * folder, the compiler looks for it on the search path. */
static const char *include_from_source(const char *path, const Options *options)
{
    return *path == '/' || access(path, F_OK) != 0 ? path : path_between(options->source, path);
}

static const char *packing_of(const Options *options)
{
    const char *packing = NULL;
    EACH(flag, options->parse_flags)
        if (starts_with(*flag, "-fpack-struct"))
            packing = strchr(*flag, '=') ? strchr(*flag, '=') + 1 : "1";
    return packing;
}

void add_macros(json_t *data, const Module *module, const Options *options)
{
    set_strings(add_object(data, "around_headers"), "hidden_macros", module->early_macros);
    add_names(data, "around_declarations", names_of_parameters(module));
    add_names(data, "around_layouts", names_of_members(module));
    set_strings(data, "user_macros", module->macros);
    /* Marks such as __device__ expand to these words, so a user's macro of that name breaks them.
     */
    EACH(name, module->macros)
        if (is_one_of(*name, "host device global shared constant aligned always_inline"))
            set_flag(data, "has_macro_in_marks", true);
    Strings includes = {0};
    EACH(path, options->compiler.forced_includes)
        PUSH(includes, include_from_source(*path, options));
    set_strings(data, "forced_includes", includes);
    set_text(data, "packing", packing_of(options));
}
