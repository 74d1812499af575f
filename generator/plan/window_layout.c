/* A search. It guesses the stand-ins, evaluates each row's position with them, and checks that no
 * two rows collide. Each pitch then shrinks to the smallest power of two that still works. */
#include "plan/window_layout.h"

#include "plan/legality.h"

#include <kgen/abi.h>

#include <stdlib.h>

enum {
    FIRST_PITCH_BITS = 7,
    MORE_PITCH_BITS = 4, /* a pitch may be that of planes, and the one before that of rows */
    MOST_PITCH_BITS = 23
};

static const int64_t farthest_position = INT64_C(1) << 56;

typedef struct {
    const Kernel *kernel;
    Symbols *symbols;
    Window *window;
} Layout;

/* One row of an array, for one row of the window's calls. `position` is where its start lies in the
 * buffer, from the stand-in for the pointer. */
typedef struct {
    const Row *row;
    Polynomial start;
    int64_t position;
    Bytes used;
} PlacedRow;

typedef LIST(PlacedRow) PlacedRows;

static Polynomial with_stand_ins(const Layout *layout, Polynomial value);

/* Replaces a symbol by its stand-in, and makes only the simplifications that a compiler is sure to
 * make. */
static Polynomial stand_in_for(const Symbol *symbol, void *context)
{
    const Layout *layout = context;
    EACH(stand_in, layout->window->stand_ins)
        if (stand_in->symbol == symbol)
            return from_number(stand_in->value);
    if (symbol->kind < SYMBOL_QUOTIENT)
        return LOST;
    const Polynomial first = with_stand_ins(layout, symbol->operands[0]);
    const Symbol *alone = only_symbol(first);
    if ((symbol->kind <= SYMBOL_REMAINDER && equals_number(first, 0)) ||
        (symbol->kind == SYMBOL_WRAPPED && alone && is_same_type(alone->type, symbol->type)))
        return first;
    return make_operation(layout->symbols, symbol->kind, symbol->type, first,
                          with_stand_ins(layout, symbol->operands[1]));
}

static Polynomial with_stand_ins(const Layout *layout, Polynomial value)
{
    return replace_symbols(layout->symbols, value, stand_in_for, (void *)layout);
}

static bool position_of(const Layout *layout, const WindowArray *copied, Polynomial offset,
                        int64_t *position)
{
    return is_number(minus(with_stand_ins(layout, offset), copied->true_part), position) &&
           llabs(*position) < farthest_position;
}

/* The pointer is moved back by the true part, and the function moves it forward again. Compilers
 * cancel those for 64-bit integers, but for narrower ones only in `p[i]` itself. */
static bool cancels_true_part(const Layout *layout, const WindowArray *copied)
{
    const Polynomial part = copied->true_part;
    bool is_narrow = false;
    EACH(term, part) {
        if (term->degree != 1 || term->factors[0]->kind > SYMBOL_ARGUMENT)
            return false;
        is_narrow |= term->factors[0]->type.size < OFFSET_TYPE.size;
    }
    const int64_t size = copied->array->element_size;
    EACH(offset, copied->rows.offsets) {
        int64_t position = 0;
        if (!position_of(layout, copied, *offset, &position) ||
            (is_narrow && (position < 0 || position >= size || !only_symbol(divided(part, size)))))
            return false;
    }
    return true;
}

static bool would_wrap(const Layout *layout, const WindowArray *copied)
{
    for (size_t n = 0; n < copied->rows.offsets.count; n++)
        if (!is_same_polynomial(with_stand_ins(layout, copied->rows.offsets.items[n]),
                                with_stand_ins(layout, copied->array->accesses.items[n].offset)))
            return true;
    return false;
}

static Polynomial rows_later(const Layout *layout, Polynomial start, int rows)
{
    const Symbol *index = layout->kernel->accesses.indices[layout->window->shape.row_axis];
    return rows ? substitute(layout->symbols, start, index, plus_number(from_symbol(index), rows))
                : start;
}

static int64_t round_up(int64_t bytes)
{
    return (bytes + WIDEST_WORD - 1) / WIDEST_WORD * WIDEST_WORD;
}

/* With one row for each call, any step will do. Otherwise it is the one that lets a call find the
 * rows of its neighbours. */
static bool find_row_step(const Layout *layout, WindowArray *copied)
{
    const Row *row = copied->rows.rows.items;
    const Polynomial next = rows_later(layout, row->start, layout->window->shape.rows > 1);
    const Polynomial step = minus(next, row->start);
    if (copied->rows.rows.count > 1 || !step.count)
        return is_number(with_stand_ins(layout, step), &copied->row_step) &&
               llabs(copied->row_step) < farthest_position / layout->window->shape.rows;
    copied->row_step = round_up(used_by(row).end - used_by(row).first);
    return true;
}

static bool collide(const PlacedRow *a, const PlacedRow *b)
{
    return a->position + a->used.first < b->position + b->used.end &&
           b->position + b->used.first < a->position + a->used.end &&
           !equals_number(minus(a->start, b->start), a->position - b->position);
}

/* Elements must be as well aligned in the buffer as they are in memory. */
static int64_t alignment_in_buffer(const WindowArray *copied)
{
    int64_t alignment = 1;
    EACH(access, copied->array->accesses)
        if (alignment_of(access->type.size) > alignment)
            alignment = alignment_of(access->type.size);
    return alignment < copied->rows.word ? alignment : copied->rows.word;
}

static bool find_positions(const Layout *layout, const WindowArray *copied, PlacedRows *placed_rows)
{
    for (int later = 0; later < layout->window->shape.rows; later++) {
        EACH(row, copied->rows.rows) {
            PlacedRow placed = {row, rows_later(layout, row->start, later), .used = used_by(row)};
            if (placed.start.is_lost || !position_of(layout, copied, row->start, &placed.position))
                return false;
            placed.position += later * copied->row_step;
            EACH(other, *placed_rows)
                if (collide(&placed, other) ||
                    (placed.position - other->position) % alignment_in_buffer(copied))
                    return false;
            PUSH(*placed_rows, placed);
        }
    }
    return placed_rows->count > 0;
}

static Copy copy_of(const WindowArray *copied, const PlacedRow *placed, Bytes bytes)
{
    const int64_t word = copied->rows.word;
    return (Copy){plus_number(placed->start, bytes.first),
                  copied->pointer + placed->position + bytes.first, bytes.end - bytes.first,
                  ((bytes.first - copied->rows.aligned_at) % word + word) % word};
}

static bool overwrites_row(const WindowArray *copied, PlacedRows placed_rows, Copy load)
{
    const PlacedRow loaded = {NULL, load.start, load.position - copied->pointer, {0, load.size}};
    EACH(placed, placed_rows)
        if (collide(&loaded, placed))
            return true;
    return false;
}

/* Loads that are less than a word apart become one, unless another row lies between them. */
static void add_load(WindowArray *copied, PlacedRows placed_rows, Copy added)
{
    Copies *loads = &copied->loads;
    EACH(load, *loads) {
        if (load->position >= added.position + added.size + WIDEST_WORD ||
            added.position >= load->position + load->size + WIDEST_WORD ||
            !equals_number(minus(load->start, added.start), load->position - added.position))
            continue;
        const Bytes both = hull_of((Bytes){load->position, load->position + load->size},
                                   (Bytes){added.position, added.position + added.size});
        Copy merged = load->position < added.position ? *load : added;
        merged.size = both.end - both.first;
        if (merged.size > load->size + added.size && overwrites_row(copied, placed_rows, merged))
            continue;
        *load = loads->items[--loads->count];
        add_load(copied, placed_rows, merged);
        return;
    }
    PUSH(*loads, added);
}

/* The buffer also spans the stand-ins for the pointer, so that none points outside it. */
static void place_rows(const Window *window, WindowArray *copied, PlacedRows placed_rows)
{
    const int64_t along = (window->shape.vector - 1) * copied->rows.stride;
    const int64_t across = (window->shape.rows - 1) * copied->row_step;
    Bytes all = {(along < 0 ? along : 0) + (across < 0 ? across : 0),
                 (along > 0 ? along : 0) + (across > 0 ? across : 0) + 1};
    EACH(placed, placed_rows)
        all = hull_of(all, (Bytes){placed->position + placed->used.first,
                                   placed->position + placed->used.end});
    const int64_t aligned = placed_rows.items[0].position + copied->rows.aligned_at;
    copied->pointer = round_up(-all.first) + (-aligned & (WIDEST_WORD - 1));
    copied->size = round_up(copied->pointer + all.end);
    copied->loads = copied->stores = (Copies){0};
    EACH(placed, placed_rows) {
        EACH(load, placed->row->loads)
            add_load(copied, placed_rows, copy_of(copied, placed, *load));
        if (placed < placed_rows.items + copied->rows.rows.count && !is_empty(placed->row->store))
            PUSH(copied->stores, copy_of(copied, placed, placed->row->store));
    }
}

static Reason why_not_cancelled(const Layout *layout, const WindowArray *copied)
{
    const Kernel *kernel = layout->kernel;
    EACH(symbol, layout->symbols->shared) {
        if ((*symbol)->kind > SYMBOL_ARGUMENT || !mentions(copied->true_part, *symbol))
            continue;
        Reason use = why_no_stand_in(kernel, part_of_symbol(kernel, *symbol));
        if (use.text && (*symbol)->kind == SYMBOL_INDEX && (*symbol)->type.size < OFFSET_TYPE.size)
            use.text = format("%s, and has fewer than 64 bits", use.text);
        if (use.text)
            return use;
    }
    return (Reason){format("the subscripts of '%s' share a value with an array that is not copied",
                           copied->array->name),
                    copied->array->accesses.items[0].where};
}

/* The stand-ins must pass the interior's tests too, so that the function takes the same
 * branches. */
static bool is_call_of_interior(const Layout *layout)
{
    int64_t depth = 0;
    EACH(edge, layout->kernel->accesses.edges)
        if (!is_number(with_stand_ins(layout, *edge), &depth) || depth < 0)
            return false;
    return true;
}

static Reason no_room_for(const Array *array)
{
    return (Reason){format("the rows of '%s' do not fit a local buffer", array->name),
                    array->accesses.items[0].where};
}

static const Array *place_arrays(const Layout *layout, int64_t most_bytes, Reason *obstacle)
{
    Window *window = layout->window;
    int64_t bytes = 0;
    EACH(copied, window->arrays) {
        const Array *array = copied->array;
        const Polynomial first = with_stand_ins(layout, copied->rows.offsets.items[0]);
        copied->true_part = plus_number(first, -constant_term(first));
        if (!cancels_true_part(layout, copied)) {
            *obstacle = why_not_cancelled(layout, copied);
            return array;
        }
        PlacedRows placed_rows = {0};
        const bool has_positions = is_call_of_interior(layout) && !would_wrap(layout, copied) &&
                                   find_row_step(layout, copied) &&
                                   find_positions(layout, copied, &placed_rows);
        if (has_positions)
            place_rows(window, copied, placed_rows);
        bytes += copied->size > KGEN_LEAST_WINDOW_BYTES ? copied->size : KGEN_LEAST_WINDOW_BYTES;
        if (!has_positions || bytes > most_bytes) {
            *obstacle = no_room_for(array);
            return array;
        }
    }
    return NULL;
}

/* Whether the present stand-ins work. That makes many polynomials, so it has an arena of its
 * own. */
static bool fits(const Layout *layout, int64_t most_bytes)
{
    EACH(stand_in, layout->window->stand_ins)
        if (!fits_type(stand_in->value, stand_in->symbol->type))
            return false;
    Arena *lasting = arena_switch(NULL);
    Symbols symbols = *layout->symbols;
    Reason obstacle;
    const bool has_room =
        !place_arrays(&(Layout){layout->kernel, &symbols, layout->window}, most_bytes, &obstacle);
    arena_free(arena_switch(lasting));
    return has_room;
}

static bool is_pitch(const Window *window, const Symbol *symbol)
{
    EACH(copied, window->arrays)
        EACH(row, copied->rows.rows)
            if (copied->rows.rows.count > 1 && symbol->kind == SYMBOL_ARGUMENT &&
                mentions(row->start, symbol))
                return true;
    return false;
}

static int64_t least_for(const Layout *layout, const Symbol *symbol)
{
    const Kernel *kernel = layout->kernel;
    return use_of_part(kernel->accesses.divisors, part_of_symbol(kernel, symbol)) != NULL;
}

static void set_stand_ins(const Layout *layout, int64_t index, int64_t argument)
{
    int bits = FIRST_PITCH_BITS;
    EACH(stand_in, layout->window->stand_ins) {
        const Symbol *symbol = stand_in->symbol;
        stand_in->value = symbol->kind == SYMBOL_INDEX ? index
                          : argument                   ? argument
                                                       : least_for(layout, symbol);
        if (is_pitch(layout->window, symbol)) {
            stand_in->value = INT64_C(1) << bits;
            bits += bits < MOST_PITCH_BITS ? MORE_PITCH_BITS : 0;
        }
    }
}

static void shrink_pitch(const Layout *layout, StandIn *pitch)
{
    const int64_t ample = pitch->value;
    pitch->value = least_for(layout, pitch->symbol);
    while (pitch->value < ample && !fits(layout, farthest_position))
        pitch->value = pitch->value ? 2 * pitch->value : 1;
}

const Array *lay_out_window(const Kernel *kernel, Window *window, int64_t most_bytes,
                            Reason *obstacle)
{
    /* Zeros will do, unless a subscript such as `i - 1` or `n - i` is unsigned, or there are
     * edges. */
    static const struct {
        int64_t index, argument;
    } attempts[] = {{0, 0}, {2, 0}, {WIDEST_EDGE + 1, 0}, {2, 64}, {WIDEST_EDGE + 1, 64}};
    EACH(copied, window->arrays) {
        if (copied->rows.rows.count * (size_t)window->shape.rows > MOST_ROWS) {
            *obstacle = no_room_for(copied->array);
            return copied->array;
        }
    }
    const Layout layout = {kernel, kernel->accesses.symbols, window};
    for (size_t n = 0; n < COUNT_OF(attempts); n++) {
        set_stand_ins(&layout, attempts[n].index, attempts[n].argument);
        EACH(stand_in, window->stand_ins)
            if (is_pitch(window, stand_in->symbol))
                shrink_pitch(&layout, stand_in);
        if (fits(&layout, most_bytes))
            return place_arrays(&layout, most_bytes, obstacle);
    }
    /* To name the obstacle: any other comes first, and then the size. */
    set_stand_ins(&layout, 0, 0);
    const Array *unplaced = place_arrays(&layout, farthest_position, obstacle);
    return unplaced ? unplaced : place_arrays(&layout, 0, obstacle);
}
