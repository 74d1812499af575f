/* Turns each assumption of the interior into a side, and keeps the tighter of two sides that are a
 * constant apart. */
#include "plan/edges.h"

/* A range of one index is often rounded up to whole blocks, and guarded. */
enum { WIDEST_TAIL = 1024 };

static void add_side(Sides *sides, Side added)
{
    EACH(side, *sides) {
        int64_t beyond = 0;
        if (side->axis != added.axis || side->is_upper != added.is_upper ||
            !is_number(minus(added.limit, side->limit), &beyond))
            continue;
        if ((beyond < 0) == added.is_upper)
            *side = added;
        return;
    }
    PUSH(*sides, added);
}

/* How far an index is inside the side. */
static Polynomial depth_in(const Kernel *kernel, const Side *side)
{
    const Polynomial index = from_symbol(kernel->accesses.indices[side->axis]);
    return side->is_upper ? minus(side->limit, index) : minus(index, side->limit);
}

static Polynomial within_side(const Kernel *kernel, const Side *side, Polynomial value)
{
    Symbols *symbols = kernel->accesses.symbols;
    const Polynomial depth =
        make_operation(symbols, SYMBOL_NOT_NEGATIVE, OFFSET_TYPE, depth_in(kernel, side), ZERO);
    return substitute(symbols, value, kernel->accesses.indices[side->axis],
                      plus(side->limit, scaled(depth, side->is_upper ? -1 : 1)));
}

/* Whether the box ends at a small constant. A range that it covers would be too short to gain by a
 * window. */
static bool ends_early(const Kernel *kernel, const Side *side)
{
    int64_t last = 0;
    return kernel->rank == 1 && side->is_upper && is_number(side->limit, &last) &&
           last < WIDEST_TAIL;
}

bool find_sides(CallGroup *group, Sides *sides)
{
    const Kernel *kernel = group->kernel;
    EACH(edge, kernel->accesses.edges) {
        const Polynomial depth = require_exact(group, *edge);
        if (!is_computable(depth))
            return false;
        int axis = 0;
        while (!mentions(depth, kernel->accesses.indices[axis]))
            axis++;
        const Polynomial index = from_symbol(kernel->accesses.indices[axis]);
        const bool is_upper = equals_number(cofactor(depth, kernel->accesses.indices[axis]), -1);
        add_side(sides,
                 (Side){axis, is_upper, is_upper ? plus(depth, index) : minus(index, depth)});
    }
    EACH(condition, group->conditions) {
        EACH(side, *sides)
            condition->value = within_side(kernel, side, condition->value);
        if (condition->value.is_lost)
            return false;
    }
    EACH(side, *sides)
        if (ends_early(kernel, side) ||
            !require_within(&group->conditions, depth_in(kernel, side),
                            kernel->rank == 1 ? -WIDEST_TAIL : -WIDEST_EDGE - 1, WIDEST_BOUND))
            return false;
    return true;
}
