#include "plan/tile.h"

#include "plan/legality.h"
#include "plan/traffic.h"

enum { BANK_BYTES = 4 };

static bool is_strided_array(const Kernel *kernel, const Array *array)
{
    EACH(stream, array->streams)
        if (is_strided(stream, kernel->accesses.indices[0]))
            return true;
    return false;
}

/* Each call must touch one element, and the next call along the axis the next one. */
static bool find_element(Run *run, const Array *array, TileArray *tiled)
{
    Rows rows;
    if (!is_strided_array(run->kernel, array) ||
        why_no_stand_in(run->kernel, part_of_array(array)).text || array->is_optional ||
        find_rows(run, array, &rows) || rows.rows.count != 1)
        return false;
    const Row *row = rows.rows.items;
    const Bytes used = used_by(row);
    *tiled = (TileArray){array, plus_number(row->start, used.first), used.end - used.first, .word = rows.word};
    return tiled->size == rows.stride && tiled->size <= WIDEST_WORD && used.first % rows.word == 0;
}

static Tile *tile_along(const Kernel *kernel, int axis, int side)
{
    Tile *tile = NEW(Tile);
    Run run = {kernel, axis, .length = 1};
    EACH(array, kernel->accesses.arrays) {
        TileArray tiled;
        /* The first run keeps the conditions of an array that fails out of the second. */
        if (!find_element(&(Run){kernel, axis, .length = 1}, array, &tiled) ||
            !find_element(&run, array, &tiled))
            continue;
        /* The padding puts the elements of a column into different banks. */
        tiled.pitch = side * tiled.size + (tiled.word > BANK_BYTES ? tiled.word : BANK_BYTES);
        tiled.position = tile->size;
        tile->size += side * tiled.pitch;
        PUSH(tile->arrays, tiled);
    }
    tile->axis = axis;
    tile->side = side;
    tile->conditions = run.conditions;
    return tile;
}

const Tile *plan_tile(const Kernel *kernel, int side, int64_t most_bytes)
{
    const Tile *best = NULL;
    for (int axis = 1; axis < kernel->rank; axis++) {
        const Tile *tile = tile_along(kernel, axis, side);
        if (tile->size > (best ? best->size : 0))
            best = tile;
    }
    return best && best->size <= most_bytes ? best : NULL;
}
