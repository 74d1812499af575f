/* Kernels that no launch can run right, and their like that are correct. NOLINTFILE */
/* clang-format off */
#include "thread_mistakes.kgen.h"
struct Row { float *data; float &operator[](int at) const { return data[at]; } };
void add_to(float &total, float part) { total += part; } // error: same element of 'y'
extern __shared__ float everywhere[];

#pragma kgen kernel lanes(4)
void compound(int r, kgen_team team, float *y) { y[r] += kgen_lane_sum(team, 1.0f); } // error: same element of 'y'
#pragma kgen kernel lanes(auto)
void spelt_out(int r, float a, float *y) { y[2 * r + 1] = a * y[2 * r + 1] + 1; } // error: same element of 'y'
#pragma kgen kernel lanes(2)
void through_helpers(int r, float *y) { add_to(Row{y}[r], 1); }
#pragma kgen kernel lanes(2)
void in_a_loop(int r, int n, float *y) { for (int c = 0; c < n; c++) y[r * n + c] *= 2; } // error: same element of 'y'
#pragma kgen kernel lanes(2)
void under_a_test(int r, int n, const int *on, float *y) { if (r < n && on[r]) y[r] = fmaf(2, y[r], 1); } // error: same element of 'y'
#pragma kgen kernel
void no_bytes(int i, float *y) { everywhere[threadIdx.x] = y[i]; } // error: no dynamic shared memory

#pragma kgen kernel lanes(4)
void first_lane(int r, kgen_team team, float *y) { if (team.lane == 0) y[r] += 1; }
#pragma kgen kernel lanes(4)
void by_a_flag(int r, kgen_team team, int n, float *y) { float on = 1; if (team.lane) on = 0; if (r < n && on > 0) y[r] += 1; }
#pragma kgen kernel lanes(4)
void own_elements(int r, kgen_team team, int n, float *y) { for (int c = team.lane; c < n; c += team.lanes) y[r * n + c] *= 2; }
#pragma kgen kernel lanes(4)
void same_value(int r, kgen_team team, float *y, int *bits) { y[r] = fmaxf(y[r], kgen_lane_sum(team, 1.0f)); bits[r] |= 1; }
#pragma kgen kernel lanes(4)
void parts(int r, kgen_team team, float *y) { atomicAdd(y + r, float(team.lane)); }
#pragma kgen kernel lanes(1)
void one_lane(int r, float *y) { y[r] += 1; }
#pragma kgen kernel block(32) shared(128)
void with_bytes(int i, float *y) { everywhere[threadIdx.x] = y[i]; }

#pragma kgen kernel lanes(4)
void own_parts(int r, kgen_team team, int n, float *y) { float s = 0; for (int c = team.lane; c < n; c += team.lanes) s += 1; y[r] = s; } // error: same element
#pragma kgen kernel lanes(4)
void indirect(int r, const int *k, float *y) { y[k[r]] += 1; } // error: same element
#pragma kgen kernel lanes(4)
void shared_loop(int r, const kgen_team &team, int n, float *y) { for (int c = team.lane; c < n; c += team.lanes) y[r] += 1; } // error: same element
#pragma kgen kernel lanes(2)
void shifted(int r, kgen_team team, const float *x, float *y) { float s = x[team.lane]; s += kgen_shfl_down(s, 1, 2); y[r] = s; } // error: same element
#pragma kgen kernel lanes(32)
void by_thread(int r, const float *x, float *y) { auto put = [&](float v) { y[r] = v; }; put(x[threadIdx.x % 32]); } // error: same element
#pragma kgen kernel lanes(auto) reduce(+: s)
void lane_shares(int r, kgen_team team, const float *x, float *s) { for (int c = team.lane; c < 8; c += team.lanes) *s += x[r * 8 + c]; } // error: only lane 0
#pragma kgen kernel lanes(8) reduce(+: s)
void lane_counts(int r, kgen_team team, const int *x, int &s) { if (x[r * 8 + team.lane] == 0) s++; } // error: only lane 0
#pragma kgen kernel lanes(8) reduce(max: s)
void lane_peaks(int r, kgen_team team, const float *x, float *s) { *s = fmaxf(*s, x[r * 8 + team.lane]); } // error: only lane 0
#pragma kgen kernel lanes(8) reduce(+: s)
void but_itself(int r, kgen_team team, const float *x, float *s) { for (int c = team.lane; c < 8; c += 8) if (c != r) *s += x[c]; } // error: only lane 0
#pragma kgen kernel lanes(8) reduce(+: s)
void scaled(int r, kgen_team team, const float *x, float *s) { *s += x[team.lane] / kgen_lane_max(team, x[team.lane]); } // error: only lane 0
#pragma kgen kernel lanes(8)
void positives(int r, kgen_team team, const float *x, float *y) { if (x[team.lane] > 0) y[r] += 1; } // error: same element

#pragma kgen kernel lanes(8)
void diagonal(int r, kgen_team team, const int *column, float *y) { if (column[team.lane] == r) y[r] += 1; }
#pragma kgen kernel lanes(8) reduce(+: s)
void folded(int r, kgen_team team, const float *x, float *s) { float v = x[team.lane]; for (int d = 4; d; d /= 2) v += kgen_shfl_down(v, d, 8); *s += v; }
struct Sums { float part; int count; };
#pragma kgen kernel lanes(auto) reduce(+: s)
void totals(int r, kgen_team team, int n, float *y, int *counts, float *s)
{
    Sums sums = {0, n};
    float parts[2] = {};
    for (int c = team.lane; c < n; c += team.lanes) sums.part += 1, parts[c % 2] += 1;
    counts[r] = sums.count;
    if (team.lanes > 1) sums.part = kgen_lane_sum(team, sums.part);
    for (int k = 0; k < 2; k++) parts[k] = kgen_lane_sum(team, parts[k]);
    for (int k = 0; k < 2; k++) y[3 * r + k] = parts[k];
    y[3 * r + 2] = sums.part;
    *s += sums.part;
}
#pragma kgen kernel lanes(4) reduce(+: s)
void butterfly(int r, kgen_team team, const float *x, float *y, float *s) { float v = x[team.lane]; for (int bit = 2; bit; bit /= 2) v += kgen_shfl_xor(v, bit, 4); y[r] = v; *s += v; }
#pragma kgen kernel lanes(4) reduce(+: s)
void others_leave(int r, kgen_team team, const float *x, float *y, float *s) { float v = x[team.lane]; if (team.lane > 0) return; y[r] += v; *s += v; }
#pragma kgen kernel lanes(4)
void finder(int r, kgen_team team, int n, const int *x, int *y) { for (int c = team.lane; c < n; c += team.lanes) if (x[c] == r) y[r] = c; }
#pragma kgen kernel lanes(32)
void member_number(int r, int *y) { y[r] = threadIdx.x / 32 % 4 + (threadIdx.x & ~31); }

struct Random { mutable unsigned seed; unsigned next() const { return seed = seed * 5 + 1; } }; // error: next call
#pragma kgen kernel
void by_reference(int i, const Random &random, unsigned *y) { y[i] = random.next(); }
#pragma kgen kernel name(counter)
struct Counter { int count, *y; void operator()(int i) { y[i] = ++count; } }; // error: next call
#pragma kgen kernel name(previous)
struct Previous { float last, *y; void operator()(int i) { const float now = y[i]; y[i] -= last; last = now; } }; // error: next call
#pragma kgen kernel name(sometimes)
struct Sometimes { float last, *y; void operator()(int i) { if (y[i] > 0) last = y[i]; y[i] = last; } }; // error: next call
#pragma kgen kernel
void by_value(int i, Random random, unsigned *y) { y[i] = random.next(); }
#pragma kgen kernel name(scratch)
struct Scratch { float sign, row[40], *y; void operator()(int i) { if (y[i] > 0) sign = 1; else sign = -1; for (int k = 0; k < 40; k++) row[k] = sign; y[i] = sign * row[i % 40]; } };
