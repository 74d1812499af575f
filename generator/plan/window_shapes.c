/* Starts from the tallest window that may pay, and halves its rows until it fits the registers. */
#include "plan/window_shapes.h"

#include "plan/legality.h"
#include "plan/shapes.h"
#include "plan/traffic.h"

#include <stdlib.h>

enum {
    BANK_WORD = 4,
    CACHE_LINE = 128,
    MOST_LOADED_BYTES = 320, /* for one thread, which holds them all in registers */
    MOST_CALLS = 32,
    MANY_INDICES = 5,
    MOST_ACCESSES = 800, /* of all the calls; LLVM leaves a buffer with over 1,024 in memory */
    CACHE_ADVANTAGE = 5, /* the L1 cache moves about so many bytes while memory moves one */
    PARTIAL_ITEMS = 8,
    LINE_TILES_PER_SM = 4,
    BOX_TILES_PER_SM = 8,
    MANY_TILES_PER_SM = 32,
    STENCIL_THREADS = 128,
    STENCIL_BLOCKS = 4
};

static int calls_of(const Window *window)
{
    return window->shape.vector * window->shape.rows;
}

static bool is_too_large(const Window *window)
{
    size_t accesses = 0;
    EACH(copied, window->arrays)
        accesses += copied->array->accesses.count;
    return loaded_bytes(window) > MOST_LOADED_BYTES || calls_of(window) > MOST_CALLS ||
           accesses * (size_t)calls_of(window) > MOST_ACCESSES;
}

/* The number of loads into which move_words() in <kgen/wrapper/copies.h> cuts the copy. */
static int64_t count_words(const Copy *copy, int64_t word)
{
    int64_t count = 0;
    for (int64_t done = 0; done < copy->size; count++) {
        int64_t size = alignment_of((copy->misalignment + done) | word);
        while (size > copy->size - done)
            size /= 2;
        done += size;
    }
    return count;
}

/* A warp's load costs the cache all the bytes that its threads span, even if each wants one
 * element. So the ends of many rows can cost more than plain calls do, which share over half their
 * loads. */
static bool overloads_cache(const Kernel *kernel, const Window *window)
{
    int64_t with_window = 0;
    int64_t without = 0;
    int64_t from_memory = 0;
    EACH(copied, window->arrays) {
        const int64_t stride = llabs(copied->rows.stride);
        EACH(load, copied->loads)
            with_window += count_words(load, copied->rows.word) * stride * window->shape.vector;
        EACH(access, copied->array->accesses)
            without += access->is_store || !stride ? 0 : stride > BANK_WORD ? stride : BANK_WORD;
        from_memory += stride * (copied->array->is_loaded + copied->array->is_stored);
    }
    with_window /= calls_of(window);
    return with_window > CACHE_ADVANTAGE * from_memory && 5 * with_window > 2 * without &&
           why_not_elementwise(kernel).text;
}

static bool is_stencil(const Kernel *kernel)
{
    const Traffic traffic = traffic_of(kernel);
    return traffic.has_outer_neighbours && !traffic.updates;
}

static const Window *tallest_window(const Kernel *kernel, int vector, int rows,
                                    const Backend *backend, Reason *obstacle)
{
    /* Without neighbours there, the outermost axis may well be short. */
    const int outermost = outer_item_axis(kernel->rank);
    const int row_axis = outermost == 2 && !traffic_of(kernel).has_outer_neighbours ? 1 : outermost;
    for (rows = outermost ? rows : 1;; rows /= 2) {
        const Window *window = plan_window(kernel, (WindowShape){vector, rows, row_axis, false},
                                           backend->window_bytes, obstacle);
        if (window && (rows == 1 || !is_too_large(window)))
            return overloads_cache(kernel, window) ? NULL : window;
        if (rows == 1)
            return NULL;
    }
}

/* A reduction with several indices has many loads in flight without a window, unless it stores
 * too. */
static bool suits_reduction(const Kernel *kernel, bool is_narrow)
{
    const Traffic traffic = traffic_of(kernel);
    if (kernel->rank == 1 || !count_role(kernel, ROLE_REDUCE))
        return true;
    return traffic.stored_arrays ? traffic.widest <= BANK_WORD
                                 : traffic.widest < BANK_WORD && !is_narrow;
}

const Window *wide_window(const Kernel *kernel, int items, const Backend *backend, Reason *obstacle)
{
    const int most = vector_for(kernel, WIDEST_WORD, obstacle);
    int vector = most;
    while (kernel->rank == 1 && vector && items % vector)
        vector /= 2;
    if (!vector || (vector == 1 && most > 1) || !suits_reduction(kernel, false))
        return NULL;
    /* Adjacent rows share their neighbours' loads, which are most in rank 3 and with diagonals. */
    const Traffic traffic = traffic_of(kernel);
    const bool shares_much =
        traffic.has_outer_neighbours && (kernel->rank == 3 || traffic.has_diagonal_neighbours);
    int rows = (shares_much ? 2 : 1) * (is_stencil(kernel) ? 2 : 1);
    /* One row would take about as long to find its indices and addresses as to move its bytes. */
    if (kernel->rank >= MANY_INDICES && rows == 1)
        rows = 2;
    if (count_role(kernel, ROLE_REDUCE))
        rows = !traffic.stored_arrays ? 4 : traffic.widest < BANK_WORD ? 2 : 1;
    return tallest_window(kernel, vector, items ? items : rows, backend, obstacle);
}

const Window *narrow_window(const Kernel *kernel, int items, const Backend *backend)
{
    if (kernel->rank == 1 || !suits_reduction(kernel, true))
        return NULL;
    const Traffic traffic = traffic_of(kernel);
    Reason obstacle;
    const int vector =
        vector_for(kernel, traffic.widest < BANK_WORD ? BANK_WORD : 2 * BANK_WORD, &obstacle);
    if (vector < 2 || vector == vector_for(kernel, WIDEST_WORD, &obstacle))
        return NULL;
    /* Enough rows to keep 16 bytes in flight. */
    const int rows = is_stencil(kernel) || vector * traffic.input_bytes <= BANK_WORD ? 4 : 2;
    return tallest_window(kernel, vector, items ? items : rows, backend, &obstacle);
}

const Window *partial_window(const Kernel *kernel, const Backend *backend)
{
    const Traffic traffic = traffic_of(kernel);
    if (kernel->rank > 1 || traffic.widest >= BANK_WORD || count_role(kernel, ROLE_REDUCE) ||
        why_not_staged(kernel).text || shape_for(kernel).items == 1)
        return NULL;
    EACH(array, kernel->accesses.arrays)
        EACH(stream, array->streams)
            if (moves_with_x(kernel, array) && !is_dense(stream, kernel->accesses.indices[0]))
                return NULL;
    Reason obstacle;
    const WindowShape shape = {BANK_WORD / (int)alignment_of(traffic.widest), 1, 0, true};
    return plan_window(kernel, shape, backend->window_bytes, &obstacle);
}

/* Few threads along x leave more along y, to share their neighbours in the cache. The bound on
 * blocks lets a compiler hold all of a window at once, which it otherwise trades for occupancy. */
static void shape_3d_stencil(Variant *variant, const Kernel *kernel)
{
    const int64_t widest = traffic_of(kernel).widest;
    const int64_t word = variant->vector * widest;
    const int width = word > BANK_WORD ? 32 : 64;
    if (variant->block[0] || variant->max_threads % STENCIL_THREADS)
        return;
    if (word == WIDEST_WORD && !variant->min_blocks && !variant->min_warps_per_eu) {
        variant->max_threads = STENCIL_THREADS;
        if (widest <= BANK_WORD && !(variant->flags & KGEN_VARIANT_UNBOUNDED))
            variant->min_blocks = STENCIL_BLOCKS;
    }
    variant->block[0] = width;
    variant->block[1] = variant->max_threads / width;
    variant->block[2] = 1;
}

/* The least range for the window, in tiles per multiprocessor. A window takes many registers, so a
 * last, partly idle wave of blocks costs much. Where one call for each thread is nearly as fast,
 * only a range that is too large for the cache repays that. */
static int least_tiles(const Window *window)
{
    const Kernel *kernel = window->kernel;
    const Traffic traffic = traffic_of(kernel);
    if (traffic.has_gapped_store && window->shape.vector * traffic.widest < WIDEST_WORD)
        return tiles_per_sm(kernel, MANY_TILES_PER_SM);
    if (kernel->rank > 1)
        return tiles_per_sm(kernel, traffic.widest > BANK_WORD || window->sides.count
                                        ? MANY_TILES_PER_SM
                                        : BOX_TILES_PER_SM);
    if (window->shape.is_partial || window->sides.count)
        return tiles_per_sm(kernel, BOX_TILES_PER_SM);
    return why_not_elementwise(kernel).text ? tiles_per_sm(kernel, LINE_TILES_PER_SM)
                                            : streaming_shape(kernel).tiles_per_sm;
}

void apply_window_shape(Variant *variant, int items)
{
    const Kernel *kernel = variant->window->kernel;
    const WindowShape shape = variant->window->shape;
    variant->vector = shape.vector;
    if (kernel->rank == 1) {
        /* A reduction has no stores for its loads to overlap with. */
        const int usual = shape.is_partial
                              ? PARTIAL_ITEMS
                              : shape.vector * (count_role(kernel, ROLE_REDUCE) ? 2 : 1);
        apply_shape(variant, stated_shape(items ? items : usual), 1);
    } else {
        variant->items = shape.vector * shape.rows;
        variant->sweep = shape.vector;
        variant->rows = shape.row_axis == kernel->rank - 1 ? 1 : shape.rows;
        /* Blocks share the cache lines at a row's ends, and updating part of a line is slow. */
        variant->prefetch = traffic_of(kernel).updates ? CACHE_LINE : 0;
    }
    if (kernel->rank == 3 && is_stencil(kernel))
        shape_3d_stencil(variant, kernel);
    if (!items || kernel->rank > 1)
        require_size(variant, least_tiles(variant->window));
}
