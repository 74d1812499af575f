// How lane loops are shared out. NOLINTFILE: each expectation stays on the line that it is about.
// clang-format off
#include <kgen/device.h>

#include "lane_view.hpp"

#pragma kgen kernel // plan: _lanes: lane loops.*_block: lane loops.*line 9 is staged, 4 .*'view.data' stays.*line 11 is staged
void through_view(int r, int n, const View &view) { float sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++) sum += view(r, c);
    _Pragma("kgen lanes") _Pragma("unroll")
    for (int c = 0; c < n; c++) view(r, c) /= sum; }
#pragma kgen kernel // plan: ^[^:]*:[0-9]+: plan: sparse +sparse_kgen_lanes[^_]*sparse_kgen: .*--tune finds
void sparse(int r, const int *start, const int *column, const float *x, float *y) { float sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int k = start[r]; k < start[r + 1]; k++) sum += x[column[k]];
    y[r] = sum; }
#pragma kgen kernel lanes(256) // plan: fixed +fixed_kgen_block: lane loops, lanes.256.
void fixed(int r, int n, float *y) {
#pragma unroll 2
#pragma kgen lanes
    for (int c = 0; c < n; c++) y[r * n + c] = 0; }
#pragma kgen kernel // plan: one thread runs its lane loops, because a pointer or a lambda
void other_name(int r, int n, float *y) { float sum = 0; auto add = [&](float v) { sum += v; };
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++) add(y[r * n + c]); // warning: one thread runs the lane loops
    y[r * n] = sum; }
#pragma kgen kernel // plan: one thread runs its lane loops, because it has a static
void with_state(int r, int n, float *y) { static int calls; kgen_atomic_add(&calls, 1); // warning: static variable
#pragma kgen lanes
    for (int c = 0; c < n; c++) y[r * n + c] = 0; }
#pragma kgen kernel lanes(auto) // plan: _many_lanes: .*lanes.32.*_few_lanes: .*lanes.2.*lanes.8.
void by_hand(int r, kgen_team team, int n, float *y) { for (int c = team.lane; c < n; c += team.lanes) y[r * n + c] = 0; }
#pragma kgen kernel // plan: one thread runs its lane loops, because a lane loop stores to the array
void own_limit(int r, int *length) {
#pragma kgen lanes
    for (int c = 0; c < length[r]; c++) if (c == 2) length[r] = 3; } // warning: holds its limit
struct Counted { float *data; __device__ Counted(float *p) : data(p) {} __device__ Counted(const Counted &o) : data(o.data + 1) {} };
#pragma kgen kernel // plan: is not staged
void own_copy(int r, int n, float *y) { Counted row(y + r * n);
#pragma kgen lanes
    for (int c = 0; c < n; c++) row.data[c] = 0; }
#pragma kgen kernel // plan: is staged, 4 elements at a time$
void halves(int r, int n, const float *x, float *y) { const View in = {y, n};
#pragma kgen lanes
    for (int c = 0; c < n / 2; c++) in(r, n / 2 + c) = x[r / 4 * n + c]; }
