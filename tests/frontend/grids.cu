// Which teams get a cooperative launch, and what no launch can give.
// clang-format off
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

template <class Group> __device__ void wait_for(const Group &group) { group.sync(); }

#pragma kgen team // plan: cooperative, because it waits for the whole grid
void direct() { cg::this_grid().sync(); }

#pragma kgen team // plan: cooperative, because it waits
void by_function() { cg::sync(cg::this_grid()); }

#pragma kgen team // plan: cooperative, because it waits
void by_template() { wait_for(cg::this_grid()); }

#pragma kgen team cooperative // plan: cooperative, because the pragma says so
void asked() {}

#pragma kgen team // plan: with no guard$
void only_ranks(int *y) { y[cg::this_grid().thread_rank()] = 1; wait_for<cg::thread_group>(cg::this_thread_block()); }

#pragma kgen team // plan: cooperative, because it waits
void as_any_group() { wait_for<cg::thread_group>(cg::this_grid()); }

__device__ unsigned rank_in(const cg::thread_group &group) { return group.thread_rank(); }
#pragma kgen team // plan: with no guard$
void ranks_in_any_group(int *y) { y[rank_in(cg::this_grid())] = 1; __syncthreads(); }

struct OwnGrid : cg::grid_group { __device__ OwnGrid() : cg::grid_group(cg::this_grid()) {} };
#pragma kgen team // plan: cooperative, because it waits
void derived() { cg::sync(OwnGrid()); }

#pragma kgen team cooperative(false) // plan: with no guard$
void never(bool waits) { if (waits) cg::this_grid().sync(); }

__device__ void elsewhere(cg::grid_group grid);
#pragma kgen team // warning: cannot tell whether 'unsure' waits for the whole grid
void unsure() { elsewhere(cg::this_grid()); }

#pragma kgen team cooperative(6 & 4) // plan: cooperative, because the pragma says so
void sure() { elsewhere(cg::this_grid()); }
