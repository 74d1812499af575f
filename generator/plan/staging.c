/* Turns the windows of window_shapes.c and the tiles of tile.c into variants. */
#include "plan/staging.h"

#include "plan/advice.h"
#include "plan/legality.h"
#include "plan/shapes.h"
#include "plan/traffic.h"
#include "plan/window_shapes.h"

enum {
    WIDE_SIDE = 64,
    WIDE_TILE_BYTES = 34 << 10, /* six blocks fit a multiprocessor of 228 KiB */
    MOST_TILE_BYTES = 48 << 10,
    TILE_BYTES_PER_THREAD = 128,
    MOST_TILE_ITEMS = 32,
    TILE_PREFETCH = 256, /* a row of a tile comes from memory in one piece */
    TILES_PER_SM = 8
};

static void add_window(Plan *plan, Variant variant, const Window *window, const char *suffix,
                       int items)
{
    if (!window)
        return;
    variant.suffix = suffix;
    variant.walker = WALK_STAGED;
    variant.window = window;
    variant.flags |= KGEN_VARIANT_DISJOINT;
    if (!window->shape.is_partial) {
        variant.lifts_restrict = false;
        variant.flags |= KGEN_VARIANT_IN_PLACE | (can_wait(plan->kernel) ? KGEN_VARIANT_WAITS : 0);
    }
    apply_window_shape(&variant, items);
    PUSH(plan->variants, variant);
}

/* `part` is the kernel or its interior. */
static const Window *wide_window_of(const Kernel *part, int items, const Backend *backend,
                                    Reason *obstacle)
{
    return part && (items || !why_heavy(part)) ? wide_window(part, items, backend, obstacle) : NULL;
}

bool plan_windows(Plan *plan, Variant variant, int items, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    Reason obstacle = {0};
    if (items == 1 || why_not_staged(kernel).text)
        return false;
    const Window *wide = wide_window_of(kernel, items, backend, &obstacle);
    wide = wide ? wide : wide_window_of(kernel->interior, items, backend, &(Reason){0});
    const Kernel *part = wide ? wide->kernel : kernel;
    add_window(plan, variant, wide, "_staged", items);
    if (items || !why_heavy(part))
        add_window(plan, variant, narrow_window(part, items, backend), "_staged_narrow", items);
    if (plan->variants.count)
        PUSH(plan->reasons,
             format("%sadjacent calls are certain to touch adjacent elements, so a "
                    "window of them can move through registers",
                    part == kernel ? "" : "away from the edges that it tests for, "));
    else if (obstacle.text && !traffic_of(kernel).is_transposed)
        PUSH(plan->reasons, format("not staged, because %s", explained(obstacle)));
    return plan->variants.count;
}

static void add_tile(Plan *plan, Variant variant, const Tile *tile)
{
    const TileArray *first = tile->arrays.items;
    while (!first->size)
        first++;
    const int cells = tile->side * tile->side;
    if (first->size * MOST_TILE_ITEMS == TILE_BYTES_PER_THREAD && tile->side == WIDE_SIDE &&
        variant.max_threads > cells / MOST_TILE_ITEMS)
        variant.max_threads = cells / MOST_TILE_ITEMS;
    const int threads = variant.max_threads;
    if (threads % tile->side || cells % threads || cells / threads > MOST_TILE_ITEMS)
        return;
    variant.suffix = "_tiled";
    variant.walker = WALK_TILED;
    variant.tile = tile;
    variant.prefetch = TILE_PREFETCH;
    variant.flags |= KGEN_VARIANT_DISJOINT;
    variant.block[0] = tile->side;
    variant.block[1] = variant.block[2] = 1;
    variant.block[tile->axis] = threads / tile->side;
    variant.items = cells / threads;
    variant.rows = tile->axis == 1 && plan->kernel->rank > 2 ? variant.items : 1;
    /* Calls that store across rows are so slow that even a few tiles gain. */
    require_size(&variant, first->array->is_stored ? 1 : TILES_PER_SM);
    PUSH(plan->variants, variant);
    PUSH(plan->reasons, format("'%s' is transposed, so tiles of it move through shared memory",
                               first->array->name));
}

void plan_restrict_staging(Plan *plan, Variant variant, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    if (count_role(kernel, ROLE_REDUCE) || why_not_staged(kernel).text)
        return;
    const size_t before = plan->variants.count;
    add_window(plan, variant, partial_window(kernel, backend), "_staged_narrow", 0);
    if (plan->variants.count > before)
        PUSH(plan->reasons, "a narrow window still stages the arrays that every call accesses");
    if (variant.block[0] || kernel->request.shared)
        return;
    const Tile *tile = plan_tile(kernel, WIDE_SIDE, WIDE_TILE_BYTES);
    tile = tile ? tile : plan_tile(kernel, WIDE_SIDE / 2, MOST_TILE_BYTES);
    if (tile)
        add_tile(plan, variant, tile);
}
