// Scans that kgen refuses. NOLINTFILE
// clang-format off
#include <cmath>
#include <cstdio>

struct Map {
    int scale, shift;
};
void compose(Map *a, const Map *b) { *a = {a->scale * b->scale, a->shift * b->scale + b->shift}; }
void unchanged(Map *a) { *a = {1, 0}; }
struct Big {
    int v[200];
};
void add_big(Big *a, const Big *b) { for (int n = 0; n < 200; n++) a->v[n] += b->v[n]; }
void no_big(Big *a) { *a = {}; }
__device__ int elsewhere(int);

#pragma kgen kernel scan(+: s) // error: needs final\(f\)
void no_final(int i, int *s) { *s += i; }

#pragma kgen kernel final(f) // error: final\(\) belongs to a scan
void no_scan(int i, bool f, int *a) { a[i] = f; }

#pragma kgen kernel scan(+: s) final(f)
void real_final(int i, float f, int *s) { *s += i + (f > 0); } // error: named by final\(\), so it must be a bool

#pragma kgen kernel scan(+: s) final(g) // error: has no parameter 'g'
void wrong_final(int i, bool f, int *s) { *s += i + f; }

#pragma kgen kernel index(j, i) scan(+: s) final(f) // error: a scan has one index, but index\(\) names 2
void two_indices(int j, int i, bool f, int *s) { *s += i + j; }

#pragma kgen kernel scan(+: s[i]) final(f) // error: without brackets
void subscripted(int i, bool f, int *s) { s[i] += 1; }

#pragma kgen kernel scan(+: s) reduce(max: m) final(f) // error: both scan\(\) and reduce\(\)
void also_reduces(int i, bool f, int *s, int *m) { *s += i; *m = i; }

#pragma kgen kernel scan(+: s) final(f) lanes(4) // error: cannot have 'lanes'
void with_lanes(int i, bool f, int *s) { *s += i; }

#pragma kgen kernel scan(+: s) final(f) active(on) // error: cannot have 'active'
void with_active(int i, bool f, bool on, int *s) { *s += on; }

#pragma kgen kernel scan(+: s) final(f) // error: uses __syncthreads, but the calls of a scan cannot cooperate
void with_barrier(int i, bool f, int *s) { __syncthreads(); *s += i; }

#pragma kgen kernel scan(+: s) final(f) // error: uses __shfl_xor_sync, but the calls of a scan cannot cooperate
void with_shuffle(int i, bool f, int *s) { *s += __shfl_xor_sync(~0U, i, 1); }

#pragma kgen kernel scan(+: s) final(f) // error: cannot see into 'elsewhere'
void unseen(int i, bool f, int *s) { *s += elsewhere(i); }

#pragma kgen kernel scan(add_big, no_big: s) final(f) // error: take 800 bytes, more than the limit of 512
void too_big(int i, bool f, Big *s) { s->v[0] += i; }

#pragma kgen kernel scan(+: s) final(f)
void stores_early(int i, bool f, int *out, int *s) { out[i] = *s; *s += i; } // error: may store to 'out' while 'f' is false

#pragma kgen kernel scan(+: s) final(f)
void counts_early(int i, bool f, int *hits, int *s) { *s += i; atomicAdd(hits, 1); } // error: call 'atomicAdd' while 'f' is false

#pragma kgen kernel scan(+: s) final(f)
void prints_early(int i, bool f, int *s) { *s += i; printf("%d\n", i); } // error: call 'printf' while 'f' is false

#pragma kgen kernel scan(+: s) final(f) // error: volatile memory or assembly while 'f' is false
void polls(int i, bool f, volatile int *x, int *s) { *s += x[i]; }

#pragma kgen kernel scan(+: s) final(f) // error: cannot have '#pragma kgen lanes' loops
void with_lane_loop(int i, bool f, int n, int *out, int *s)
{
    *s += n;
    if (!f)
        return;
#pragma kgen lanes
    for (int k = 0; k < n; k++)
        out[i * n + k] = k;
}

#pragma kgen kernel scan(+: s) final(f)
void stores_blindly(int i, bool f, int **rows, int *s) { *s += i; rows[i][0] = 1; } // error: nothing is stored while 'f' is false

#pragma kgen kernel scan(+: s) final(f)
void assigns(int i, bool f, const int *x, int *s) { if (x[i]) *s = x[i]; } // error: assigns to the scanned 's'

#pragma kgen kernel scan(+: s) final(f)
void restarts(int i, bool f, const int *x, int *s) { if (!x[i]) *s = 0; *s += x[i]; } // error: assigns to the scanned 's'

#pragma kgen kernel scan(max: m) final(f)
void assigns_extreme(int i, bool f, const int *x, int *m) { *m = x[i]; } // error: assigns to the scanned 'm'

#pragma kgen kernel scan(max: m) final(f)
void restarts_extreme(int i, bool f, const float *x, float *m) { *m = i % 1000 ? fmaxf(*m, x[i]) : x[i]; } // error: assigns to the scanned 'm'

#pragma kgen kernel scan(min: m) final(f)
void assigns_loser(int i, bool f, const int *x, int *m) { if (x[i]) *m = i; } // error: assigns to the scanned 'm'

#pragma kgen kernel scan(^: odd) final(f)
void restarts_parity(int i, bool f, const char *t, bool *odd) { if (t[i] == '\n') *odd = false; *odd ^= t[i] == '"'; } // error: assigns to the scanned 'odd'

#pragma kgen kernel scan(max: m) final(f)
void restarts_in_a_test(int i, bool f, const float *x, float *m) { if (i % 640 == 0 || x[i] > *m) *m = x[i]; } // error: would differ

#pragma kgen kernel scan(compose, unchanged: m) final(f)
void restarts_one_member(int i, bool f, const int *x, Map *m) { if (!(i & 255)) m->shift = 0; m->shift += x[i]; } // error: would differ

#pragma kgen kernel scan(compose, unchanged: m) final(f)
void assigns_struct(int i, bool f, const int *x, Map *m) { *m = {x[i], i}; } // error: would differ from a serial loop's

#pragma kgen kernel scan(compose, unchanged: m) final(f)
void backwards(int i, bool f, const int *x, Map *m) { Map own = {x[i], i}; compose(&own, m); *m = own; } // error: running value first

#pragma kgen kernel scan(+: s) final(f)
void other_operator(int i, bool f, const int *x, int *s) { *s = 2 * *s + x[i]; } // error: operator cannot combine

#pragma kgen kernel scan(+: a, b) final(f)
void feeds_another(int i, bool f, int *a, int *b) { *a += i; *b += *a; } // error: the first call does not have

#pragma kgen kernel scan(+: s) final(f)
void only_first(int i, bool f, int *out, int *s) { if (f) out[i] = *s; else *s += i; } // error: depends on 'f'

#pragma kgen kernel scan(+: n) final(f)
void only_final(int i, bool f, const int *x, int *out, int *n) { if (f && x[i]) out[(*n)++] = x[i]; } // error: depends on 'f'

#pragma kgen kernel scan(+: s) final(f)
void by_a_local(int i, bool f, int *s) { int share = 1; if (f && *s > 9) share = 0; *s += share; } // error: depends on 'f'

#pragma kgen kernel scan(compose, unchanged: m) final(f)
void resets_member(int i, bool f, Map *m) { m->shift += i; if (f) m->scale = 2; } // error: depends on 'f'

#pragma kgen kernel scan(+: s) final(f)
void reads_back(int i, bool f, float *a, float *s) { if (f) a[i] = *s; *s += a[i]; } // error: has just stored

#pragma kgen kernel scan(+: n) final(f)
void compacts_itself(int i, bool f, int *a, int *n) { int v = a[i]; if (f && v) a[*n] = v; *n += v != 0; } // error: has yet to load

#pragma kgen kernel scan(+: s) final(f)
void overruns(int i, bool f, int *out, int *s) { if (f) out[i] = s[1]; *s += i; } // error: one value, not an array

#pragma kgen kernel scan(*: s) final(f)
void restarts_by_choice(int i, bool f, const int *x, int *s) { *s = x[i] ? *s * x[i] : 1; } // error: assigns to the scanned 's'

#pragma kgen kernel scan(+: s) final(f)
void rounds_differ(int i, bool f, int n, int *s) { int t = 0; for (int k = 0; k < (f ? n : 1); k++) t++; *s += t; } // error: would differ

#pragma kgen kernel scan(+: s) final(f)
void reads_back_in_loop(int i, bool f, int n, int *a, int *s) { for (int k = 0; k < n; k++) { if (f) a[i * n + k] = *s; *s += a[i * n + k]; } } // error: has just stored

#pragma kgen kernel scan(+: s) final(f)
void reads_back_blindly(int i, bool f, int **rows, int *s) { if (f) rows[0][i] = *s; *s += rows[0][i]; } // error: cannot tell that the first and the final call
