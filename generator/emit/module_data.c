#include "emit/module_data.h"

#include "emit/assumption_data.h"
#include "emit/input_data.h"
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

static void add_kernels(json_t *data, Plans plans)
{
    Map signatures = {0};
    EACH(plan, plans) {
        const char *signature = signature_of(plan->kernel);
        map_put(&signatures, signature,
                map_get(&signatures, signature) ? (void *)&signatures : plan);
    }
    EACH(plan, plans) {
        json_t *item = add_item(data, "kernels", kernel_data(plan));
        const Kernel *kernel = plan->kernel;
        add_chosen_types(item, kernel);
        if (kernel->loop)
            set_flag(data, "has_loops_in_place", true);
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

json_t *module_data(const Module *module, Plans plans, const Options *options)
{
    json_t *data = new_data();
    const char *stem = as_identifier(path_without_extension(path_name(options->input)));
    set_text(data, "input", c_escaped(options->input));
    set_text(data, "input_name", c_escaped(path_name(options->input)));
    set_text(data, "source", c_escaped(options->source));
    set_flag(data, "needs_cuda_meaning",
             options->backend->differs_from_cuda && !module->is_written_for_hip);
    if (module->host_source)
        set_text(data, "host_source", path_between(options->source, options->host_source));
    set_text(data, "stem", isalpha((unsigned char)*stem) ? stem : format("x%s", stem));
    /* Inputs in different folders may share a name; launchers may not. */
    set_text(data, "first_name",
             plans.count             ? plans.items[0].kernel->name
             : module->symbols.count ? module->symbols.items[0].name
                                     : "empty");
    set_text(data, "backend", options->backend->name);
    set_text(data, "backend_macro", options->backend->macro);
    set_number(data, "forced_warp_size",
               !options->backend->is_gpu && options->warp_size != 32 ? options->warp_size : 0);
    set_number(data, "abi_version", KGEN_ABI_VERSION);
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
    add_symbols(data, module);
    add_kernels(data, plans);
    add_assumption_data(data, plans, options);
    add_prerequisites(data, module);
    const Edits copies = lane_functions(module, plans, options);
    set_flag(data, "has_lane_loops", copies.count);
    set_flag(data, "is_gpu", options->backend->is_gpu);
    add_input_segments(data, module, copies);
    add_layouts(data, module);
    add_macros(data, module, options);
    return data;
}
