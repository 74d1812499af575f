#include "plan/staging.h"

#include "plan/advice.h"
#include "plan/legality.h"
#include "plan/shapes.h"
#include "plan/traffic.h"

#include <stdlib.h>

enum {
    NARROW_WORD = 4,
    MOST_LOADED_BYTES = 320, /* for one thread, which holds them all in registers */
    MOST_CALLS = 32,
    MOST_ACCESSES = 800, /* of all the calls; LLVM leaves a buffer with over 1,024 in memory */
    WIDE_SIDE = 64,
    WIDE_TILE_BYTES = 34 << 10, /* six blocks fit a multiprocessor of 228 KiB */
    MOST_TILE_BYTES = 48 << 10,
    TILES_PER_SM = 4
};

static int knob(const char *name, int value)
{
    return getenv(name) ? atoi(getenv(name)) : value;
}

static bool is_too_large(const Window *window)
{
    int64_t bytes = 0;
    size_t accesses = 0;
    EACH(copied, window->arrays) {
        accesses += copied->array->accesses.count;
        EACH(load, copied->loads)
            bytes += load->size;
    }
    const int calls = window->shape.vector * window->shape.rows;
    return bytes > knob("X_LOADED", MOST_LOADED_BYTES) || calls > knob("X_CALLS", MOST_CALLS) ||
           accesses * (size_t)calls > MOST_ACCESSES;
}

/* Adjacent rows share their neighbours' loads, and keep more loads in flight. */
static const Window *tallest_window(const Kernel *kernel, int vector, int rows,
                                    const Backend *backend, Reason *obstacle)
{
    const int outermost = kernel->rank - 1;
    const int row_axis = outermost == 2 && !traffic_of(kernel).has_outer_neighbours ? 1 : outermost;
    for (rows = outermost ? rows : 1;; rows /= 2) {
        const Window *window = plan_window(kernel, (WindowShape){vector, rows, row_axis},
                                           backend->window_bytes, obstacle);
        if (rows == 1 || (window && !is_too_large(window)))
            return window;
    }
}

static void add_window(Plan *plan, Variant variant, const Window *window, int items)
{
    const Kernel *kernel = plan->kernel;
    const WindowShape window_shape = window->shape;
    Shape shape = items && kernel->rank == 1 ? stated_shape(items) : streaming_shape(kernel);
    variant.walker = WALK_STAGED;
    variant.window = window;
    variant.vector = window_shape.vector;
    variant.lifts_restrict = false;
    variant.flags |= KGEN_VARIANT_DISJOINT | waiting_flag(kernel);
    if (kernel->rank == 1) {
        /* A reduction has no stores for its loads to overlap with. */
        const int rounds = knob("X_ROUNDS", count_role(kernel, ROLE_REDUCE) ? 2 : 1);
        apply_shape(&variant, stated_shape(items ? items : variant.vector * rounds), 1);
    } else {
        variant.items = window_shape.vector * window_shape.rows;
        variant.sweep = window_shape.vector;
        variant.rows = window_shape.row_axis == kernel->rank - 1 ? 1 : window_shape.rows;
        if (getenv("X_BX")) {
            variant.block[0] = knob("X_BX", 0);
            variant.block[1] = knob("X_BY", 0);
            variant.block[2] = 1;
            variant.max_threads = variant.block[0] * variant.block[1];
        }
    }
    require_size(&variant, shape.tiles_per_sm);
    PUSH(plan->variants, variant);
}

bool plan_windows(Plan *plan, Variant variant, int items, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    Reason obstacle = {0};
    const int widest = items == 1 || getenv("X_OFF") ? 0 : vector_for(kernel, WIDEST_WORD, &obstacle);
    int vector = widest;
    while (kernel->rank == 1 && vector && items % vector)
        vector /= 2;
    if (vector == 1 && widest > 1)
        return false;
    const int rows = items ? items : knob("X_ROWS", 4);
    const Window *window = vector ? tallest_window(kernel, vector, rows, backend, &obstacle) : NULL;
    if (window) {
        variant.suffix = "_staged";
        add_window(plan, variant, window, items);
    }
    /* Rows with a halo are often aligned to this much. */
    Reason unused;
    const int narrow = kernel->rank > 1 && widest ? vector_for(kernel, knob("X_WORD", NARROW_WORD), &unused) : 0;
    const Window *narrower =
        narrow > 1 && narrow < widest ? tallest_window(kernel, narrow, items ? items : knob("X_NROWS", 4), backend, &unused) : NULL;
    if (narrower) {
        variant.suffix = "_staged_narrow";
        add_window(plan, variant, narrower, items);
    }
    if (window || narrower)
        PUSH(plan->reasons, "every call is sure to touch the elements next to its neighbour's, so "
                            "a window of them can move through registers");
    else if (obstacle.text && !why_not_staged(kernel).text && !traffic_of(kernel).is_transposed)
        PUSH(plan->reasons, format("not staged, because %s", explained(obstacle)));
    return window || narrower;
}

bool plan_tiled(Plan *plan, Variant variant)
{
    const Kernel *kernel = plan->kernel;
    const int threads = variant.max_threads;
    if (variant.block[0] || kernel->request.shared || count_role(kernel, ROLE_REDUCE) ||
        why_not_staged(kernel).text)
        return false;
    const Tile *tile = plan_tile(kernel, knob("X_SIDE", WIDE_SIDE), WIDE_TILE_BYTES);
    tile = tile ? tile : plan_tile(kernel, WIDE_SIDE / 2, MOST_TILE_BYTES);
    if (!tile || threads % tile->side || tile->side * tile->side % threads ||
        tile->side * tile->side / threads > MOST_CALLS)
        return false;
    variant.suffix = "_tiled";
    variant.walker = WALK_TILED;
    variant.tile = tile;
    variant.flags |= KGEN_VARIANT_DISJOINT;
    variant.block[0] = tile->side;
    variant.block[1] = variant.block[2] = 1;
    variant.block[tile->axis] = threads / tile->side;
    variant.items = tile->side * tile->side / threads;
    variant.rows = tile->axis == kernel->rank - 1 ? 1 : variant.items;
    require_size(&variant, knob("X_TILES", TILES_PER_SM));
    PUSH(plan->variants, variant);
    PUSH(plan->reasons, format("'%s' is transposed, so tiles of it move through shared memory",
                               tile->arrays.items[0].array->name));
    return true;
}
