/* Kernels that no launch can run right, and their like that are correct. NOLINTFILE */
/* clang-format off */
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
