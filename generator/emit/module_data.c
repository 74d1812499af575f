#include "emit/module_data.h"

#include "emit/assumption_data.h"
#include "emit/input_text.h"
#include "emit/kernel_data.h"
#include "emit/lane_data.h"
#include "emit/layout_data.h"
#include "emit/macro_data.h"
#include "emit/symbol_data.h"
#include "support/files.h"
#include "support/map.h"

#include <ctype.h>

static const char *as_identifier(const char *text)
{
    char *name = format("%s", text);
    for (char *at = name; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    return name;
}

/* What tells one C++ overload from another. */
static const char *signature_of(const Kernel *kernel)
{
    Text text = {0};
    text_put(&text,
             format("%s %d", kernel->overload ? kernel->overload : kernel->name, kernel->rank));
    EACH(parameter, kernel->parameters)
        if (is_launched(parameter))
            text_put(&text, format(",%s", parameter->canonical_type));
    return text_string(&text);
}

/* A template's instance gets a C++ overload, unless another kernel's would be the same. */
static void add_kernels(json_t *data, Plans plans)
{
    Map signatures = {0};
    EACH(plan, plans) {
        const char *signature = signature_of(plan->kernel);
        const bool is_repeated = map_get(&signatures, signature);
        map_put(&signatures, signature, is_repeated ? (void *)&signatures : plan);
    }
    EACH(plan, plans) {
        json_t *item = add_item(data, "kernels", kernel_data(plan));
        const Kernel *kernel = plan->kernel;
        add_chosen_types(item, kernel);
        if (kernel->overload && !equal(kernel->overload, kernel->name) &&
            map_get(&signatures, signature_of(kernel)) == plan) {
            set_text(item, "overload", kernel->overload);
            add_item(data, "overloads", json_incref(item));
        }
    }
}

static void add_prerequisites(json_t *data, const Module *module)
{
    EACH(needed, module->prerequisites) {
        json_t *item =
            add_item(data, needed->needs_cxx ? "cxx_prerequisites" : "c_prerequisites", new_data());
        set_text(item, "header", needed->include);
        set_flag(item, "is_copied", needed->is_copied);
        set_text(item, "declaration", needed->declaration);
        set_strings(item, "namespaces", needed->namespaces);
    }
}

/* For the header's guard and its private names. Inputs in different folders may share a name, but
 * their launchers may not, so the first of those is a part of it. */
static const char *file_id(const Module *module, Plans plans, const Options *options)
{
    const char *stem = as_identifier(path_without_extension(path_name(options->input)));
    const char *first_name = plans.count             ? plans.items[0].kernel->name
                             : module->symbols.count ? module->symbols.items[0].name
                                                     : "empty";
    return format("%s%s_%s", isalpha((unsigned char)*stem) ? "" : "x", stem, first_name);
}

/* The headers under <kgen/> that only some sources need. */
static Strings extra_headers(const Module *module, const Backend *backend, bool has_lane_loops,
                             bool checks_signatures)
{
    bool has_loops_in_place = false;
    EACH(kernel, module->kernels)
        has_loops_in_place |= kernel->loop != NULL;
    Strings headers = {0};
    if (backend->differs_from_cuda && !module->is_written_for_hip)
        PUSH(headers, "amd/cuda_meaning.h");
    if (has_lane_loops)
        PUSH(headers, backend->is_gpu ? "wrapper/lane_loops.h" : "wrapper/host_lanes.h");
    if (has_loops_in_place)
        PUSH(headers, "wrapper/in_place.h");
    if (checks_signatures)
        PUSH(headers, "wrapper/signature.h");
    if (module->is_c)
        PUSH(headers, "c_initialisers.h");
    return headers;
}

static void add_language_data(json_t *data, const Module *module)
{
    set_flag(data, "is_c", module->is_c);
    set_text(data, "c_support", module->c_support);
    set_flag(data, "has_complex", module->has_complex);
    set_flag(data, "complex_is_in_c", module->is_c);
    set_flag(data, "complex_converts_to_real", module->complex_converts_to_real);
    EACH(kernel, module->kernels) {
        if (has_effect(kernel, EFFECT_C_COMPLEX))
            set_flag(data, "has_built_in_complex", true);
        if (has_effect(kernel, EFFECT_BARRIER) || has_effect(kernel, EFFECT_WARP))
            set_flag(data, "has_barrier", true);
    }
    set_strings(data, "extern_shared", module->extern_shared);
}

json_t *module_data(const Module *module, Plans plans, const Options *options)
{
    const Backend *backend = options->backend;
    const char *input = c_escaped(options->input);
    json_t *data = new_data();
    set_text(data, "input", input);
    set_text(data, "input_name", c_escaped(path_name(options->input)));
    set_text(data, "source", c_escaped(options->source));
    if (module->host_source)
        set_text(data, "host_source", path_between(options->source, options->host_source));
    set_text(data, "file_id", file_id(module, plans, options));
    set_text(data, "backend", backend->name);
    set_text(data, "backend_macro", backend->macro);
    if (!backend->is_gpu && options->warp_size != NARROWEST_WARP)
        set_number(data, "forced_warp_size", options->warp_size);
    set_number(data, "abi_version", KGEN_ABI_VERSION);
    add_language_data(data, module);
    add_symbols(data, module);
    add_kernels(data, plans);
    add_prerequisites(data, module);
    add_layouts(data, module);
    add_macros(data, module, options);
    const bool checks_signatures = add_assumption_data(data, plans, options);
    const Edits lane_copies = lane_functions(module, plans, options);
    set_text(data, "input_text", edited_input(module, lane_copies, input));
    set_strings(data, "extra_headers",
                extra_headers(module, backend, lane_copies.count > 0, checks_signatures));
    return data;
}
