/* Splits each array's offsets into a part that moves with the indices and a fixed part, and tries
 * each axis for the square. */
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

/* Finds the part of the offsets that the indices give. It goes into the pointer, so it must be the
 * same for all the array's accesses. */
static bool find_moving_part(CallGroup *group, const Array *array, Polynomial *moving)
{
    EACH(access, array->accesses) {
        const Polynomial offset = require_exact(group, access->offset);
        const Polynomial fixed = at_zero(group->kernel, access->offset);
        const Polynomial part = minus(offset, fixed);
        if (!is_same_polynomial(fixed, at_zero(group->kernel, offset)) || !is_computable(part) ||
            (access > array->accesses.items && !is_same_polynomial(part, *moving)))
            return false;
        /* As in `(j - first_row)*n`, the rest may overflow without the indices. */
        EACH(term, fixed)
            if (is_computable(from_term(*term)) &&
                !require_within(&group->conditions, from_term(*term), -LARGEST_TERM, LARGEST_TERM))
                return false;
        *moving = part;
    }
    return !moving->count ||
           (!array->is_optional && !why_no_stand_in(group->kernel, part_of_array(array)).text);
}

/* Each call must touch one element, and the next call along the axis the next one. */
static bool find_element(CallGroup *group, TileArray *tiled)
{
    Rows rows;
    if (find_rows(group, tiled->array, &rows) || rows.rows.count != 1)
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
    CallGroup group = {kernel, axis, .length = 1};
    EACH(array, kernel->accesses.arrays) {
        TileArray tiled = {.array = array};
        if (!find_moving_part(&group, array, &tiled.moving))
            return NULL;
        /* The first try uses a scratch group, so that an array which fails adds no conditions. */
        if (is_strided_array(kernel, array) &&
            find_element(&(CallGroup){kernel, axis, .length = 1}, &tiled) &&
            find_element(&group, &tiled)) {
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
    tile->conditions = group.conditions;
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
