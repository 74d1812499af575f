#include "emit/view.h"

#include "support/files.h"
#include "support/map.h"

#include <ctype.h>
#include <string.h>

static const char *as_identifier(const char *text)
{
    char *name = format("%s", text);
    for (char *at = name; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    return name;
}

static const char *limit_text(int64_t limit)
{
    return limit == INT64_MIN   ? "INT64_MIN"
           : limit == INT64_MAX ? "INT64_MAX"
                                : format("%lld", (long long)limit);
}

static json_t *view_of_parameter(const Kernel *kernel, const Parameter *parameter)
{
    static const char *const roles[] = {"is_value", "is_index", "is_active",
                                        "is_team",  "is_total", "is_object"};
    static const char *const accesses[] = {NULL, "reads", "writes", "updates"};
    json_t *data = new_data();
    set_text(data, "parameter", parameter->name);
    set_flag(data, roles[parameter->role], true);
    set_text(data, "before", parameter->type.before);
    set_text(data, "after", parameter->type.after);
    set_text(data, "wrapped_in", parameter->wrapped_in);
    if (parameter->role == ROLE_INDEX) {
        set_text(data, "integer",
                 slice(parameter->type.before, strlen(parameter->type.before) - 1));
        set_text(data, "min", limit_text(parameter->limits.min));
        set_text(data, "max", limit_text(parameter->limits.max));
    } else if (parameter->role == ROLE_REDUCE) {
        set_flag(data, "is_reference", parameter->is_reference);
        set_text(data, "element", parameter->element);
        set_text(data, "operation", parameter->operation);
        set_text(data, "combine", parameter->combine);
        set_text(data, "init", parameter->init);
    } else if (parameter->is_pointer) {
        /* A reference cannot bind to the wrapper's own pointer if that is restrict. */
        set_flag(data, "is_reference", parameter->is_reference);
        set_flag(data, "is_restrict", parameter->is_restrict);
        set_text(data, "access", kernel->elementwise.why ? NULL : accesses[parameter->access]);
        set_flag(data, "is_written", parameter->access & ACCESS_WRITE);
    }
    return data;
}

static const char *unused_name(const Kernel *kernel, const char *wanted)
{
    EACH(parameter, kernel->parameters)
        if (equal(parameter->name, wanted))
            return format("kgen_the_%s", wanted);
    return wanted;
}

/* Every argument list is a selection of the parameters by role, and is made here. */
static void add_parameter_lists(json_t *data, const Kernel *kernel)
{
    json_t *indices[KGEN_MAX_RANK] = {0};
    EACH(parameter, kernel->parameters) {
        json_t *item = view_of_parameter(kernel, parameter);
        const Role role = parameter->role;
        if (role == ROLE_OBJECT)
            add_item(data, "objects", item);
        else
            add_item(data, "passed", item);
        if (role == ROLE_INDEX)
            indices[parameter->position] = item;
        if (role == ROLE_VALUE || role == ROLE_OBJECT || role == ROLE_REDUCE) {
            add_item(data, "launched", json_incref(item));
        }
        if (role == ROLE_REDUCE)
            add_item(data, "totals", json_incref(item));
        if (parameter->access && !kernel->elementwise.why)
            add_item(data, "arrays", json_incref(item));
        if (role == ROLE_ACTIVE || role == ROLE_TEAM)
            set_flag(data, "needs_place", true);
    }
    for (int n = 0; n < kernel->rank; n++) {
        add_item(data, "indices", json_incref(indices[n]));
        add_item(data, "axes", json_incref(indices[kernel->rank - 1 - n]));
    }
    set_number(data, "argument_count",
               (long long)json_array_size(json_object_get(data, "launched")) + (kernel->rank > 0));
    set_text(data, "stream", unused_name(kernel, "stream"));
    set_text(data, "grid", unused_name(kernel, "grid"));
}

static json_t *view_of_variant(const Variant *variant)
{
    static const char *const walkers[] = {"is_whole_team", "is_guarded", "is_staged", "is_clamped",
                                          "is_loop"};
    static const struct {
        unsigned flag;
        const char *key, *constant;
    } flags[] = {{KGEN_VARIANT_DISJOINT, "is_disjoint", "DISJOINT"},
                 {KGEN_VARIANT_LARGE, "is_large", "LARGE"},
                 {KGEN_VARIANT_ALIGN_ROWS, "aligns_rows", "ALIGN_ROWS"},
                 {KGEN_VARIANT_STRIDES, "strides", "STRIDES"},
                 {KGEN_VARIANT_HOST_LOOP, "is_host_loop", "HOST_LOOP"},
                 {KGEN_VARIANT_UNBOUNDED, "is_unbounded", "UNBOUNDED"},
                 {KGEN_VARIANT_ANY_BLOCK, "takes_any_block", "ANY_BLOCK"},
                 {KGEN_VARIANT_PAIRS_ROWS, "pairs_rows", "PAIRS_ROWS"},
                 {KGEN_VARIANT_WAITS, "waits", "WAITS"}};
    json_t *data = new_data();
    set_text(data, "suffix", variant->suffix);
    set_flag(data, walkers[variant->walker], true);
    Strings constants = {0};
    for (size_t n = 0; n < COUNT_OF(flags); n++) {
        if (variant->flags & flags[n].flag) {
            set_flag(data, flags[n].key, true);
            PUSH(constants, flags[n].constant);
        }
    }
    set_strings(data, "flags", constants);
    set_number(data, "block_x", variant->block[0]);
    set_number(data, "block_y", variant->block[1]);
    set_number(data, "block_z", variant->block[2]);
    set_number(data, "max_threads", variant->max_threads);
    set_number(data, "items", variant->items);
    set_number(data, "vector", variant->vector);
    set_number(data, "lanes", variant->lanes);
    set_number(data, "min_indices_per_sm", variant->min_indices_per_sm);
    set_number(data, "min_blocks", variant->min_blocks);
    set_number(data, "min_warps_per_eu", variant->min_warps_per_eu);
    set_number(data, "grain", variant->grain);
    set_flag(data, "has_second_bound", variant->min_blocks || variant->min_warps_per_eu);
    set_flag(data, "has_items", variant->items > 1);
    set_flag(data, "has_lanes", variant->lanes > 1);
    set_flag(data, "lifts_restrict", variant->lifts_restrict);
    set_flag(data, "is_vectorised", variant->is_vectorised);
    set_text(data, "architecture", variant->architecture);
    set_text(data, "candidate", variant->candidate);
    return data;
}

/* What tells one C++ overload from another. */
static const char *signature_of(const Kernel *kernel)
{
    Text text = {0};
    text_put(&text,
             format("%s %d", kernel->overload ? kernel->overload : kernel->name, kernel->rank));
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_VALUE || parameter->role == ROLE_OBJECT ||
            parameter->role == ROLE_REDUCE)
            text_put(&text, format(",%s", parameter->canonical_type));
    return text_string(&text);
}

static json_t *view_of_kernel(const Plan *plan, const Map *signatures)
{
    const Kernel *kernel = plan->kernel;
    json_t *data = new_data();
    const bool is_unique = map_get(signatures, signature_of(kernel)) == plan;
    set_text(data, "name", kernel->name);
    set_text(data, "overload",
             is_unique && kernel->overload && !equal(kernel->overload, kernel->name)
                 ? kernel->overload
                 : NULL);
    set_text(data, "function", kernel->function);
    set_text(data, "callee", kernel->callee);
    set_text(data, "fingerprint", kernel->fingerprint);
    set_number(data, "line", kernel->where.line);
    set_number(data, "rank", kernel->rank);
    set_number(data, "shared_bytes", kernel->request.shared);
    set_flag(data, "needs_cxx", kernel->needs_cxx);
    add_parameter_lists(data, kernel);
    EACH(variant, plan->variants)
        add_item(data, "variants", view_of_variant(variant));
    set_number(data, "variant_count", (long long)plan->variants.count);
    set_strings(data, "reasons", plan->reasons);
    set_strings(data, "advice", plan->advice);
    return data;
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
        json_t *kernel = add_item(data, "kernels", view_of_kernel(plan, &signatures));
        if (json_is_string(json_object_get(kernel, "overload")))
            add_item(data, "overloads", json_incref(kernel));
    }
}

static void add_prerequisites(json_t *data, const Module *module)
{
    EACH(needed, module->prerequisites) {
        json_t *item =
            add_item(data, needed->needs_cxx ? "cxx_prerequisites" : "c_prerequisites", new_data());
        set_text(item, "header", needed->include);
        set_text(item, "declaration", needed->declaration);
        set_strings(item, "namespaces", needed->namespaces);
    }
}

/* The user's macros would otherwise rewrite the words of the wrappers, which come after them. */
static Strings macros_named_in(const char *text, const Module *module)
{
    char *words = format("%s", text);
    for (char *at = words; *at; at++)
        *at = isalnum((unsigned char)*at) || *at == '_' ? *at : ' ';
    Strings names = {0};
    for (const char *word; (word = strsep(&words, " "));)
        if (map_get(&module->macros, word) && !is_one_of(word, "__* KGEN_*"))
            strings_add_once(&names, word);
    return names;
}

json_t *view_of_module(const Module *module, Plans plans, const Options *options)
{
    json_t *data = new_data();
    const char *stem = as_identifier(path_without_extension(path_name(options->input)));
    set_text(data, "input", c_escaped(options->input));
    set_text(data, "input_name", c_escaped(path_name(options->input)));
    set_text(data, "source", c_escaped(options->source));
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
    set_strings(data, "extern_shared", module->extern_shared);
    EACH(symbol, module->symbols) {
        json_t *item = add_item(data, "symbols", new_data());
        set_text(item, "name", symbol->name);
        set_text(item, "variable", symbol->variable);
    }
    add_kernels(data, plans);
    add_prerequisites(data, module);
    add_input_segments(data, module);
    const char *kernels_text = render("kernels", data);
    set_text(data, "kernels_text", kernels_text);
    set_strings(data, "shadowing_macros", macros_named_in(kernels_text, module));
    return data;
}
