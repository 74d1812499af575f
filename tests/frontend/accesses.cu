// What the analyses find, as --dump-ir prints it. The lines that start with //> after a kernel are
// all of its dump's lines of those kinds, where every load and store is of one kind. NOLINTFILE
// clang-format off
#include "accesses.hpp"

#include <algorithm>
#include <assert.h>
#include <string.h>

// Ways to write a subscript

#pragma kgen kernel
void neighbours(int i, float *a, const float *c) { a[i] = c[i - 1] + *(c + i + 1); }
//> certain store a[i]
//> extent possible certain: 4*i + [0, 3]
//> certain load c[i - 1]
//> certain load c[i + 1]
//> extent possible certain: 4*i + [-4, 7]
#define PITCH 100
#define AT(j, i) ((j) * PITCH + (i))
#pragma kgen kernel index(j, i)
void macro(int j, int i, float *a, const float *c) { a[AT(j, i)] = c[AT(j - 1, i)]; }
//> certain store a[100*j + i]
//> certain load c[100*j + i - 100]
#pragma kgen kernel index(k, j, i)
void pitches(int k, int j, int i, int n, float *a) { float *plane = a + k * n * n; int at = j * n; at += i; plane[at] = 0; }
//> certain store a[k*n*n + j*n + i]
#pragma kgen kernel index(j, i)
void array_parameter(int j, int i, double a[][8], const double c[8]) { a[j][i] = c[i]; }
//> certain store a[8*j + i]
//> certain load c[i]
float &element(float *p, int i, int component = 0) { return p[3 * i + component]; }
#pragma kgen kernel
void helper(int i, float *a) { float &y = element(a, i, 1); y = element(a, i); }
//> certain load a[3*i]
//> certain store a[3*i + 1]
#pragma kgen kernel
void members(int i, Particle *p) { p[i].y = (p + i)->mass; }
//> certain load bytes 8 to 15 of p[i]
//> certain store bytes 4 to 7 of p[i]
#pragma kgen kernel index(j, i)
void views(int j, int i, Fields f) { View<const float> in{f.in[1], f.out.pitch}; f.out(j, i) = in(j + 1, i); }
//> certain store f.out.data[j*f.out.pitch + i]
//> certain load f.in[1][j*f.out.pitch + i + f.out.pitch]
#pragma kgen kernel
void base_class(int i, const Line &line) { line.cells[line.n + i] = 0; }
//> array line.cells: restrict
//> certain store line.cells[i + line.n]
#pragma kgen kernel
struct Shift { float *to; int by; void operator()(Cell i) const { to[i.value + by] = 0; } };
//> certain store to[i + by]
#pragma kgen kernel
void lambdas(int i, float *a, float *b) { int at = i; auto copy = [=] { a[at] = 0; }; auto same = [&, b] { b[at] = 0; }; at++; copy(); same(); }
//> certain store a[i]
//> certain store b[i + 1]
#pragma kgen kernel
void bindings(int i, View<float> view) { auto [data, pitch] = view; auto &[same, step] = view; step = 2; data[i * pitch] = same[i * view.pitch + 1]; }
//> certain load view.data[2*i + 1]
//> certain store view.data[i*view.pitch]
static const int offsets[] = {-1, 2};
#pragma kgen kernel
void tables(int i, int n, float *a, const float *c) { a[i] = c[i + offsets[1]] + c[i + offsets[n]]; }
//> certain store a[i]
//> certain load c[i + 2]
//> certain load c[i + {-1..2}]
#pragma kgen kernel
void primitives(int i, float *a, const float *c, char *bytes) { float sine; sincosf(__ldg(c + i), &sine, a + i); memcpy(bytes + 4 * i, &sine, 4); }
//> certain store a[i]
//> certain load c[i]
//> certain store bytes 0 to 3 of bytes[4*i]

struct Span { float *data = nullptr; int first = 0; Span(float *d, int f) : data(d), first(f) {} Span(float *d) : Span(d, 3) {} };
#pragma kgen kernel
void delegation(int i, float *a) { Span span(a); span.data[span.first + i] = 0; }
//> certain store a[i + 3]
#pragma kgen kernel
void references(int i, float *a, float *b) { float *p = a; auto &same{p}; same++; p[i] = 0; long k = 1; const long long &copy = k; k = 0; b[i + copy] = 0; }
//> certain store a[i + 1]
//> certain store b[i + 1]
struct Bits { int low : 4, high : 4; };
struct Pair { union { struct { float x, y; }; double both; }; };
#pragma kgen kernel
void odd_members(int i, Pair *p, float *a) { Bits bits{1, 2}; a[bits.low--] = p[i].y; }
//> certain load bytes 4 to 7 of p[i]
//> certain store a[?]

// Conditions

#pragma kgen kernel
void asserted(int i, int n, float *a) { assert(i < n); a[i] = 0; }
//> certain store a[i]
#pragma kgen kernel
void both_branches(int i, float *a, float *b) { if (i & 1) { a[i] = 1; b[i] = 1; } else a[i] = 2; }
//> certain store a[i]
//> possible store b[i]
#pragma kgen kernel
void guarded(int i, float *a) { if (i < 1) return; a[i - 1] = 0; }
//> possible store a[i - 1]
//> extent possible: 4*not_negative(i - 1) + [0, 3]
#pragma kgen kernel
void clamped(int i, int n, const float *c, float *a) { a[i] = c[std::min(i + 1, n - 1)]; }
//> certain load c[{n - 1 or i + 1}]
//> certain store a[i]
#pragma kgen kernel
void chosen_pointer(int i, bool first, float *a, float *b) { (first ? a : b)[i] = 0; }
//> possible store a[i]
//> possible store b[i]
#pragma kgen kernel
void cases(int i, int n, float *a) { switch (n) { case 0: a[i] = 0; case 1: a[i + 1] = 0; break; default: a[i + 1] = 1; } }
//> possible store a[i]
//> certain store a[i + 1]

// Intervals and wrapping

#pragma kgen kernel
void broadcasts(int i, int n, float *a, const float *c) { a[i] = c[i % n] + c[i / 32]; }
//> array a:
//> array c: read-first
//> certain store a[i]
//> certain load c[(i % n)]
//> certain load c[(i / 32)]
//> extent possible certain: 4*i + [0, 3]
//> extent possible: 4*(i % n) + [0, 3]
//> extent possible certain: 4*(i / 32) + [0, 3]
#pragma kgen kernel
void may_wrap(unsigned i, float *a) { a[i - 1] = 0; }
//> certain store a[u32(i - 1)]
//> extent possible: 4*u32(i - 1) + [0, 3]
//> extent certain: 4*i + (0 if i - 1 fits u32) + [-4, -1]
#pragma kgen kernel
void narrowed(long i, float *a, const float *c) { a[(size_t)i + 1] = c[(short)i]; }
//> certain store a[i + 1]
//> certain load c[i16(i)]
#pragma kgen kernel
void gather(int i, float *a, const float *c, const int *from, const float *table, const unsigned char *key) { a[i] = c[from[i]] + table[key[i]]; }
//> array a:
//> array c: read-first unbounded
//> array from: read-first
//> array table: read-first
//> array key: read-first

// Loops

#pragma kgen kernel
void below_two(int i, float *a) { for (int d = 0; d < 2; d++) a[2 * i + d] = 0; }
//> cost: 2.25 operations, 0 loads, 2 stores
//> certain store a[2*i]
//> certain store a[2*i + 1]
#pragma kgen kernel
void up_to_one(int i, float *a) { for (int d = 0; d <= 1; d++) a[2 * i + d] = 0; }
//> cost: 2.25 operations, 0 loads, 2 stores
//> certain store a[2*i]
//> certain store a[2*i + 1]
#pragma kgen kernel
void over_a_list(int i, float *a, const float *c) { float sum = 0; for (int d : {-1, 1}) sum += c[i + d]; a[i] = sum; }
//> certain store a[i]
//> certain load c[i - 1]
//> certain load c[i + 1]
#pragma kgen kernel
void counted(int i, int n, float *a) { for (int k = n - 1; k >= 0; k -= 2) a[i * n + k] = 0; }
//> certain store a[i*n - 2*{0..(n - 1) / (2)} + n - 1]
#pragma kgen kernel
void moving_pointer(int i, int n, float *a) { float *p = a + i * n, *end = p + n; while (p != end) *p++ = 0; }
//> array a:
//> possible store a[i*n + {0..n - 1}]
#pragma kgen kernel
void leaves_early(int i, int n, const float *c) { for (int k = 0; k < n; k++) if (c[k] > 0) break; }
//> possible load c[{0..n - 1}]
#pragma kgen kernel
void no_limit(int i, const float *c) { for (int k = 0; c[k] > 0; k++) {} }
//> array c: read-first unbounded

// Dependences

#pragma kgen kernel
void update_under_a_mask(int i, float *a, const float *c) { if (c[i] > 0) a[i] += c[i]; }
//> dependences:
#pragma kgen kernel
void components(int i, float *a, const float *c) { for (int m = 0; m < 3; m++) a[3 * i + m] += c[3 * i + m]; }
//> dependences: reads-back-overlap overlap
#pragma kgen kernel
void unknown_distance(int i, int p, float *a) { a[2 * i] += 1; a[2 * i + 1] = a[2 * i + p]; }
//> dependences: reads-back unknown-distance
void halve(float *out, float t) { for (;; t /= 2) { if (t < 1) return; *out = t; } }
#pragma kgen kernel
void left_by_return(int i, float t, float *a, float *sum) { halve(a + i, t); t = a[i]; }
//> dependences: reads-back

// What is not known

__device__ float scale, weights[8];
#pragma kgen kernel
void one_global(int i, float *a) { a[i] = scale; }
//> dependences: reads-global
#pragma kgen kernel
void global_table(int i, float *a) { a[i] = weights[i & 7]; }
//> other memory: it reads the global 'weights'
#pragma kgen kernel
void loaded_pointer(int i, float *a, float *const *rows) { a[i] = rows[i][0]; }
//> other memory: it loads through a pointer that kgen cannot trace to an argument
#pragma kgen kernel
void jumps(int i, float *a) { if (i) goto done; a[i] = 0; done:; }
//> unknown: kgen does not follow a 'goto'
struct Clears { float *at; ~Clears() { *at = 0; } };
#pragma kgen kernel
void destructor(int i, float *a) { Clears later{a + i}; }
//> unknown: kgen does not follow a store through a pointer that it cannot trace to an argument
int next(int &k) { return k++; }
#pragma kgen kernel
void unspecified_order(int i, float *a, const float *b, const float *c) { int k = i; a[i] = b[next(k)] + c[next(k)]; }
//> unknown: kgen does not follow operands whose order of evaluation matters
int depth(int n) { return n ? depth(n - 1) + 1 : 0; }
#pragma kgen kernel
void recursive(int i, float *a) { a[depth(i)] = 0; }
//> unknown: kgen does not follow the recursion of 'depth'
#pragma kgen kernel
void barrier_and_atomic(int i, int *a) { atomicAdd(a + i / 2, threadIdx.x); }
//> effect thread-id: threadIdx
//> effect ordered: atomicAdd

// A second base that has bases of its own

struct FirstPart { int first; };
struct LeftPart { int left; };
struct RightPart { int right; };
struct BothParts : LeftPart, RightPart {};
struct AllParts : FirstPart, BothParts {};
#pragma kgen kernel
void second_base(int i, AllParts *a, const BothParts *b) { static_cast<BothParts &>(a[i]) = b[i]; }
//> unknown: kgen does not follow a base class at an unknown offset
