/* Plans each loop's body as a window of one row, and matches the rows that several loops load. */
#include "plan/lane_windows.h"

#include "plan/shapes.h"

enum { MOST_GROUP_BYTES = 64, MOST_WINDOW_BYTES = 128 };

/* The loop tests a condition at its two ends, which is enough for one that is affine. */
static bool can_be_tested(const Kernel *iteration, const Condition *condition)
{
    const Symbol *counter = iteration->accesses.indices[0];
    const Polynomial slope = cofactor(condition->value, counter);
    const Polynomial rest = minus(condition->value, times(slope, from_symbol(counter)));
    return is_computable(condition->value) && !varies(slope) && !varies(rest);
}

LaneWindow plan_lane_window(const LanePart *loop, const Backend *backend)
{
    const Kernel *iteration = loop->loop->iteration;
    Reason obstacle = {!loop->loop->form.has_unit_step ? "its step is not 1"
                       : loop->loop->has_reference     ? "it uses a reference from outside"
                       : loop->indexes_local
                           ? "it reads a local array at a subscript that is not constant"
                       : iteration->cost.has_long_loop ? "it contains a long loop"
                                                       : NULL,
                       loop->where};
    const int vector = obstacle.text ? 0 : vector_for(iteration, WIDEST_WORD, &obstacle);
    const Window *window = vector > 1 ? plan_window(iteration, (WindowShape){vector, 1, 0, false},
                                                    backend->window_bytes, &obstacle)
                                      : NULL;
    if (!window)
        return (LaneWindow){.obstacle = obstacle};
    EACH(condition, window->conditions)
        if (!can_be_tested(iteration, condition))
            return (LaneWindow){.obstacle = {"a subscript may wrap", loop->where}};
    if (loaded_bytes(window) > MOST_WINDOW_BYTES)
        return (LaneWindow){.obstacle = {"it loads too much for a lane's registers", loop->where}};
    return (LaneWindow){.window = window};
}

/* Whether the array's part of a window is one aligned word that moves with the counter. */
static bool can_be_held(const WindowArray *copied)
{
    const Copy *load = copied->loads.items;
    return copied->loads.count == 1 && copied->rows.stride && !copied->array->is_optional &&
           load->size == copied->rows.word && !load->misalignment;
}

/* The names only guess which loops load the same row. The lanes compare the addresses. */
static bool is_same_row(const WindowArray *a, const WindowArray *b)
{
    return can_be_held(a) && can_be_held(b) && equal(a->array->name, b->array->name) &&
           a->rows.word == b->rows.word && a->rows.stride == b->rows.stride;
}

static const WindowArray *row_like(const LaneWindow *loop, const WindowArray *model)
{
    if (loop->window)
        EACH(copied, loop->window->arrays)
            if (is_same_row(copied, model))
                return copied;
    return NULL;
}

static bool is_held(const LaneWindow *loop, const WindowArray *copied)
{
    EACH(held, loop->held)
        if (held->copied == copied)
            return true;
    return false;
}

static bool stores(const Window *window)
{
    EACH(array, window->kernel->accesses.arrays)
        if (array->is_stored)
            return true;
    return false;
}

/* Holds the row in `slot` if a later loop loads it too, and says whether one does. */
static bool hold(LaneWindows windows, size_t first, const WindowArray *copied, int slot)
{
    bool is_loaded_again = false;
    for (size_t n = first + 1; n < windows.count; n++) {
        const WindowArray *again = row_like(windows.items[n], copied);
        if (again && !is_held(windows.items[n], again)) {
            PUSH(windows.items[n]->held, {again, slot});
            is_loaded_again = true;
        }
    }
    if (is_loaded_again)
        PUSH(windows.items[first]->held, {copied, slot});
    return is_loaded_again;
}

static int group_for(int64_t bytes)
{
    int group = KGEN_LANE_BATCH;
    while (group > 1 && group * bytes > MOST_GROUP_BYTES)
        group /= 2;
    return group;
}

void choose_held_arrays(LaneWindows windows)
{
    int slots = 0;
    for (size_t n = 0; n < windows.count; n++) {
        LaneWindow *loop = windows.items[n];
        if (!loop->window)
            continue;
        int64_t bytes = 0;
        EACH(copied, loop->window->arrays) {
            /* A store may change any row, so none is held past it. */
            if (slots < KGEN_HELD_ROWS && !is_held(loop, copied) && !stores(loop->window))
                slots += hold(windows, n, copied, slots);
            bytes += is_held(loop, copied) ? 0 : bytes_loaded_from(copied);
        }
        /* With held rows, _lanes gets a smaller group. Only the launch bounds of _block keep the
         * compiler from giving up occupancy for a large one. */
        loop->block_group = group_for(bytes);
        loop->warp_group = group_for(loop->held.count ? 2 * bytes : bytes);
    }
}
