/* Rules of thumb, with limits that come from measurements. docs/internals.md has them as a
 * table. */
#include "plan/shapes.h"

#include "plan/legality.h"
#include "plan/traffic.h"

enum {
    LIGHT_ARITHMETIC = 160,
    ARITHMETIC_PER_LOAD = 8,
    LIGHT_LOADS = 32,
    LIGHT_STORES = 4,
    MOST_ELEMENTWISE_ARRAYS = 8,
    LIGHT_ACCUMULATOR_BYTES = 64,
    ROOMY_THREADS = 1024, /* so many on a multiprocessor have 64 registers each */
    ROOMY_WARPS = 8,
    NARROW_ELEMENT = 4,
    FULL_INPUT_BYTES = 24, /* with so many in flight for each thread, memory is busy already */
    ROW_THREADS = 64,
    WARP_ROW_THREADS = 32,
    SQUARE_THREADS = 16,
    STREAM_TILES_PER_SM = 2,
    BOX_REDUCTION_TILES_PER_SM = 6,
    USUAL_TILES_PER_SM = 8,
    TILES_IN_TWO_WAVES = 16,
    MOST_TILES_PER_SM = 64,
    ARITHMETIC_PER_EXTRA_TILE = 4
};

const char *why_heavy(const Kernel *kernel)
{
    const Cost cost = kernel->cost;
    if (cost.has_long_loop || cost.recurses)
        return cost.recurses                   ? "it recurses"
               : kernel->accesses.unknown.text ? "kgen cannot tell how much work one call does"
                                               : "it has a loop of its own";
    size_t accumulator_bytes = 0;
    EACH(parameter, kernel->parameters)
        accumulator_bytes += parameter->role == ROLE_REDUCE ? reduced_bytes(parameter) : 0;
    if (accumulator_bytes > LIGHT_ACCUMULATOR_BYTES)
        return "its accumulators take many registers";
    if (cost.arithmetic > LIGHT_ARITHMETIC + ARITHMETIC_PER_LOAD * cost.loads)
        return "it computes much more than it loads";
    const bool is_elementwise = !why_not_elementwise(kernel).text;
    if (cost.loads > LIGHT_LOADS ||
        cost.stores > (is_elementwise ? MOST_ELEMENTWISE_ARRAYS : LIGHT_STORES) ||
        (is_elementwise && kernel->accesses.arrays.count > MOST_ELEMENTWISE_ARRAYS))
        return "one call makes many loads or stores already";
    return NULL;
}

int tiles_per_sm(const Kernel *kernel, int fewest)
{
    const double beyond_loads = kernel->cost.arithmetic - ARITHMETIC_PER_LOAD * kernel->cost.loads;
    const double tiles = fewest + (beyond_loads > 0 ? beyond_loads / ARITHMETIC_PER_EXTRA_TILE : 0);
    return tiles < MOST_TILES_PER_SM ? (int)tiles : MOST_TILES_PER_SM;
}

Shape stated_shape(int items)
{
    return (Shape){.items = items, .sweep = 1, .width = ROW_THREADS, .aligns_rows = true};
}

bool has_few_registers(const Variant *variant)
{
    return variant->min_blocks * variant->max_threads > ROOMY_THREADS ||
           variant->min_warps_per_eu > ROOMY_WARPS;
}

Shape one_item(const char *why)
{
    return (Shape){.items = 1, .sweep = 1, .why = why};
}

/* A thread of a full multiprocessor has 32 registers, which hold the loads of only a few calls. */
static Shape shape_of_traffic(Traffic traffic, int rank)
{
    const bool is_wide = traffic.widest > NARROW_ELEMENT;
    const int64_t streams = traffic.input_bytes / traffic.widest;
    const bool is_light =
        !is_wide && streams <= 3 && traffic.stored_arrays <= 1 && !traffic.gathers;
    Shape shape = stated_shape(is_light ? 4 : 2);
    if (traffic.has_gapped_store)
        return one_item("each of its stores skips elements, and more calls per thread would not "
                        "make them faster");
    if (traffic.loads_near_stores)
        return one_item("a compiler cannot prove that its loads miss its stores to the same array");
    if (traffic.input_bytes >= FULL_INPUT_BYTES)
        return one_item("one call loads enough bytes to keep memory busy");
    if (rank == 1)
        return shape;
    if (traffic.is_transposed) { /* a square tile uses its cache lines both ways */
        shape.width = SQUARE_THREADS;
        shape.sweep = is_light ? 2 : 1;
        return shape;
    }
    if (is_wide && traffic.stored_arrays > 1)
        return one_item("it stores wide elements to several arrays");
    /* Only along x can a compiler tell that one call's store misses the next call's load. */
    if (traffic.updates)
        return is_light && (rank != 3 || streams <= 2)
                   ? (Shape){.items = 4, .sweep = 4, .width = WARP_ROW_THREADS}
                   : one_item("it updates an array, and loads too much for four calls along x");
    /* Adjacent cells share their neighbours' loads. */
    if (rank == 3 && streams == 1 && traffic.has_outer_neighbours)
        shape.items = is_wide ? 3 : 6;
    return shape;
}

Shape shape_for(const Kernel *kernel)
{
    const Traffic traffic = traffic_of(kernel);
    Shape shape = shape_of_traffic(traffic, kernel->rank);
    shape.tiles_per_sm =
        tiles_per_sm(kernel, traffic.gathers ? MOST_TILES_PER_SM : USUAL_TILES_PER_SM);
    return shape;
}

Shape streaming_shape(const Kernel *kernel)
{
    Shape shape = stated_shape(4);
    shape.tiles_per_sm = tiles_per_sm(kernel, STREAM_TILES_PER_SM);
    return shape;
}

Shape unstaged_shape(const Kernel *kernel)
{
    Shape shape = streaming_shape(kernel);
    shape.tiles_per_sm = tiles_per_sm(kernel, USUAL_TILES_PER_SM);
    return shape;
}

/* It has few stores for its loads to wait behind, so it takes more items than others do. */
Shape reduction_shape(const Kernel *kernel)
{
    if (!why_not_elementwise(kernel).text)
        return streaming_shape(kernel);
    const Traffic traffic = traffic_of(kernel);
    if (kernel->rank > 1 && traffic.stored_arrays && traffic.widest >= NARROW_ELEMENT)
        return one_item("it both reduces and stores, and more calls per thread are slower on rows "
                        "that are not aligned");
    const bool is_wide = traffic.widest > NARROW_ELEMENT;
    Shape shape = stated_shape(kernel->rank > 1 && !is_wide ? 8 : kernel->rank == 3 ? 3 : 4);
    shape.tiles_per_sm =
        tiles_per_sm(kernel, kernel->rank > 1 ? BOX_REDUCTION_TILES_PER_SM : MOST_TILES_PER_SM);
    return shape;
}

void apply_shape(Variant *variant, Shape shape, int rank)
{
    const int threads = variant->max_threads;
    int width = threads;
    for (int row = shape.width / 2; rank > 1 && row <= shape.width; row *= 2)
        if (threads % row == 0 && row >= variant->lanes)
            width = row;
    if (!variant->block[0]) {
        variant->block[0] = width;
        variant->block[1] = threads / width;
        variant->block[2] = 1;
    }
    variant->items = shape.items;
    variant->sweep = shape.sweep;
    const int outer_items = shape.items / shape.sweep;
    if (rank > 1 && shape.items > 1 && shape.aligns_rows)
        variant->flags |= KGEN_VARIANT_ALIGN_ROWS;
    if (rank > KGEN_MAX_RANK)
        variant->rows = outer_items;
    else
        variant->rows = rank == 3 && outer_items > 2 && outer_items % 2 == 0 ? 2 : 1;
}

void require_size(Variant *variant, int tiles_per_sm)
{
    if (!tiles_per_sm)
        return;
    /* Two items gain too little to pay for a last wave that is nearly idle, unless the next kernel
     * starts during it. */
    if (variant->items == 2 && !(variant->flags & KGEN_VARIANT_WAITS) &&
        tiles_per_sm < TILES_IN_TWO_WAVES)
        tiles_per_sm = TILES_IN_TWO_WAVES;
    variant->flags |= KGEN_VARIANT_LARGE;
    variant->min_indices_per_sm = tiles_per_sm * variant->max_threads * variant->items;
}
