// What --explain says of each form that a window covers, and of each obstacle. NOLINTFILE
// clang-format off
#include "views.hpp"

// Neighbours

#pragma kgen kernel // plan: line +line_kgen_staged: staged, 4 elements.*aligned alike and do not overlap.*certain to touch adjacent elements
void line(int i, float *a, const float *c) { a[i] = c[i - 1] + c[i] + c[i + 1]; }
#pragma kgen kernel index(j, i) // plan: plane +plane_kgen_staged: staged, 4 elements.*plane_kgen_staged_narrow: staged, 2 elements.*plane_kgen_items: 
void plane(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[j * n + i - 1] + c[j * n + i + 1] + c[(j - 1) * n + i] + c[(j + 1) * n + i]; }
#define AT(k, j, i) (((k) * ny + (j)) * nx + (i))
#pragma kgen kernel index(k, j, i) // plan: through_a_macro +through_a_macro_kgen_staged: staged, 4 elements
void through_a_macro(int k, int j, int i, long nx, long ny, float *a, const float *c) { a[AT(k, j, i)] = c[AT(k, j, i - 1)] + c[AT(k, j, i + 1)] + c[AT(k, j - 1, i)] + c[AT(k, j + 1, i)] + c[AT(k - 1, j, i)] + c[AT(k + 1, j, i)]; }
float across(const float *at, int step) { return at[step] - at[-step]; }
#pragma kgen kernel index(j, i) // plan: through_a_helper +through_a_helper_kgen_staged: staged, 4 elements
void through_a_helper(int j, int i, int n, float *a, const float *c) { a[j * n + i] = across(&c[j * n + i], 1) * across(&c[j * n + i], n); }
#pragma kgen kernel index(j, i) // plan: through_views +through_views_kgen_staged: staged, 4 elements
void through_views(int j, int i, View<float> a, View<const float> c) { a(j, i) = c(j - 1, i) + c(j + 1, i); }
#pragma kgen kernel index(j, i) // plan: short_loops +short_loops_kgen_staged: staged, 16 elements.*_staged_narrow: staged, 4 elements
void short_loops(int j, int i, int n, unsigned char *a, const unsigned char *c) { int sum = 0; for (int y = -1; y <= 1; y++) for (int x = -1; x <= 1; x++) sum += c[(j + y) * n + i + x]; a[j * n + i] = sum / 9; }
#pragma kgen kernel index(j, i) // plan: constant_pitch +constant_pitch_kgen_staged: staged, 4 elements
void constant_pitch(int j, int i, float (*a)[512], const float (*c)[512]) { a[j][i] = c[j - 1][i] + c[j + 1][i]; }
#pragma kgen kernel index(j, i) // plan: two_pitches_and_sizes +two_pitches_and_sizes_kgen_staged: staged, 4 elements
void two_pitches_and_sizes(int j, int i, int m, int n, float *a, const short *c) { a[j * m + i] = c[j * n + i] + c[(j + 1) * n + i]; }
#pragma kgen kernel // plan: unsigned_index +unsigned_index_kgen_staged: staged, 4 elements
void unsigned_index(unsigned i, float *a, const float *c) { a[i] = c[i - 1] + c[i + 1]; }
#pragma kgen kernel // plan: reversed +reversed_kgen_staged: staged, 4 elements
void reversed(int i, int n, float *a, const float *c) { a[i] = c[n - 1 - i]; }
#pragma kgen kernel // plan: pairs_of_inputs +pairs_of_inputs_kgen_staged: staged, 2 elements
void pairs_of_inputs(int i, float *a, const float *c) { a[i] = c[2 * i] + c[2 * i + 1]; }
#pragma kgen kernel index(j, i) // plan: two_stored_rows +two_stored_rows_kgen_staged: staged, 4 elements
void two_stored_rows(int j, int i, int n, float *a) { a[2 * j * n + i] = 1; a[(2 * j + 1) * n + i] = 2; }
#pragma kgen kernel index(j, i) reduce(+: sum) // plan: box_sum +box_sum_kgen_staged: staged, 8 elements
void box_sum(int j, int i, int n, const short *c, int *sum) { *sum += c[j * n + i]; }

// Broadcasts, values and optional pointers

#pragma kgen kernel index(r, c) // plan: column_bias +column_bias_kgen_staged: staged, 4 elements
void column_bias(int r, int c, int n, float *a, const float *bias) { a[r * n + c] += bias[c]; }
#pragma kgen kernel index(r, c) // plan: row_bias +row_bias_kgen_staged: staged, 4 elements
void row_bias(int r, int c, int n, float *a, const float *bias) { a[r * n + c] += bias[r]; }
#pragma kgen kernel // plan: flat_bias +flat_bias_kgen_staged: staged, 4 elements
void flat_bias(int i, int n, float *a, const float *bias) { a[i] += bias[i % n]; }
#pragma kgen kernel // plan: block_scale +block_scale_kgen_staged: staged, 4 elements
void block_scale(int i, float *a, const signed char *c, const float *scale) { a[i] = c[i] * scale[i / 32]; }
#pragma kgen kernel // plan: scalar_in_memory +scalar_in_memory_kgen_staged: staged, 4 elements
void scalar_in_memory(int i, float *a, const float *c, const float *rate) { a[i] -= *rate * c[i]; }
__device__ float table[256];
#pragma kgen kernel // plan: global_table +global_table_kgen_staged: staged, 4 elements
void global_table(int i, float *a, const unsigned char *c) { a[i] = table[c[i]]; }
#pragma kgen kernel // plan: index_as_a_value +index_as_a_value_kgen_staged: staged, 4 elements
void index_as_a_value(int i, float *a, const float *c) { a[i] = c[i] * i; }
#pragma kgen kernel index(j, i) // plan: wide_indices_as_values +wide_indices_as_values_kgen_staged: staged, 4 elements
void wide_indices_as_values(long j, long i, long n, float *a, const float *c) { a[j * n + i] = c[j * n + i + 1] * i; }
#pragma kgen kernel // plan: optional_output +optional_output_kgen_staged: staged, 4 elements
void optional_output(int i, short *a, float *master, const float *c) { a[i] = c[i]; if (master) master[i] = c[i]; }
#pragma kgen kernel // plan: optional_input +optional_input_kgen_staged: staged, 4 elements
void optional_input(int i, float *a, const float *c) { a[i] += c ? c[i] : 1; }
#pragma kgen kernel index(j, i) // plan: guarded_broadcast +guarded_broadcast_kgen_staged: staged, 4 elements
void guarded_broadcast(int j, int i, int n, float *a, const float *c) { a[j * n + i] = a[j * n + i] > 0 ? c[j] : 0; }

// Elements

struct Pixel { unsigned char r, g, b, alpha; };
#pragma kgen kernel // plan: small_struct +small_struct_kgen_staged: staged, 4 elements
void small_struct(int i, Pixel *a, const Pixel *c) { a[i] = {c[i].b, c[i].g, c[i].r, c[i].alpha}; }
struct Rgb { unsigned char r, g, b; };
#pragma kgen kernel // plan: three_bytes +three_bytes_kgen_staged: staged, 16 elements
void three_bytes(int i, unsigned char *a, const Rgb *c) { a[i] = (c[i].r + c[i].g + c[i].b) / 3; }
#pragma kgen kernel // plan: register_assembly +register_assembly_kgen_staged: staged, 4 elements
void register_assembly(int i, float *a, const float *c) { asm("ex2.approx.f32 %0, %1;" : "=f"(a[i]) : "f"(c[i])); }
#pragma kgen kernel // plan: masked_bytes +masked_bytes_kgen_staged_narrow: staged, 4 elements
void masked_bytes(int i, unsigned char *a, const unsigned char *mask) { if (mask[i]) a[i] = 0; }

// The pragma

#pragma kgen kernel items(1) // plan: one_item +one_item_kgen: plain guard
void one_item(int i, float *a, const float *c) { a[i] = c[i + 1]; }
#pragma kgen kernel items(2) // plan: two_items +two_items_kgen_staged: staged, 2 elements
void two_items(int i, float *a, const float *c) { a[i] = c[i + 1]; }
#pragma kgen kernel index(j, i) items(1) // plan: one_row +one_row_kgen: plain guard
void one_row(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[(j + 1) * n + i]; }
#pragma kgen kernel index(j, i) items(3) // plan: _staged: staged, 4 elements[^;]*items\(12\).*_staged_narrow: staged, 2 elements[^;]*items\(6\).*_items: [^;]*items\(3\)
void three_rows(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[(j + 1) * n + i]; }
#pragma kgen kernel index(k, j, i) block(16, 4, 2) // plan: own_block +own_block_kgen_staged: staged, 4 elements at a time, block\(16, 4, 2\)
void own_block(int k, int j, int i, int n, float *a, const float *c) { a[(k * n + j) * n + i] = c[((k + 1) * n + j) * n + i] + c[((k - 1) * n + j) * n + i]; }

// Obstacles

#pragma kgen kernel // plan: not staged, because c\[i \+ 1\] is accessed only under a condition \(.*windows.cu:[0-9]+\)
void guarded_neighbour(int i, int n, float *a, const float *c) { a[i] = c[i] + (c[i] < n ? c[i + 1] : 0); }
#pragma kgen kernel // plan: not staged, because a\[i\] may be left unwritten
void guarded_store(int i, float *a) { if (a[i] < 0) a[i] = 0; }
#pragma kgen kernel // plan: not staged, because its stores to 'a' leave gaps
void one_member(int i, Pixel *a) { a[i].alpha = 255; }
#pragma kgen kernel // plan: unknown_stride +unknown_stride_kgen_items
void unknown_stride(int i, int step, float *a, const float *c) { a[i] = c[i * step]; }
#pragma kgen kernel // plan: not staged, because c\[.*\] does not move by a constant
void least_of_two(int i, int n, float *a, const float *c) { a[i] = c[min(2 * i, n)]; }
#pragma kgen kernel // plan: not staged, because the accesses to 'c' have different strides
void two_strides(int i, float *a, const float *c) { a[i] = c[i] + c[2 * i]; }
struct Record { float parts[7]; };
#pragma kgen kernel // plan: not staged, because consecutive calls are far apart in 'c'
void far_apart(int i, float *a, const Record *c) { a[i] = c[i].parts[0]; }
#pragma kgen kernel index(j, i) // plan: not staged, because the rows of 'a' are not aligned alike
void odd_pitch(int j, int i, float (*a)[511], const float (*c)[511]) { a[j][i] = c[j - 1][i] + c[j + 1][i]; }
#pragma kgen kernel index(j, i) // plan: not staged, because a store to 'a' may overlap another access
void rows_that_cross(int j, int i, int n, float *a) { a[j * n + i] += a[(n - j) * n + i]; }
#pragma kgen kernel // plan: not staged, because it tests too many pointers for null
void four_optional(int i, float *a, float *b, float *c, float *d) { if (a) a[i] = 1; if (b) b[i] = 2; if (c) c[i] = 3; if (d) d[i] = 4; }
#pragma kgen kernel // plan: not staged, because 'c' is used as a value, not only to reach its elements
void pointer_as_a_value(int i, long *a, const long *c) { a[i] = c[i] + (long)c; }
#pragma kgen kernel index(j, i) // plan: not staged, because 'n' is used as a value, not only in subscripts
void pitch_as_a_value(int j, int i, int n, float *a, const float *c) { a[j * n + i] = (c[(j - 1) * n + i] + c[(j + 1) * n + i]) / n; }
#pragma kgen kernel // plan: not staged, because 'i' is used as a value, not only in subscripts, and has fewer than 64 bits
void neighbour_of_an_index_value(int i, float *a, const float *c) { a[i] = c[i + 1] * i; }
#pragma kgen kernel index(j, i) // plan: not staged, because the subscripts of '[ab]' share a value with an array that is not copied
void shared_pitch(int j, int i, int n, float *a, const float *b, const float *c) { const float x = b[j * n + i] + b[(j + 1) * n + i]; a[j * n + i] = x > 0 ? c[j * n] : x; }
#pragma kgen kernel // plan: not staged, because 'a' is too large to copy
void large_argument(int i, Large a) { a.p[i] = a.weights[0]; }
#pragma kgen kernel // plan: not staged, because the rows of '[a-z]+' do not fit a local buffer
void distant_rows(int i, float *a, const float *c) { a[i] = c[i] + c[i + 100000000]; }
