/* Checks that each value of a request is in range, and that the values agree with each other. */
#include "pragma/request.h"

#include <kgen/architectures.h>

int *request_field(Request *request, ClauseId id)
{
    int *const fields[CLAUSE_COUNT] = {[CLAUSE_BLOCK] = request->block,
                                       [CLAUSE_CLUSTER] = request->cluster,
                                       [CLAUSE_COOPERATIVE] = &request->cooperative,
                                       [CLAUSE_ITEMS] = &request->items,
                                       [CLAUSE_MAX_THREADS] = &request->max_threads,
                                       [CLAUSE_MIN_BLOCKS] = &request->min_blocks,
                                       [CLAUSE_MIN_WARPS_PER_EU] = &request->min_warps_per_eu,
                                       [CLAUSE_LANES] = &request->lanes,
                                       [CLAUSE_SHARED] = &request->shared};
    return fields[id];
}

bool check_clause_value(ClauseId id, long long value, Location where, int widest_warp)
{
    const ClauseRule *rule = &clause_rules[id];
    if (value < rule->least || value > rule->greatest) {
        error_at(where, "the argument of '%s' is %lld; it must be from %d to %d", rule->name, value,
                 rule->least, rule->greatest);
        return false;
    }
    if (id == CLAUSE_LANES && ((value & (value - 1)) || value > widest_warp)) {
        error_at(where, "lanes(%lld): it must be a power of two, and at most the %s's %d threads",
                 value, widest_warp == KGEN_BLOCK_LIMIT ? "block" : "warp", widest_warp);
        return false;
    }
    return true;
}

void check_block(Request *request, int rank, Location where)
{
    int threads = 1;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        request->block[axis] += !request->block[axis];
        threads *= request->block[axis];
        if (rank && axis >= rank && request->block[axis] > 1)
            error_at(where, "this block has more axes than the kernel has indices (%d)", rank);
    }
    if (threads > KGEN_BLOCK_LIMIT)
        error_at(where, "this block has %d threads; a block can have at most %d", threads,
                 KGEN_BLOCK_LIMIT);
    else if (request->block[2] > KGEN_BLOCK_Z_LIMIT)
        error_at(where, "a block can have at most %d threads along z", KGEN_BLOCK_Z_LIMIT);
    else if (request->max_threads && threads > request->max_threads)
        error_at(where, "this block has %d threads, more than max_threads(%d)", threads,
                 request->max_threads);
    else if (request->lanes && request->block[0] % request->lanes)
        error_at(where, "this block is %d threads wide, which is not a multiple of lanes(%d)",
                 request->block[0], request->lanes);
}

void check_cluster(Request *request, Location where)
{
    int blocks = 1;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        request->cluster[axis] += !request->cluster[axis];
        blocks *= request->cluster[axis];
    }
    if (blocks > LARGEST_CLUSTER)
        error_at(where, "this cluster has %d blocks; a cluster can have at most %d", blocks,
                 LARGEST_CLUSTER);
}

void check_request(const Request *request, const Location clause_at[CLAUSE_COUNT])
{
    if (request->max_threads && request->lanes > request->max_threads)
        error_at(clause_at[CLAUSE_LANES],
                 "lanes(%d) needs more threads than max_threads(%d) allows", request->lanes,
                 request->max_threads);
    if (request->is_unbounded && (request->min_blocks || request->min_warps_per_eu))
        error_at(clause_at[CLAUSE_UNBOUNDED],
                 "'unbounded' drops the launch bounds that '%s' asks for; remove one of the two",
                 request->min_blocks ? "min_blocks" : "min_warps_per_eu");
}
