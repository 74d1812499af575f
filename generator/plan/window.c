/* Which arrays a window copies. window_layout.c then lays out a buffer for each. */
#include "plan/window.h"

#include "plan/legality.h"
#include "plan/traffic.h"
#include "plan/window_layout.h"

#include <stdlib.h>

enum {
    MOST_GROUP_SPAN = 48,    /* further apart, a warp's words use each cache line too little */
    MOST_OPTIONAL_ARRAYS = 3 /* each doubles the code */
};

static Reason at_array(const Array *array, const char *text)
{
    return (Reason){text, array->accesses.items[0].where};
}

static Reason why_not_copied(CallGroup *group, const Array *array, Rows *rows)
{
    const Reason reason = why_no_stand_in(group->kernel, part_of_array(array));
    if (reason.text)
        return reason;
    const char *text = find_rows(group, array, rows);
    if (!text &&
        llabs(rows->stride) > (rows->stride % WIDEST_WORD ? MOST_GROUP_SPAN / 2 : WIDEST_WORD))
        text = format("consecutive calls are far apart in '%s'", array->name);
    return at_array(array, text);
}

int vector_for(const Kernel *kernel, int word, Reason *obstacle)
{
    int64_t vector = 0;
    *obstacle = why_not_staged(kernel);
    EACH(array, kernel->accesses.arrays) {
        Rows rows;
        if (obstacle->text)
            return 0;
        const Reason reason = why_not_copied(&(CallGroup){kernel, .length = 1}, array, &rows);
        if (reason.text || !rows.stride) {
            *obstacle = reason.text && moves_with_x(kernel, array) ? reason : (Reason){0};
            continue;
        }
        /* Stores of whole 16-byte words that are not adjacent take a third longer than narrow
         * ones. */
        const int64_t alignment = alignment_of(rows.stride);
        const bool is_scattered = array->is_stored && llabs(rows.stride) > alignment;
        if (is_scattered && alignment >= WIDEST_WORD / 4)
            return 0;
        const int64_t bytes = is_scattered && word == WIDEST_WORD ? word / 2 : word;
        int64_t calls = bytes > alignment ? bytes / alignment : 1;
        while (calls * llabs(rows.stride) > MOST_GROUP_SPAN)
            calls /= 2;
        vector = !vector || calls < vector ? calls : vector;
    }
    return obstacle->text ? 0 : (int)vector;
}

/* The phase (see CallGroup) that aligns the first store, as for `a[i + 1] = ...`. */
static int64_t phase_of(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays) {
        Rows rows;
        if (!array->is_stored || find_rows(&(CallGroup){kernel, .length = 1}, array, &rows) ||
            !rows.stride)
            continue;
        EACH(row, rows.rows)
            if (row->store.end > row->store.first)
                return (rows.stride > 0 ? row->store.first : row->store.end) / rows.stride;
    }
    return 0;
}

/* `obstacles` has an entry for each array. Those that have one keep their pointers. */
static Window *copy_arrays(CallGroup *group, Reason *obstacles)
{
    const Accesses *accesses = &group->kernel->accesses;
    Window *window = NEW(Window);
    int optional_arrays = 0;
    EACH(array, accesses->arrays) {
        Reason *obstacle = &obstacles[array - accesses->arrays.items];
        WindowArray copied = {.array = array};
        if (obstacle->text)
            continue;
        *obstacle = why_not_copied(group, array, &copied.rows);
        if (!obstacle->text && array->is_optional && ++optional_arrays > MOST_OPTIONAL_ARRAYS)
            *obstacle = at_array(array, "it tests too many pointers for null");
        if (obstacle->text)
            return NULL; /* its conditions must go too */
        PUSH(window->arrays, copied);
    }
    return window;
}

static void add_stand_ins(const Kernel *kernel, const Reason *obstacles, Polynomial offset,
                          StandIns *stand_ins)
{
    const Accesses *accesses = &kernel->accesses;
    EACH(symbol, accesses->symbols->shared) {
        bool is_wanted = (*symbol)->kind <= SYMBOL_ARGUMENT && mentions(offset, *symbol) &&
                         !why_no_stand_in(kernel, part_of_symbol(kernel, *symbol)).text;
        EACH(known, *stand_ins)
            is_wanted &= known->symbol != *symbol;
        for (size_t n = 0; is_wanted && n < accesses->arrays.count; n++)
            EACH(access, accesses->arrays.items[n].accesses)
                is_wanted &= !obstacles[n].text || !mentions(access->offset, *symbol);
        if (is_wanted)
            PUSH(*stand_ins, {*symbol, 0});
    }
}

/* Why an array that moves along x stays in memory. A window would then be slower than one call for
 * each thread, where adjacent threads touch adjacent elements. */
static Reason why_uncoalesced(const Kernel *kernel, const Reason *obstacles)
{
    for (size_t n = 0; n < kernel->accesses.arrays.count; n++)
        if (obstacles[n].text && moves_with_x(kernel, &kernel->accesses.arrays.items[n]))
            return obstacles[n];
    return (Reason){0};
}

/* Starts again after each array that cannot be copied. Such an array needs the true values in its
 * subscripts, which may rule out another array. */
const Window *plan_window(const Kernel *kernel, WindowShape shape, int64_t most_bytes,
                          Reason *obstacle)
{
    const int64_t phase = phase_of(kernel);
    Reason *obstacles = arena_alloc(kernel->accesses.arrays.count * sizeof(Reason));
    while (shape.is_partial || !(*obstacle = why_uncoalesced(kernel, obstacles)).text) {
        CallGroup group = {kernel, .length = shape.vector, .phase = phase};
        Window *window = copy_arrays(&group, obstacles);
        if (!window)
            continue;
        if (!window->arrays.count && !shape.is_partial)
            break;
        if (!find_sides(&group, &window->sides))
            break;
        window->kernel = kernel;
        window->shape = shape;
        window->conditions = group.conditions;
        EACH(edge, kernel->accesses.edges)
            add_stand_ins(kernel, obstacles, *edge, &window->stand_ins);
        EACH(copied, window->arrays)
            EACH(access, copied->array->accesses)
                add_stand_ins(kernel, obstacles, access->offset, &window->stand_ins);
        Reason reason = {0};
        const Array *unplaced = lay_out_window(kernel, window, most_bytes, &reason);
        if (!unplaced)
            return window;
        obstacles[unplaced - kernel->accesses.arrays.items] = reason;
    }
    return NULL;
}
