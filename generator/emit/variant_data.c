#include "emit/variant_data.h"

#include "emit/axes_data.h"
#include "emit/call_text.h"
#include "emit/device_text.h"
#include "emit/lane_data.h"
#include "emit/window_data.h"

static const char *body_template(const Kernel *kernel, const Variant *variant)
{
    static const char *const usual[] = {
        [WALK_TEAM] = "wrapper/team",      [WALK_GUARDED] = "wrapper/guarded",
        [WALK_STAGED] = "wrapper/staged",  [WALK_CLAMPED] = "wrapper/clamped",
        [WALK_LOOP] = "wrapper/host_loop", [WALK_TILED] = "wrapper/tiled",
        [WALK_LANES] = "wrapper/lanes"};
    const bool is_loop = variant->walker == WALK_LOOP;
    const bool is_staged = variant->walker == WALK_STAGED;
    if (first_subscripted(kernel))
        return is_loop ? "wrapper/host_axes" : is_staged ? "wrapper/staged_axes" : "wrapper/axes";
    if (is_scan(kernel))
        return is_loop ? "wrapper/host_scan" : is_staged ? "wrapper/staged_scan" : "wrapper/scan";
    return usual[variant->walker];
}

/* The names that only bodies read. */
static void add_body_names(json_t *data, const Kernel *kernel, const Variant *variant)
{
    const unsigned flags = variant->flags;
    set_text(data, "call", call_text(kernel, variant, (Strings){0}));
    set_number(data, "grain", variant->grain);
    set_flag(data, "is_vectorised", variant->is_vectorised);
    set_flag(data, "counts", variant->counts);
    set_flag(data, "rebinds_members", variant->rebinds_members);
    set_flag(data, "waits", flags & KGEN_VARIANT_WAITS);
    set_flag(data, "strides", flags & KGEN_VARIANT_STRIDES);
    set_flag(data, "has_fixed_block", variant->block[0] && !(flags & KGEN_VARIANT_ANY_BLOCK));
    set_flag(data, "has_unusual_tiling",
             variant->sweep > 1 || variant->rows > 1 || flags & KGEN_VARIANT_STRIDES);
    if (variant->window || variant->tile)
        add_window_data(data, kernel, variant);
    if (variant->shared_loops)
        add_lane_variant_data(data, kernel, variant);
    if (first_subscripted(kernel))
        put_subscripted_totals_first(data);
}

/* A body's data is many times the size of its text, so it lives in an arena of its own. */
static void add_body(json_t *of_variant, const json_t *of_kernel, const Kernel *kernel,
                     const Variant *variant)
{
    Arena *lasting = arena_switch(NULL);
    json_t *data = json_copy((json_t *)of_kernel);
    json_object_update(data, of_variant);
    add_body_names(data, kernel, variant);
    const char *body = render(body_template(kernel, variant), data);
    const char *conditions =
        variant->window || variant->tile ? conditions_text(kernel, variant) : NULL;
    Arena *scratch = arena_switch(lasting);
    set_text(of_variant, "body_text", body);
    set_text(of_variant, "conditions_text", conditions);
    arena_free(scratch);
}

static bool is_restrict_in(const Variant *variant, const Kernel *kernel, const Parameter *parameter)
{
    if ((variant->flags & KGEN_VARIANT_IN_PLACE) || parameter->role != ROLE_VALUE ||
        !parameter->is_pointer)
        return false;
    if (variant->flags & KGEN_VARIANT_DISJOINT)
        EACH(array, kernel->accesses.arrays)
            if (array->parameter == parameter - kernel->parameters.items)
                return true;
    return variant->lifts_restrict && parameter->is_restrict;
}

static const char *declaration_in(const Variant *variant, const Kernel *kernel,
                                  const Parameter *parameter)
{
    const Declarator type = parameter->type;
    if (parameter->is_grid_constant && !variant->rebinds_members)
        return format("const __grid_constant__ %s%s%s", type.before, parameter->name, type.after);
    return format("%s%s%s%s", type.before,
                  is_restrict_in(variant, kernel, parameter) ? "__restrict__ " : "",
                  parameter->name, type.after);
}

/* The piece of the range, then the launcher's parameters, then any members passed again. */
static const char *wrapper_parameters(const Kernel *kernel, const Variant *variant)
{
    Strings declarations = {0};
    if (kernel->rank)
        PUSH(declarations, format("const %s kgen_part", piece_type(kernel)));
    EACH(parameter, kernel->parameters)
        if (is_launched(parameter))
            PUSH(declarations, declaration_in(variant, kernel, parameter));
    int members = 0;
    EACH(array, kernel->accesses.arrays)
        if (variant->rebinds_members && array->is_member)
            PUSH(declarations, format("%svoid *__restrict__ kgen_member%d",
                                      array->is_stored ? "" : "const ", ++members));
    return join(declarations, ", ");
}

static const char *variant_flags_text(unsigned flags)
{
#define FLAG(name)                                                                                 \
    {                                                                                              \
        KGEN_VARIANT_##name, "KGEN_VARIANT_" #name                                                 \
    }
    static const FlagName names[] = {
        FLAG(DISJOINT),     FLAG(LARGE),      FLAG(ALIGN_ROWS),  FLAG(STRIDES),
        FLAG(HOST_LOOP),    FLAG(UNBOUNDED),  FLAG(ANY_BLOCK),   FLAG(WAITS),
        FLAG(WHOLE_WARPS),  FLAG(OWN_ENTRY),  FLAG(ONE_GRID),    FLAG(WHOLE_TILES),
        FLAG(IN_PLACE),     FLAG(SCANS),      FLAG(LANE_LOOPS),  FLAG(BLOCK_OF_LANES),
        FLAG(DOUBLE_BATCH), FLAG(FAR_ORIGIN), FLAG(COOPERATIVE), FLAG(CLUSTERS),
        FLAG(BY_LENGTH),    {0, NULL}};
#undef FLAG
    return flags_text(flags, names);
}

static const char *describe_lanes(const Variant *variant)
{
    const char *lanes = variant->block[0] ? format("lanes(%d)", variant->block[0])
                        : variant->flags & KGEN_VARIANT_BLOCK_OF_LANES
                            ? format("2 warps to %d lanes", variant->max_threads)
                            : "up to a warp of lanes";
    return format("lane loops, %s for each index%s", lanes,
                  drops_windows(variant) ? ", without windows" : "");
}

static const char *describe_kind(const Variant *variant)
{
    switch (variant->walker) {
    case WALK_TEAM:
        return "team";
    case WALK_STAGED:
        return format("staged, %d elements at a time", variant->vector);
    case WALK_TILED:
        return "tiled";
    case WALK_CLAMPED:
        return "clamped";
    case WALK_LANES:
        return describe_lanes(variant);
    case WALK_LOOP:
        return format("%sloop, on all threads from %d indices",
                      variant->is_vectorised ? "vectorised " : "", variant->grain);
    case WALK_GUARDED:
        break;
    }
    return variant->items > 1                       ? "items"
           : variant->flags & KGEN_VARIANT_DISJOINT ? "one call, with restrict"
                                                    : "plain guard";
}

/* Its kind, and on a grid the shape of its blocks. */
static const char *describe_shape(const Kernel *kernel, const Variant *variant)
{
    if (variant->walker == WALK_LOOP)
        return describe_kind(variant);
    Strings parts = {0};
    PUSH(parts, describe_kind(variant));
    const bool has_lane_loops = variant->walker == WALK_LANES;
    const int *block = variant->block;
    if (!has_lane_loops)
        PUSH(parts, block[0] ? format("block(%d, %d, %d)", block[0], block[1], block[2])
                             : format("any block of up to %d threads", variant->max_threads));
    if (!has_lane_loops && variant->items > 1)
        PUSH(parts, format("items(%d)", variant->items));
    /* In a reduction along axes, the items lie along whichever axis is combined. */
    if (variant->sweep > 1 && !first_subscripted(kernel))
        PUSH(parts, format("%d along x", variant->sweep));
    if (!has_lane_loops && variant->lanes > 1)
        PUSH(parts, format("lanes(%d)", variant->lanes));
    if (variant->min_blocks)
        PUSH(parts, format("min_blocks(%d)", variant->min_blocks));
    if (variant->min_warps_per_eu)
        PUSH(parts, format("min_warps_per_eu(%d)", variant->min_warps_per_eu));
    if (variant->flags & KGEN_VARIANT_UNBOUNDED)
        PUSH(parts, "unbounded");
    if (variant->lifts_restrict)
        PUSH(parts, "restrict lifted from the function");
    return join(parts, ", ");
}

/* For --explain: what the wrapper is, and then when a launch takes it. */
static const char *describe_variant(const Kernel *kernel, const Variant *variant)
{
    Strings parts = {0};
    PUSH(parts, describe_shape(kernel, variant));
    if (variant->candidate)
        PUSH(parts, format("while tuning, for %s", variant->candidate));
    if (variant->architecture)
        PUSH(parts, format("on %s", variant->architecture));
    if (variant->flags & KGEN_VARIANT_BY_LENGTH)
        PUSH(parts, "if its loops suit that many lanes");
    if (variant->flags & KGEN_VARIANT_LARGE)
        PUSH(parts, format("from %d indices per multiprocessor", variant->min_indices_per_sm));
    if (variant->flags & KGEN_VARIANT_DISJOINT)
        PUSH(parts, variant->walker == WALK_STAGED
                        ? "if the arrays are aligned alike and do not overlap"
                        : "if the arrays do not overlap");
    return join(parts, "; ");
}

json_t *variant_data(const json_t *of_kernel, const Kernel *kernel, const Variant *variant)
{
    json_t *data = new_data();
    set_text(data, "suffix", variant->suffix);
    set_text(data, "description", describe_variant(kernel, variant));
    set_text(data, "flags", variant_flags_text(variant->flags));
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
    set_text(data, "architecture", variant->architecture);
    set_text(data, "candidate", variant->candidate);
    if (kernel->global.why_unwrapped)
        return data;
    set_flag(data, "is_host_loop", variant->walker == WALK_LOOP);
    set_flag(data, "is_unbounded", variant->flags & KGEN_VARIANT_UNBOUNDED);
    set_flag(data, "has_second_bound", variant->min_blocks || variant->min_warps_per_eu);
    set_text(data, "wrapper_parameters", wrapper_parameters(kernel, variant));
    add_body(data, of_kernel, kernel, variant);
    return data;
}
