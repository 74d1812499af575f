// Lane loops that are refused. NOLINTFILE: they are wrong on purpose.
// Each expectation stays on the line that it is about.
// clang-format off
#include <kgen/device.h>

#pragma kgen kernel
void outer(int r, int n, const float *x, float *y) { float t, sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++) { t = x[c]; sum += t; } // error: assigns to 't'.*a temporary, declare it inside
    y[r] = sum; }
#pragma kgen kernel
void by_pointer(int r, int n, float *y) { float last[2]; float *p = last;
#pragma kgen lanes
    for (int c = 0; c < n; c++) p[c % 2] = c; // error: assigns to 'last'
    y[r] = last[0]; }
#pragma kgen kernel
void counter(int r, int n, float *y) {
#pragma kgen lanes
    for (int c = 0; c < n; c++) y[r * n + c++] = 0; } // error: changes 'c', the counter
#pragma kgen kernel
void limit(int r, int n, float *y) {
#pragma kgen lanes
    for (int c = 0; c < n--; c++) y[r * 9 + c] = 0; } // error: must not change anything
#pragma kgen kernel reduce(+: total)
void result(int r, int n, const float *x, float *total) {
#pragma kgen lanes
    for (int c = 0; c < n; c++) *total += x[r * n + c]; } // error: the kernel's reduction 'total'
#pragma kgen kernel
void running(int r, int n, float *y) { float sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++) y[r * n + c] = sum += 1; } // error: running value of the reduction's 'sum'
#pragma kgen kernel
void other_operator(int r, int n, const float *x, float *y) { float sum = 1;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++) sum *= x[c]; // error: operator cannot combine
    y[r] = sum; }
#pragma kgen kernel
void assigns(int r, int n, const float *x, float *y) { float sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++) if (x[c] > 0) sum = x[c]; // error: the last iteration would decide
    y[r] = sum; }
#pragma kgen kernel
void one_place(int r, int n, const float *x, float *y) {
#pragma kgen lanes
    for (int c = 0; c < n; c++) y[r] += x[r * n + c]; } // error: one element of 'y'.*reduce into a local
#pragma kgen kernel
void by_reference(int r, int n, const float *x, float *y) { float &out = y[r];
#pragma kgen lanes
    for (int c = 0; c < n; c++) out += x[r * n + c]; } // error: one element of '&out'
#pragma kgen kernel
void recurrence(int r, int n, float *y) {
#pragma kgen lanes
    for (int c = 1; c < n; c++) y[r * n + c] += y[r * n + c - 1]; } // error: one element of 'y'.*second array
#pragma kgen kernel
void with_team(int r, kgen_team team, int n, float *y) {
#pragma kgen lanes // error: cannot also use a kgen_team
    for (int c = 0; c < n; c++) y[r * n + c] = team.lane; }
#pragma kgen kernel
void early(int r, int n, float *y) {
#pragma kgen lanes
    for (int c = 0; c < n; c++) if (y[r * n + c]) break; } // error: cannot be left early
#pragma kgen kernel
void nested(int r, int n, float *y) {
#pragma kgen lanes
    for (int j = 0; j < n; j++)
#pragma kgen lanes // error: cannot be inside another
        for (int c = 0; c < n; c++) y[(r * n + j) * n + c] = 0; }
#pragma kgen kernel
void in_lambda(int r, int n, float *y) { [&] {
#pragma kgen lanes // error: inside a lambda
    for (int c = 0; c < n; c++) y[r * n + c] = 0; }(); }
#pragma kgen kernel
void uncounted(int r, int n, float *y) {
#pragma kgen lanes
    for (int c = 1; c < n; c *= 2) y[r * n + c] = 0; // error: its step is not one of
#pragma kgen lanes
    for (int c = 0; c < n && y[c] > 0; c++) y[r * n + c] = 0; // error: not one comparison
#pragma kgen lanes
    for (unsigned c = n - 1; c < n; c--) y[r * n + c] = 0; // error: towards the limit
#pragma kgen lanes
    for (int c = 0; c < n - c; c++) y[r * n + c] = 0; // error: depends on its counter
#pragma kgen lanes
    for (float *p = y; p < y + n; p++) *p = 0; // error: not a local integer
#pragma kgen lanes // error: no 'for' loop follows
    while (n--) y[n] = 0; }
#pragma kgen kernel
void not_local(int r, int n, float *y) {
#pragma kgen lanes reduce(+: y) // error: cannot reduce into 'y'.*local variable
    for (int c = 0; c < n; c++) *y += 1;
#pragma kgen lanes reduce(+: c) // error: 'c' is already this loop's counter
    for (int c = 0; c < n; c++) {}
#pragma kgen lanes block(32) // error: not a clause of '#pragma kgen lanes'
    for (int c = 0; c < n; c++) {} }
#pragma kgen kernel
void limit_is_reduced(int r, int n, float *y) {
#pragma kgen lanes reduce(+: n)
    for (int c = 0; c < n; c++) n += y[c] > 0; } // error: limit or its step depends on 'n'
#pragma kgen team
void in_team(int n, float *y) {
#pragma kgen lanes // error: needs a 'kernel'
    for (int c = 0; c < n; c++) y[c] = 0; }
