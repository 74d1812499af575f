// std::min, std::max and std::clamp give references to their arguments; see dumps.sh. NOLINTFILE
// clang-format off
#include <algorithm>

// Where the number is read at once, no address is used as a value

#pragma kgen kernel
void greater(int i, float *y, const float *a, const float *b) { y[i] = std::max(a[i], b[i]); }
//> certain load a[i]
//> certain load b[i]
//> certain store y[i]
#pragma kgen kernel
void nested(int i, short *y, const short *x) { y[i] = std::min(x[i - 1], std::max(x[i], x[i + 1])) * 2; }
//> certain load x[i - 1]
//> certain load x[i]
//> certain load x[i + 1]
//> certain store y[i]
#pragma kgen kernel
void clamped(int i, double *y, const double *most) { y[i] = std::clamp(y[i], 0.0, *most); }
//> certain load y[i]
//> certain load most[0]
//> certain store y[i]
#pragma kgen kernel
void constants(int i, int *y) { y[i + std::min(3, 1) + 10 * std::max(2, 4) + 100 * std::clamp(9, 5, 7) + 1000 * std::clamp(1, 5, 7) + 10000 * std::clamp(6, 5, 7)] = 0; }
//> certain store y[i + 65741]
#pragma kgen kernel
void with_index(int i, int n, int *y) { y[i] = std::min(i, n); }
//> used as a value: i
//> used as a value: n

// Nor where the choice is between different arrays, or an array and a local

template <class T> const T &larger(const T &a, const T &b) { return a < b ? b : a; }
#pragma kgen kernel
void own_max(int i, float *y, const float *a, const float *b) { y[i] = larger(larger(a[i], b[i]), 0.f); }
//> certain load a[i]
//> certain load b[i]
//> certain store y[i]

// Otherwise it is

#pragma kgen kernel
void bound(int i, float *y, const float *x) { const float &most = std::max(x[i], x[i + 1]); y[i] = 0; y[i] += most; }
//> used as a value: i
//> used as a value: x
#pragma kgen kernel
void changed(int i, float *y) { const_cast<float &>(std::max(y[2 * i], y[2 * i + 1])) = 0; }
//> used as a value: i
//> used as a value: y
#pragma kgen kernel
void which(int i, bool *y, const float *a, const float *b) { y[i] = &larger(a[i], b[i]) == a; }
//> used as a value: i
//> used as a value: a
//> used as a value: b
#pragma kgen kernel
void compared(int i, bool *y, const float *x) { y[i] = &std::min(x[i], x[i + 1]) == x; }
//> used as a value: i
//> used as a value: x
