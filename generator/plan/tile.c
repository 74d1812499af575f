#include "plan/tile.h"

#include "plan/legality.h"
#include "plan/traffic.h"

enum { BANK_BYTES = 4, LARGEST_TERM = 1 << 28 };

static Polynomial zero_for_index(const Symbol *symbol, void *context)
{
    (void)context;
    return symbol->kind == SYMBOL_INDEX ? ZERO : LOST;
}

static Polynomial at_zero(const Kernel *kernel, Polynomial offset)
{
    return replace_symbols(kernel->accesses.symbols, offset, zero_for_index, NULL);
}

/* It must be the same for all the array's accesses, as it goes into the pointer. */
static bool find_moving_part(Run *run, const Array *array, Polynomial *moving)
{
    EACH(access, array->accesses) {
        const Polynomial offset = require_exact(run, access->offset);
        const Polynomial fixed = at_zero(run->kernel, access->offset);
        const Polynomial part = minus(offset, fixed);
        if (!is_same_polynomial(fixed, at_zero(run->kernel, offset)) || !is_computable(part) ||
            (access > array->accesses.items && !is_same_polynomial(part, *moving)))
            return false;
        /* As in `(j - first_row)*n`, the rest may overflow without the indices. */
        EACH(term, fixed)
            if (is_computable(from_term(*term)) &&
                !require_within(&run->conditions, from_term(*term), -LARGEST_TERM, LARGEST_TERM))
                return false;
        *moving = part;
    }
    return !moving->count ||
           (!array->is_optional && !why_no_stand_in(run->kernel, part_of_array(array)).text);
}

/* Each call must touch one element, and the next call along the axis the next one. */
static bool find_element(Run *run, TileArray *tiled)
{
    Rows rows;
    if (find_rows(run, tiled->array, &rows) || rows.rows.count != 1)
        return false;
    const Row *row = rows.rows.items;
    const Bytes used = used_by(row);
    if (used.end - used.first != rows.stride || rows.stride > WIDEST_WORD || used.first % rows.word)
        return false;
    tiled->fixed = minus(plus_number(row->start, used.first), tiled->moving);
    tiled->size = rows.stride;
    tiled->word = rows.word;
    return true;
}

static bool is_strided_array(const Kernel *kernel, const Array *array)
{
    EACH(stream, array->streams)
        if (is_strided(stream, kernel->accesses.indices[0]))
            return true;
    return false;
}

static Tile *tile_along(const Kernel *kernel, int axis, int side)
{
    Tile *tile = NEW(Tile);
    Run run = {kernel, axis, .length = 1};
    EACH(array, kernel->accesses.arrays) {
        TileArray tiled = {.array = array};
        if (!find_moving_part(&run, array, &tiled.moving))
            return NULL;
        /* The first run keeps the conditions of an array that fails out of the second. */
        if (is_strided_array(kernel, array) &&
            find_element(&(Run){kernel, axis, .length = 1}, &tiled) && find_element(&run, &tiled)) {
            /* The padding puts the elements of a column into different banks. */
            tiled.pitch = side * tiled.size + (tiled.word > BANK_BYTES ? tiled.word : BANK_BYTES);
            tiled.position = tile->size;
            tile->size += side * tiled.pitch;
        }
        if (tiled.moving.count)
            PUSH(tile->arrays, tiled);
    }
    tile->axis = axis;
    tile->side = side;
    tile->conditions = run.conditions;
    return tile;
}

const Tile *plan_tile(const Kernel *kernel, int side, int64_t most_bytes)
{
    for (int axis = 0; axis < kernel->rank; axis++)
        if (why_no_stand_in(kernel, part_of_symbol(kernel, kernel->accesses.indices[axis])).text)
            return NULL;
    const Tile *best = NULL;
    for (int axis = 1; axis < kernel->rank && axis < KGEN_MAX_RANK; axis++) {
        const Tile *tile = tile_along(kernel, axis, side);
        if (tile && tile->size > (best ? best->size : 0))
            best = tile;
    }
    return best && best->size <= most_bytes ? best : NULL;
}
