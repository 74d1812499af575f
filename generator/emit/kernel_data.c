#include "emit/kernel_data.h"

#include "analyse/subscripts.h"
#include "emit/axes_data.h"
#include "emit/device_text.h"
#include "emit/footprint_data.h"
#include "emit/intervals.h"
#include "emit/loop_data.h"
#include "emit/race_data.h"
#include "emit/symbol_data.h"
#include "emit/variant_data.h"
#include "plan/advice.h"
#include "plan/legality.h"

#include <string.h>

const char *limit_text(int64_t limit)
{
    return limit == INT64_MIN   ? "INT64_MIN"
           : limit == INT64_MAX ? "INT64_MAX"
                                : format("%lld", (long long)limit);
}

static json_t *parameter_data(const Kernel *kernel, const Parameter *parameter)
{
    json_t *data = new_data();
    set_text(data, "parameter", parameter->name);
    set_text(data, "before", parameter->type.before);
    set_text(data, "after", parameter->type.after);
    if (parameter->type_in_c.before) {
        set_text(data, "before_in_c", parameter->type_in_c.before);
        set_text(data, "after_in_c", parameter->type_in_c.after);
    }
    if (parameter->role == ROLE_INDEX) {
        const char *with_space = parameter->type.before;
        set_text(data, "integer", slice(with_space, strlen(with_space) - 1));
        set_text(data, "min", limit_text(parameter->limits.min));
        set_text(data, "max", limit_text(parameter->limits.max));
    } else if (parameter->role == ROLE_REDUCE) {
        set_flag(data, "is_total", true);
        set_text(data, "element", parameter->element);
        set_text(data, "operation", operation_text(kernel, parameter));
        set_number(data, "section_length", parameter->length);
        set_text(data, "combine", parameter->combine);
        set_text(data, "init", parameter->init);
    }
    return data;
}

/* A name for one of the launcher's own parameters, which must differ from the function's. */
static const char *unused_name(const Kernel *kernel, const char *wanted)
{
    EACH(parameter, kernel->parameters)
        if (equal(parameter->name, wanted))
            return format("kgen_the_%s", wanted);
    return wanted;
}

/* Each list selects the parameters of some roles. A parameter is one item, which they share. */
json_t *call_data(const Kernel *kernel)
{
    json_t *data = new_data();
    json_t *indices[KGEN_MAX_INDICES] = {0};
    EACH(parameter, kernel->parameters) {
        json_t *item = parameter_data(kernel, parameter);
        const Role role = parameter->role;
        if (role == ROLE_INDEX)
            indices[parameter->position] = item;
        if (is_launched(parameter))
            add_item(data, "launched", json_incref(item));
        if (role == ROLE_REDUCE)
            add_item(data, "totals", json_incref(item));
        if (parameter->type_in_c.before)
            set_flag(data, "differs_in_c", true);
        if (role == ROLE_FINAL)
            set_text(data, "final", parameter->name);
        if (role == ROLE_ACTIVE || role == ROLE_TEAM)
            set_flag(data, "needs_place", true);
    }
    for (int n = 0; n < kernel->rank; n++) {
        add_item(data, "indices", json_incref(indices[n]));
        add_item(data, "axes", json_incref(indices[kernel->rank - 1 - n]));
    }
    set_text(data, "stream", unused_name(kernel, "stream"));
    set_text(data, "grid", unused_name(kernel, "grid"));
    return data;
}

/* The pointers that kgen::wait_for_earlier_kernels() keeps from being loaded too early. */
static Strings waiting_arrays(const Kernel *kernel)
{
    Strings names = {0};
    EACH(array, kernel->accesses.arrays)
        PUSH(names, kernel->parameters.items[array->parameter].name);
    return names;
}

/* A pointer inside a struct becomes restrict by being passed again, as an argument of its own.
 * Returns how many such arguments the launcher passes. */
static int add_rebound_members(json_t *data, const Plan *plan)
{
    const Kernel *kernel = plan->kernel;
    bool are_rebound = false;
    EACH(variant, plan->variants)
        are_rebound |= variant->rebinds_members;
    int count = 0;
    EACH(array, kernel->accesses.arrays) {
        if (!are_rebound || !array->is_member)
            continue;
        json_t *member = add_item(data, "members", new_data());
        set_number(member, "number", ++count);
        set_text(member, "holder", kernel->parameters.items[array->parameter].name);
        set_number(member, "offset", array->member_offset);
    }
    return count;
}

static void add_explanation(json_t *data, const Plan *plan, const Kernel *with_results)
{
    Strings descriptions = {0};
    EACH(array, with_results->accesses.arrays)
        PUSH(descriptions, describe_array(array));
    set_strings(data, "array_descriptions", descriptions);
    set_strings(data, "reasons", plan->reasons);
    set_strings(data, "advice", plan->advice);
}

json_t *kernel_data(const Plan *plan)
{
    const Kernel *kernel = plan->kernel;
    const Kernel *with_results = with_result_arrays(kernel);
    json_t *data = call_data(kernel);
    set_text(data, "name", kernel->name);
    set_text(data, "function", kernel->function);
    set_text(data, "own_entry", kernel->global.why_unwrapped ? kernel->global.name : NULL);
    set_text(data, "fingerprint", kernel->fingerprint);
    set_number(data, "line", kernel->where.line);
    set_number(data, "rank", kernel->rank);
    set_text(data, "piece_type", piece_type(kernel));
    set_number(data, "shared_bytes", kernel->request.shared);
    const int *cluster = kernel->request.cluster;
    if (cluster[0])
        set_text(data, "cluster", format("%d, %d, %d", cluster[0], cluster[1], cluster[2]));
    set_flag(data, "needs_cxx", kernel->needs_cxx);
    set_number(data, "argument_count",
               argument_number(kernel, (int)kernel->parameters.count) +
                   add_rebound_members(data, plan));
    if (can_wait(kernel))
        set_strings(data, "waiting_arrays", waiting_arrays(kernel));
    if (kernel->loop)
        add_loop_data(data, kernel);
    if (first_subscripted(kernel))
        add_axes_data(data, kernel);
    add_footprint_data(data, with_results);
    add_race_data(data, kernel);
    add_symbol_uses(data, kernel);
    add_explanation(data, plan, with_results);
    set_number(data, "variant_count", (long long)plan->variants.count);
    EACH(variant, plan->variants)
        add_item(data, "variants", variant_data(data, kernel, variant));
    return data;
}
