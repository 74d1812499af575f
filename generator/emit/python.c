/* Builds the data of templates/python/.
 *
 * The module is runtime/python/support.py, then a table that tells it each kernel's parameters, and
 * then typed functions that pass their arguments on. A template has a function for each instance,
 * and one that chooses among them. */
#include "emit/python.h"

#include "emit/intervals.h"
#include "emit/python_names.h"
#include "emit/python_parameters.h"
#include "support/embedded.h"
#include "support/files.h"
#include "support/template.h"

#include <inttypes.h>

/* A kernel, or the instances of a template that take the same kinds of arguments. */
typedef struct {
    const char *name;
    Strings doc;
    Strings instances;
    LIST(PythonParameters) signatures; /* one for each instance */
    bool is_template;
} Callable;

typedef struct {
    LIST(Callable *) in_order;
    Map by_name;
} Callables;

/* Of parameter `n` in all the instances, without repeats. */
static const char *merged(const Callable *callable, size_t n, bool wants_hint)
{
    Strings texts = {0};
    EACH(signature, callable->signatures)
        strings_add_once(&texts,
                         wants_hint ? signature->items[n].hint : signature->items[n].description);
    if (strings_contain(texts, "Array | None"))
        return "Array | None";
    return join(texts, wants_hint ? " | " : ", or ");
}

static void add_doc(json_t *function, const Callable *callable)
{
    Strings lines = {0};
    EACH(line, callable->doc)
        PUSH(lines, *line);
    if (!lines.count)
        PUSH(lines, format("Launches %s.", callable->name));
    PUSH(lines, "");
    const PythonParameters first = callable->signatures.items[0];
    for (size_t n = 0; n < first.count; n++)
        PUSH(lines, format("%s: %s", first.items[n].name, merged(callable, n, false)));
    Text doc = {0};
    EACH(line, lines)
        text_put(&doc, format("%s%s\n", **line && doc.length ? "    " : "",
                              python_escaped(*line, false)));
    set_text(function, "doc", text_string(&doc));
}

static const char *export_name(json_t *data, Map *names, const char *name)
{
    const char *claimed = claim_python_function(names, name);
    set_text(add_item(data, "exports", new_data()), "export", claimed);
    return claimed;
}

static void add_function(json_t *data, Map *names, const Callable *callable)
{
    json_t *function = add_item(data, "functions", new_data());
    set_text(function, "function", export_name(data, names, callable->name));
    set_text(function, "key", python_escaped(callable->name, false));
    add_doc(function, callable);
    const PythonParameters first = callable->signatures.items[0];
    Strings results = {0};
    for (size_t n = 0; n < first.count; n++) {
        const bool is_result = first.items[n].kind == PYTHON_RESULT;
        json_t *item = add_item(function, is_result ? "results" : "inputs", new_data());
        set_text(item, "parameter", first.items[n].name);
        set_text(item, "hint", merged(callable, n, true));
        add_item(function, "arguments", json_incref(item));
        /* Otherwise a call in C's order would give an input the array of a result. */
        if (!is_result && results.count)
            set_flag(function, "results_need_keywords", true);
        if (is_result)
            PUSH(results, merged(callable, n, true));
    }
    if (results.count)
        set_text(function, "returned",
                 format(results.count > 1 ? "tuple[%s]" : "%s", join(results, ", ")));
}

/* The names and kinds of the parameters, which the instances of one function must share. */
static const char *shape_of(PythonParameters parameters)
{
    Text shape = {0};
    EACH(parameter, parameters)
        text_put(&shape, format("%s %d,", parameter->name, parameter->kind));
    return text_string(&shape);
}

/* Something that the module can call in the library. */
static json_t *new_entry(const char *name, PythonParameters parameters)
{
    json_t *entry = new_data();
    Strings converters = {0};
    Strings descriptors = {0};
    EACH(parameter, parameters) {
        PUSH(converters, parameter->converter);
        if (parameter->descriptor)
            PUSH(descriptors, parameter->descriptor);
    }
    set_text(entry, "name", name);
    set_strings(entry, "converters", converters);
    set_strings(entry, "descriptors", descriptors);
    set_number(entry, "descriptor_count", (long long)descriptors.count);
    return entry;
}

static void add_launch(json_t *data, const Kernel *kernel, PythonParameters parameters)
{
    json_t *entry = add_item(data, "launches", new_entry(kernel->name, parameters));
    add_item(data, "defined", json_incref(entry));
    Strings arguments = {0};
    if (kernel->kind == KERNEL_TEAM)
        PUSH(arguments, "*kgen_team_grid");
    for (int n = 0; n < kernel->rank; n++)
        PUSH(arguments, format("kgen_ranges[%d]", n));
    EACH(parameter, kernel->parameters)
        if (is_launched(parameter))
            PUSH(arguments,
                 format("kgen_unpacked<%s%s>(kgen_arguments[%d]).kgen_value",
                        parameter->type.before, parameter->type.after,
                        argument_number(kernel, (int)(parameter - kernel->parameters.items))));
    set_strings(entry, "launcher_arguments", arguments);
}

static Callable *new_callable(Callables *callables, const char *name, const Kernel *kernel)
{
    Callable *callable = NEW(Callable);
    *callable = (Callable){.name = name, .doc = kernel->doc};
    PUSH(callables->in_order, callable);
    map_put(&callables->by_name, name, callable);
    return callable;
}

/* A kernel may have its template's name, and its function then stands for all the instances. */
static void join_template(Callables *callables, const Kernel *kernel)
{
    const Callable *own = map_get(&callables->by_name, kernel->name);
    const PythonParameters parameters = own->signatures.items[0];
    Callable *all = map_get(&callables->by_name, kernel->overload);
    all = all ? all : new_callable(callables, kernel->overload, kernel);
    all->is_template = true;
    if (all == own ||
        (all->signatures.count && !equal(shape_of(parameters), shape_of(all->signatures.items[0]))))
        return;
    PUSH(all->instances, kernel->name);
    PUSH(all->signatures, parameters);
}

static void add_kernels(json_t *data, Map *names, const Module *module)
{
    Callables callables = {0};
    EACH(kernel, module->kernels) {
        if (kernel->loop)
            continue;
        const PythonParameters parameters = python_parameters(kernel);
        add_launch(data, kernel, parameters);
        Callable *own = new_callable(&callables, kernel->name, kernel);
        PUSH(own->instances, kernel->name);
        PUSH(own->signatures, parameters);
    }
    EACH(kernel, module->kernels)
        if (kernel->overload)
            join_template(&callables, kernel);
    EACH(callable, callables.in_order)
        reserve_python_name(names, (*callable)->name);
    EACH(callable, callables.in_order) {
        add_function(data, names, *callable);
        if ((*callable)->is_template) {
            json_t *item = add_item(data, "templates", new_data());
            set_text(item, "name", (*callable)->name);
            set_strings(item, "instances", (*callable)->instances);
        }
    }
}

static void add_copy(json_t *data, const char *name, PythonParameter parameter)
{
    json_t *entry = add_item(data, "copies", new_entry(name, (PythonParameters){&parameter, 1}));
    if (parameter.kind != PYTHON_VALUE)
        add_item(data, "defined", json_incref(entry));
}

static void add_symbol(json_t *data, Map *names, const DeviceSymbol *symbol)
{
    const char *upload = format("%s_upload", symbol->name);
    const char *download = format("%s_download", symbol->name);
    const PythonParameter source = python_symbol_parameter(symbol, false);
    add_copy(data, upload, source);
    add_copy(data, download, python_symbol_parameter(symbol, true));
    json_t *item = add_item(data, symbol->number.is_single ? "numbers" : "tables", new_data());
    set_text(item, "name", symbol->name);
    set_text(item, "upload", export_name(data, names, upload));
    set_text(item, "download", export_name(data, names, download));
    set_text(item, "hint", source.hint);
    set_text(item, "description", source.description);
    set_text(item, "converter", source.converter);
}

static const char *support_code(void)
{
    const EmbeddedFile *file = embedded_files;
    while (!equal(file->name, "python/support.py"))
        file++;
    return file->text;
}

PythonTexts render_python(const Module *module, const Options *options)
{
    json_t *data = new_data();
    Map names = {0};
    add_kernels(data, &names, module);
    EACH(symbol, module->symbols)
        add_symbol(data, &names, symbol);
    const char *support = support_code();
    const char *definitions = render("python/definitions", data);
    const char *input_name = python_escaped(path_name(options->input), false);
    set_text(data, "input_name", input_name);
    set_text(data, "library", python_escaped(options->python_library, true));
    set_text(data, "support", support);
    set_text(data, "definitions", definitions);
    /* The module finds this name only in a library whose entry points take what it packs. */
    const uint64_t hash = hash_text(format("%s%s%s", input_name, support, definitions));
    set_text(data, "stamp", format("kgen_stamp_%016" PRIx64, hash));
    return (PythonTexts){render("python/module", data), render("python/entries", data)};
}
