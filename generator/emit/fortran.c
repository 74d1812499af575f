#include "emit/fortran.h"

#include "support/files.h"
#include "support/map.h"
#include "support/template.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 63 };

typedef struct {
    const char *type; /* NULL if Fortran has none */
    const char *name;
} Argument;

typedef LIST(Argument) Arguments;

static const char pointer[] = "type(c_ptr)";

/* In lower case, with '_' for what a name cannot hold. */
static const char *folded(const char *name)
{
    char *copy = format("%s", name);
    for (char *at = copy; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    return copy;
}

/* Adds the name to a scope, unless it is no Fortran name or the scope has it already. */
static bool claim(Map *scope, const char *name)
{
    const char *key = folded(name);
    if (!isalpha((unsigned char)*name) || strlen(name) > LONGEST_NAME ||
        strcasecmp(key, name) != 0 || map_get(scope, key))
        return false;
    map_put(scope, key, scope);
    return true;
}

/* Whether a dummy argument of this name would hide a type that the interface imports. */
static bool hides_a_type(const char *name)
{
    return is_one_of(folded(name), "c_* kgen_range kgen_grid");
}

static void add_interface(json_t *data, Map *functions, const char *name, Arguments arguments)
{
    json_t *interface = add_item(data, "interfaces", new_data());
    bool has_types = true;
    Map scope = {0};
    claim(&scope, name);
    EACH(argument, arguments) {
        const char *dummy = argument->name;
        for (ptrdiff_t n = argument - arguments.items + 1;
             hides_a_type(dummy) || !claim(&scope, dummy); n++)
            dummy = format("argument_%td", n);
        json_t *item = add_item(interface, "arguments", new_data());
        set_text(item, "type", argument->type);
        set_text(item, "argument", dummy);
        has_types &= argument->type != NULL;
    }
    set_text(interface, "name", name);
    if (!has_types)
        set_text(interface, "omission", "it takes a type that Fortran lacks; pass that by pointer");
    else if (!claim(functions, name))
        set_text(interface, "omission",
                 "Fortran cannot have its name; give it another with name()");
}

static Arguments arguments_of(const Kernel *kernel)
{
    Arguments arguments = {0};
    PUSH(arguments, {pointer, "stream"});
    if (kernel->kind == KERNEL_TEAM)
        PUSH(arguments, {"type(kgen_grid)", "grid"});
    for (int position = 0; position < kernel->rank; position++)
        EACH(parameter, kernel->parameters)
            if (parameter->role == ROLE_INDEX && parameter->position == position)
                PUSH(arguments, {"type(kgen_range)", parameter->name});
    EACH(parameter, kernel->parameters)
        if (is_launched(parameter))
            PUSH(arguments, {parameter->fortran, parameter->name});
    return arguments;
}

static Arguments arguments_of_copy(const char *memory)
{
    Arguments arguments = {0};
    PUSH(arguments, {pointer, "stream"});
    PUSH(arguments, {pointer, memory});
    PUSH(arguments, {"integer(c_size_t)", "bytes"});
    return arguments;
}

const char *render_fortran(const Module *module, const Options *options)
{
    json_t *data = new_data();
    const char *stem = folded(path_without_extension(path_name(options->input)));
    if (!isalpha((unsigned char)*stem))
        stem = format("x%s", stem);
    set_text(data, "module", format("%.*s_kgen", LONGEST_NAME - (int)strlen("_kgen"), stem));

    Map functions = {0};
    EACH(kernel, module->kernels)
        if (!kernel->loop)
            add_interface(data, &functions, format("%s_launch", kernel->name),
                          arguments_of(kernel));
    EACH(symbol, module->symbols) {
        add_interface(data, &functions, format("%s_upload", symbol->name),
                      arguments_of_copy("src"));
        add_interface(data, &functions, format("%s_download", symbol->name),
                      arguments_of_copy("dst"));
    }
    return render("fortran", data);
}
