/* C that C++ refuses, or reads in another way. NOLINTFILE */
// clang-format off
#include <math.h>
#include <stdlib.h>

#pragma kgen kernel
void meanings(int i, float *y)
{
    y[i] = abs(-2.5f); // warning: in C this 'abs' converts its argument to int.*-Wc-meaning.*call 'fabsf'
    y[i] = cos(y[i]); // warning: in C this 'cos' computes in double.*call 'cosf'
    y[i] = cos(2.0) + cos(i) + cosf(y[i]) + abs(i) + pow(y[i], 2); // quiet
}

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
void rotate(double complex z); // error: no C99 complex numbers
int keyword(void) { int new = 0; return 0; } // error: 'new' is a keyword there
enum side { LEFT };
enum side next(enum side from) { return from + 1; } // error: needs a cast
int jumps(void) { goto end; int n = 1; end: return n; } // error: a jump may not pass
