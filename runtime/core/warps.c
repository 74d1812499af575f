#include "warps.h"

#include "error.h"

/* Warps are cut from a block in the order x, y, z. Where the last tile along an axis is short, its
 * real threads must end on a warp's boundary, and so must each row or plane that another follows.
 */
bool kgen_has_whole_warps(const kgen_job *job, const kgen_shape *shape)
{
    const uint32_t warp = kgen_warp_size(job);
    uint64_t inner = 1;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        const uint64_t slots = job->box.extent[axis] % shape->tile[axis];
        const uint64_t real = inner * slots * (shape->block[axis] / shape->tile[axis]);
        inner *= shape->block[axis];
        if (slots && (real % warp || (inner < kgen_volume(shape->block) && inner % warp)))
            return false;
    }
    return true;
}

kgen_status kgen_refuse_partial_warps(const kgen_job *job)
{
    const uint32_t *block = job->shape.block;
    return KGEN_FAIL(KGEN_ERROR_SHAPE,
                     "it uses a warp collective, but in blocks of %u x %u x %u threads this range "
                     "ends inside a warp of %u, whose other lanes would skip the call; launch a "
                     "range that fills its warps, or add active(p) to the pragma",
                     block[0], block[1], block[2], kgen_warp_size(job));
}
