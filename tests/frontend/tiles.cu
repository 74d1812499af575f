// What --explain says of transposed accesses, with a tile and without one. NOLINTFILE
// clang-format off
#include "views.hpp"

// Covered

#pragma kgen kernel index(j, i) // plan: loaded +loaded_kgen_tiled: tiled.*loaded_kgen_items: .*'c' is transposed, so tiles of it move through shared memory
void loaded(int j, int i, int m, int n, float *a, const float *c) { a[j * n + i] = c[i * m + j]; }
#pragma kgen kernel index(j, i) // plan: _tiled: tiled.*'a' is transposed
void stored(int j, int i, int m, int n, float *a, const float *c) { a[i * m + j] = c[j * n + i]; }
#pragma kgen kernel index(j, i) // plan: _tiled: tiled.*'a' is transposed
void updated(int j, int i, int n, float *a, const float *c) { a[i * n + j] += c[j * n + i]; }
#pragma kgen kernel index(j, i) // plan: _tiled: tiled.*'c' is transposed
void both_ways(int j, int i, int n, float *a, const float *b, const float *c, const float *bias) { a[j * n + i] = b[j * n + i] + c[i * n + j] + bias[j]; }
#pragma kgen kernel index(j, i) // plan: _tiled: tiled.*'c' is transposed
void bytes(int j, int i, int n, unsigned char *a, const unsigned char *c) { a[j * n + i] = c[i * n + j]; }
#pragma kgen kernel index(j, i) // plan: _tiled: tiled.*'b' is transposed
void two_of_doubles(int j, int i, int n, double *a, const double *b, const double *c) { a[j * n + i] = b[i * n + j] * c[i * n + j]; }
#pragma kgen kernel index(j, i) // plan: _tiled: tiled.*'c.p' is transposed
void through_views(int j, int i, View<float> a, View<const float> c) { a(j, i) = c(i, j); }
#pragma kgen kernel index(k, j, i) // plan: _tiled: tiled.*'c' is transposed
void batched(int k, int j, int i, int n, float *a, const float *c) { a[(k * n + j) * n + i] = c[(k * n + i) * n + j]; }
#pragma kgen kernel index(k, j, i) // plan: _tiled: tiled, block\([0-9]+, 1, [0-9]+\).*'c' is transposed
void outermost(int k, int j, int i, int n, float *a, const float *c) { a[(k * n + j) * n + i] = c[(i * n + j) * n + k]; }

// Obstacles. A tile would be the first wrapper.

#pragma kgen kernel index(j, i) // plan: guarded +guarded_kgen_items: .*not the contiguous one in 'c'
void guarded(int j, int i, int n, float *a, const float *c) { if (a[j * n + i] > 0) a[j * n + i] = c[i * n + j]; }
#pragma kgen kernel index(j, i) // plan: index_as_a_value +index_as_a_value_kgen_items: .*not the contiguous one in 'c'
void index_as_a_value(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[i * n + j] + i; }
#pragma kgen kernel index(j, i) // plan: neighbours +neighbours_kgen_items: .*not the contiguous one in 'c'
void neighbours(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[i * n + j] + c[i * n + j + 1]; }
#pragma kgen kernel index(j, i) // plan: one_array_both_ways +one_array_both_ways_kgen_items: .*not the contiguous one in 'c'
void one_array_both_ways(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[j * n + i] + c[i * n + j]; }
#pragma kgen kernel index(j, i) // plan: optional +optional_kgen_items: .*not the contiguous one in 'c'
void optional(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c ? c[i * n + j] : 0; }
struct Wide { double parts[4]; };
#pragma kgen kernel index(j, i) // plan: wide_elements +wide_elements_kgen: .*not the contiguous one in 'c'
void wide_elements(int j, int i, int n, Wide *a, const Wide *c) { a[j * n + i] = c[i * n + j]; }
#pragma kgen kernel index(j, i) reduce(+: sum) // plan: reduction +reduction_kgen_items: .*not the contiguous one in 'c'
void reduction(int j, int i, int n, const float *b, const float *c, float *sum) { *sum += b[j * n + i] * c[i * n + j]; }
#pragma kgen kernel index(j, i) block(32, 8) // plan: own_block +own_block_kgen_items: .*not the contiguous one in 'c'
void own_block(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[i * n + j]; }
#pragma kgen kernel index(j, i) items(2) // plan: own_items +own_items_kgen_items: .*not the contiguous one in 'c'
void own_items(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[i * n + j]; }
