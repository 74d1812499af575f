// What a call uses as a value, so that a window must give it the true one; see dumps.sh. NOLINTFILE
// clang-format off
#include "views.hpp"

// The index

#pragma kgen kernel
void iota(int i, int *a) { a[i] = i; }
//> used as a value: i
#pragma kgen kernel
void index_in_a_table(int i, float *a) { int kept[2] = {i, 0}; a[i] = kept[a[i] > 0]; }
//> used as a value: i
#pragma kgen kernel reduce(max: last)
void index_as_a_result(int i, const float *a, int *last, float *b) { b[i] = a[i]; *last = i; }
//> used as a value: i
struct Flagged { int id; unsigned is_alive : 1; };
#pragma kgen kernel
void beside_a_bit_field(int i, int *a) { Flagged f; f.id = i; f.is_alive = 1; a[i] = f.id; }
//> used as a value: i
#pragma kgen kernel
void in_an_untraced_address(int i, size_t base, size_t *a) { a[i] = (size_t)((float *)base + i); }
//> used as a value: base
//> used as a value: i
struct Padded { long x; int y; Padded() : x(0), y(0) {} };
struct InPadding : Padded { int z; };
#pragma kgen kernel
void in_the_padding_of_a_base(int i, int *a) { InPadding d; d.z = i; static_cast<Padded &>(d) = Padded(); a[i] = d.z; }
//> used as a value: i
#pragma kgen kernel
void compared(int i, int *a) { a[i] = i > 3; }
//> used as a value: i

// Other arguments

#pragma kgen kernel index(j, i)
void pitch(int j, int i, int n, int *a) { a[j * n + i] = n; }
//> used as a value: n
#pragma kgen kernel index(j, i)
void member(int j, int i, View<int> a, View<int> c) { a(j, i) = c(j, i) / c.pitch; }
//> used as a value: c.pitch
#pragma kgen kernel
void address(int i, long *a, const long *c) { a[i] = c[i] + (long)c; }
//> used as a value: c

// None

#pragma kgen kernel index(j, i)
void only_subscripts(int j, int i, int n, int *a, const int *c) { const int row = j * n, *from = c + row; a[row + i] = from[i + 1]; }
#pragma kgen kernel
void tested_for_null(int i, float *a) { if (a) a[i] = 1; }
//> array a: optional
