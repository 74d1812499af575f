/* C that C++ refuses. NOLINTFILE */
// clang-format off
#pragma kgen kernel
void kernel(int i) {}

float *from_void(void *bytes) { return bytes; } // error: compiles C as C\+\+.*a void pointer needs a cast
void rows(int n, float a[n][n]) {} // error: write an array parameter as a pointer
void qualified(float a[restrict]) {} // error: write an array parameter as a pointer
struct point { int x, y; };
struct line { struct point from, to; };
struct point reversed = {.y = 1, .x = 2}; // error: designators out of order
struct line nested = {.from.x = 1}; // error: nested designators
int sparse[3] = {[2] = 1}; // error: every element of an array
struct line in_order = {.from = {.y = 1}, .to = {0}}; // quiet
int first(const int *all) { return first((int[]){1, 2}); } // error: give the array a name
void rotate(double complex z); // error: include <complex.h>
int keyword(void) { int new = 0; return 0; } // error: 'new' is a keyword in C
int jumps(void) { goto end; int n = 1; end: return n; } // error: cannot jump past the initialisation
