#include "emit/kernel_data.h"

#include "analyse/subscripts.h"
#include "emit/axes_data.h"
#include "emit/footprint_data.h"
#include "emit/intervals.h"
#include "emit/lane_data.h"
#include "emit/loop_data.h"
#include "emit/operation_text.h"
#include "emit/race_data.h"
#include "emit/symbol_data.h"
#include "emit/window_data.h"
#include "plan/advice.h"
#include "plan/legality.h"

#include <string.h>

const char *limit_text(int64_t limit)
{
    return limit == INT64_MIN   ? "INT64_MIN"
           : limit == INT64_MAX ? "INT64_MAX"
                                : format("%lld", (long long)limit);
}

/* For a name that no outer item has. Leaving the false ones out saves much memory. */
static void note_flag(json_t *data, const char *key, bool flag)
{
    if (flag)
        set_flag(data, key, true);
}

static json_t *parameter_data(const Kernel *kernel, const Parameter *parameter)
{
    static const char *const roles[] = {"is_value", "is_index",  "is_active", "is_team",
                                        "is_total", "is_object", "is_final"};
    json_t *data = new_data();
    set_text(data, "parameter", parameter->name);
    set_flag(data, roles[parameter->role], true);
    set_text(data, "before", parameter->type.before);
    set_text(data, "after", parameter->type.after);
    if (parameter->type_in_c.before) {
        set_text(data, "before_in_c", parameter->type_in_c.before);
        set_text(data, "after_in_c", parameter->type_in_c.after);
    }
    set_text(data, "wrapped_in", parameter->wrapped_in);
    note_flag(data, "needs_copy", parameter->needs_copy);
    if (parameter->role == ROLE_INDEX) {
        set_text(data, "integer",
                 slice(parameter->type.before, strlen(parameter->type.before) - 1));
        set_text(data, "min", limit_text(parameter->limits.min));
        set_text(data, "max", limit_text(parameter->limits.max));
    } else if (parameter->role == ROLE_REDUCE) {
        set_flag(data, "is_reference", parameter->is_reference);
        set_text(data, "element", parameter->element);
        set_text(data, "operation", operation_text(kernel, parameter));
        if (parameter->length)
            set_number(data, "section_length", parameter->length);
        set_text(data, "combine", parameter->combine);
        set_text(data, "init", parameter->init);
    } else if (parameter->is_pointer) {
        /* A reference cannot bind to the wrapper's own pointer if that is restrict. */
        set_flag(data, "is_reference", parameter->is_reference);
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
    json_t *indices[KGEN_MAX_INDICES] = {0};
    EACH(parameter, kernel->parameters) {
        json_t *item = parameter_data(kernel, parameter);
        const Role role = parameter->role;
        if (role == ROLE_OBJECT)
            add_item(data, "objects", item);
        else
            add_item(data, "passed", item);
        if (role == ROLE_INDEX)
            indices[parameter->position] = item;
        if (is_launched(parameter))
            add_item(data, "launched", json_incref(item));
        if (role == ROLE_REDUCE)
            add_item(data, "totals", json_incref(item));
        note_flag(data, "differs_in_c", parameter->type_in_c.before);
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
}

static json_t *launched_data(const json_t *data, const Kernel *kernel, int parameter)
{
    const int position = argument_number(kernel, parameter) - (kernel->rank > 0);
    return json_array_get(json_object_get(data, "launched"), (size_t)position);
}

/* The arrays that a waiting wrapper must hide. */
static void add_waiting_arrays(json_t *data, const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays)
        add_item(data, "waiting_arrays",
                 json_incref(launched_data(data, kernel, array->parameter)));
}

static void add_rebound_members(json_t *data, const Kernel *kernel)
{
    long long count = 0;
    EACH(array, kernel->accesses.arrays) {
        if (!array->is_member)
            continue;
        json_t *member = add_item(data, "members", new_data());
        set_number(member, "number", ++count);
        set_text(member, "holder", kernel->parameters.items[array->parameter].name);
        set_number(member, "offset", array->member_offset);
        set_flag(member, "is_written", array->is_stored);
    }
}

static bool is_restrict_in(const Variant *variant, const Kernel *kernel, int position)
{
    const Parameter *parameter = &kernel->parameters.items[position];
    if ((variant->flags & KGEN_VARIANT_IN_PLACE) || parameter->role != ROLE_VALUE ||
        !parameter->is_pointer)
        return false;
    if (variant->flags & KGEN_VARIANT_DISJOINT)
        EACH(array, kernel->accesses.arrays)
            if (array->parameter == position)
                return true;
    return variant->lifts_restrict && parameter->is_restrict;
}

/* The wrapper's own parameters: those of the launcher, some of them restrict. */
static void add_declared(json_t *data, const json_t *of_kernel, const Kernel *kernel,
                         const Variant *variant)
{
    for (int n = 0; n < (int)kernel->parameters.count; n++) {
        if (!is_launched(&kernel->parameters.items[n]))
            continue;
        json_t *item = json_incref(launched_data(of_kernel, kernel, n));
        const Parameter *parameter = &kernel->parameters.items[n];
        if (parameter->is_grid_constant && !variant->rebinds_members) {
            item = json_copy(item);
            set_flag(item, "is_grid_constant", true);
        } else if (is_restrict_in(variant, kernel, n)) {
            item = new_data();
            set_text(item, "before", format("%s__restrict__ ", parameter->type.before));
            set_text(item, "parameter", parameter->name);
            set_text(item, "after", parameter->type.after);
        }
        add_item(data, "declared", item);
    }
}

static json_t *variant_data(const Variant *variant)
{
    static const char *const walkers[] = {"is_whole_team", "is_guarded", "is_staged",
                                          "is_clamped",    "is_loop",    "is_tiled",
                                          "is_shared_out"};
    static const struct {
        unsigned flag;
        const char *key, *constant;
    } flags[] = {{KGEN_VARIANT_DISJOINT, "is_disjoint", "DISJOINT"},
                 {KGEN_VARIANT_LARGE, "is_large", "LARGE"},
                 {KGEN_VARIANT_ALIGN_ROWS, NULL, "ALIGN_ROWS"},
                 {KGEN_VARIANT_STRIDES, "strides", "STRIDES"},
                 {KGEN_VARIANT_HOST_LOOP, NULL, "HOST_LOOP"},
                 {KGEN_VARIANT_UNBOUNDED, "is_unbounded", "UNBOUNDED"},
                 {KGEN_VARIANT_ANY_BLOCK, "takes_any_block", "ANY_BLOCK"},
                 {KGEN_VARIANT_WAITS, "waits", "WAITS"},
                 {KGEN_VARIANT_WHOLE_WARPS, NULL, "WHOLE_WARPS"},
                 {KGEN_VARIANT_OWN_ENTRY, NULL, "OWN_ENTRY"},
                 {KGEN_VARIANT_ONE_GRID, NULL, "ONE_GRID"},
                 {KGEN_VARIANT_WHOLE_TILES, NULL, "WHOLE_TILES"},
                 {KGEN_VARIANT_IN_PLACE, NULL, "IN_PLACE"},
                 {KGEN_VARIANT_SCANS, NULL, "SCANS"},
                 {KGEN_VARIANT_LANE_LOOPS, NULL, "LANE_LOOPS"},
                 {KGEN_VARIANT_BLOCK_OF_LANES, "is_block_of_lanes", "BLOCK_OF_LANES"},
                 {KGEN_VARIANT_DOUBLE_BATCH, NULL, "DOUBLE_BATCH"},
                 {KGEN_VARIANT_FAR_ORIGIN, NULL, "FAR_ORIGIN"},
                 {KGEN_VARIANT_COOPERATIVE, NULL, "COOPERATIVE"},
                 {KGEN_VARIANT_CLUSTERS, NULL, "CLUSTERS"},
                 {KGEN_VARIANT_BY_LENGTH, "is_by_length", "BY_LENGTH"}};
    json_t *data = new_data();
    set_text(data, "suffix", variant->suffix);
    set_flag(data, walkers[variant->walker], true);
    Strings constants = {0};
    for (size_t n = 0; n < COUNT_OF(flags); n++) {
        if (variant->flags & flags[n].flag) {
            if (flags[n].key)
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
    set_number(data, "sweep", variant->sweep);
    set_number(data, "rows", variant->rows);
    set_number(data, "vector", variant->vector);
    set_number(data, "lanes", variant->lanes);
    set_number(data, "min_indices_per_sm", variant->min_indices_per_sm);
    set_number(data, "min_blocks", variant->min_blocks);
    set_number(data, "min_warps_per_eu", variant->min_warps_per_eu);
    if (variant->walker == WALK_LOOP)
        set_number(data, "grain", variant->grain);
    note_flag(data, "has_tiling", variant->walker != WALK_LOOP && variant->walker != WALK_LANES);
    note_flag(data, "has_second_bound", variant->min_blocks || variant->min_warps_per_eu);
    note_flag(data, "has_items", variant->items > 1);
    note_flag(data, "has_sweep", variant->sweep > 1);
    note_flag(data, "has_unusual_tiling",
              variant->sweep > 1 || variant->rows > 1 || variant->flags & KGEN_VARIANT_STRIDES);
    note_flag(data, "rebinds_members", variant->rebinds_members);
    note_flag(data, "hides_pointers", variant->hides_pointers);
    note_flag(data, "has_lanes", variant->lanes > 1 && variant->walker != WALK_LANES);
    note_flag(data, "lifts_restrict", variant->lifts_restrict);
    note_flag(data, "counts", variant->counts);
    note_flag(data, "is_vectorised", variant->is_vectorised);
    if (variant->architecture)
        set_text(data, "architecture", variant->architecture);
    if (variant->candidate)
        set_text(data, "candidate", variant->candidate);
    return data;
}

json_t *call_data(const Kernel *kernel)
{
    json_t *data = new_data();
    set_text(data, "callee", kernel->callee);
    add_parameter_lists(data, kernel);
    return data;
}

json_t *kernel_data(const Plan *plan)
{
    const Kernel *kernel = plan->kernel;
    json_t *data = call_data(kernel);
    set_text(data, "name", kernel->name);
    set_text(data, "function", kernel->function);
    set_text(data, "own_entry", kernel->global.why_unwrapped ? kernel->global.name : NULL);
    set_text(data, "fingerprint", kernel->fingerprint);
    set_number(data, "line", kernel->where.line);
    set_number(data, "rank", kernel->rank);
    note_flag(data, "is_folded", kernel->rank > KGEN_MAX_RANK);
    set_number(data, "shared_bytes", kernel->request.shared);
    const int *cluster = kernel->request.cluster;
    if (cluster[0])
        set_text(data, "cluster", format("%d, %d, %d", cluster[0], cluster[1], cluster[2]));
    set_flag(data, "needs_cxx", kernel->needs_cxx);
    if (kernel->loop)
        add_loop_data(data, kernel);
    const Kernel *with_results = with_result_arrays(kernel);
    add_footprint_data(data, with_results);
    add_race_data(data, kernel);
    add_symbol_uses(data, kernel);
    if (can_wait(kernel))
        add_waiting_arrays(data, kernel);
    bool rebinds_members = false;
    EACH(variant, plan->variants) {
        json_t *item = add_item(data, "variants", variant_data(variant));
        add_declared(item, data, kernel, variant);
        if (variant->window || variant->tile)
            add_window_data(item, data, kernel, variant);
        if (variant->shared_loops)
            add_lane_variant_data(item, kernel, variant);
        rebinds_members |= variant->rebinds_members;
    }
    if (first_subscripted(kernel))
        add_axes_data(data, plan);
    if (rebinds_members)
        add_rebound_members(data, kernel);
    set_number(data, "argument_count",
               argument_number(kernel, (int)kernel->parameters.count) +
                   (long long)json_array_size(json_object_get(data, "members")));
    Strings descriptions = {0};
    EACH(array, with_results->accesses.arrays)
        PUSH(descriptions, describe_array(array));
    set_strings(data, "array_descriptions", descriptions);
    set_number(data, "variant_count", (long long)plan->variants.count);
    set_strings(data, "reasons", plan->reasons);
    set_strings(data, "advice", plan->advice);
    return data;
}
