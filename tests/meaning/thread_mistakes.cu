/* Kernels that no launch can run right, and similar ones that are correct. NOLINTFILE */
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
#pragma kgen kernel name(in_turns)
struct InTurns { float last, *y; void operator()(int i) { if (y[i] > 0) last = y[i]; else y[i] = last; } }; // error: next call
#pragma kgen kernel name(with_a_gap)
struct WithAGap { float sign, *y; void operator()(int i) { if (y[i] > 0) sign = 1; else if (y[i] < 0) sign = -1; y[i] = sign; } }; // error: next call
#pragma kgen kernel name(first_call)
struct FirstCall { bool is_first; float *y; void operator()(int i) { if (is_first) { is_first = false; y[i] = 0; } } }; // error: next call
#pragma kgen kernel name(capped)
struct Capped { int count, *y; void operator()(int i) { if (count < 9) count++; y[i] = count; } }; // error: next call
#pragma kgen kernel name(first_value)
struct FirstValue { float base, *y; void operator()(int i) { if (base == 0) base = y[i]; y[i] -= base; } }; // error: next call
#pragma kgen kernel name(with_default)
struct WithDefault { float eps, *y; int n; void operator()(int i) { if (eps <= 0) eps = 1e-6f; if (!n) n = 4; y[i] /= eps * n; } };
#pragma kgen kernel name(every_case)
struct EveryCase { float t, *y; void operator()(int i) { switch (i % 4) { case 0: t = 1; break; case 1: case 2: t = 2; break; default: t = y[i]; } y[i] += t; } };
#pragma kgen kernel name(if_loaded)
struct IfLoaded { float t, *y; bool load(int i) { if (y[i] < 0) return false; t = y[i]; return true; } void operator()(int i) { if (load(i)) y[i] = t * t; } };
#pragma kgen kernel name(tested_twice)
struct TestedTwice { float t, *y; int mode; void operator()(int i) { if (mode) t = y[i]; y[i] *= 2; if (mode) y[i] += t; } };
#pragma kgen kernel name(all_or_none)
struct AllOrNone { float t, *y; int mode; void operator()(int i) { if (mode) t = y[i]; y[i] += t; } };

#pragma kgen kernel lanes(8)
void one_hot(int r, kgen_team team, int n, const bool *hot, const float *p, float *y, int *hits) { for (int c = team.lane; c < n; c += team.lanes) if (hot[r * n + c]) y[r] -= p[r * n + c], hits[r]++; }
#pragma kgen kernel lanes(8)
void others_skip(int r, kgen_team team, const int *column, const float *x, float *y) { for (int c = team.lane; c < 64; c += 8) { if (column[c] < r || column[c] > r) continue; y[r] += x[c]; } }
#pragma kgen kernel lanes(8) reduce(+: s)
void idle_lanes(int r, kgen_team team, int n, const float *x, float *y, float *s) { if (team.lane >= n) return; y[r * n + team.lane] = 0; const float weight = x[r]; *s += weight; }
#pragma kgen kernel lanes(8) reduce(+: s)
void busy_lanes(int r, kgen_team team, int n, const float *x, float *s) { if (team.lane >= n) return; *s += x[r * n + team.lane]; } // error: only lane 0
#pragma kgen kernel lanes(8)
void one_round(int r, kgen_team team, float *y) { for (int c = team.lane; c < 1; c += team.lanes) y[r] += 1; }
#pragma kgen kernel lanes(8) reduce(+: s)
void overwritten(int r, kgen_team team, int n, const float *x, float *y, float *s) { float v = x[team.lane]; y[r * 8 + team.lane] = v; if (n > 1) v = x[r]; else if (n) v = 1; else v = 2; *s += v; }
#pragma kgen kernel lanes(8) reduce(+: s)
void half_overwritten(int r, kgen_team team, int n, const float *x, float *s) { float v = x[team.lane]; if (n > 1) v = x[r]; else if (n) v = 1; *s += v; } // error: only lane 0
#pragma kgen kernel lanes(8) reduce(+: s)
void after_a_switch(int r, kgen_team team, int n, int *y, int *s) { switch (y[r * 8 + team.lane]) { case 0: y[r * 8 + team.lane] = 1; break; default: break; } *s += n; }
#pragma kgen kernel lanes(8) reduce(+: s)
void skipped_by_a_switch(int r, kgen_team team, int n, const int *x, int *s) { for (int c = 0; c < n; c++) { switch (x[c * 8 + team.lane]) { case 0: continue; default: break; } *s += 1; } } // error: only lane 0
