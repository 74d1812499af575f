/* A request: the values of a pragma's numeric clauses, such as block(64, 4) and items(2). The plan
 * starts from it, and tuning tries other requests in its place. */
#ifndef KGEN_REQUEST_H
#define KGEN_REQUEST_H

#include "pragma/clauses.h"

#include <kgen/abi.h>

/* 0 where a clause is absent. */
typedef struct {
    int block[KGEN_MAX_RANK], cluster[KGEN_MAX_RANK];
    int items, max_threads, min_blocks, min_warps_per_eu, lanes, shared, cooperative;
    bool is_unbounded, has_auto_lanes, states_cooperative;
} Request;

/* Where the clause's first value goes; NULL if it has no number. */
int *request_field(Request *request, ClauseId id);
/* These report what is wrong. `widest_warp` limits the number of lanes. */
bool check_clause_value(ClauseId id, long long value, Location where, int widest_warp);
/* Also fills in the axes that block() leaves out. `rank` is 0 for a team. */
void check_block(Request *request, int rank, Location where);
/* Likewise for cluster(). */
void check_cluster(Request *request, Location where);
void check_request(const Request *request, const Location clause_at[CLAUSE_COUNT]);

#endif
