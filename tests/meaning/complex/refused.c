// Complex types that kgen cannot replace. NOLINTFILE
// clang-format off
#include <complex.h>

#define PASTED(a, b) a##b
typedef double PASTED(_Com, plex) hidden;

#pragma kgen kernel // error: arithmetic on _Complex.*double _Complex
void product(int i, double *pairs) { hidden *z = (hidden *)pairs; z[i] = z[i] * z[i]; }
#pragma kgen kernel // error: arithmetic on _Complex
void negated(int i, double *pairs) { hidden *z = (hidden *)pairs; z[i] = -z[i]; }
#pragma kgen kernel // error: arithmetic on _Complex
void converted(int i, double *pairs) { hidden *z = (hidden *)pairs; z[i] = 1.0; }
#pragma kgen kernel // error: arithmetic on _Complex
void compared(int i, double *pairs) { hidden *z = (hidden *)pairs; pairs[2 * i + 2] = z[i + 1] == z[0]; }
#pragma kgen kernel // quiet
void copied(int i, double *pairs, double complex *y) { hidden *z = (hidden *)pairs; z[i] = y[i]; y[i] = z[i] * I; }
#pragma kgen kernel
void passed(int i, hidden *z) { z[i] = z[0]; } // error: cannot pass 'z'
#pragma kgen kernel reduce(max: most)
void ordered(int i, const double complex *z, double complex *most) { *most = z[i]; } // error: cannot reduce 'most'
struct __attribute__((packed)) Packed { char tag; double complex z; }; // error: member 'z' cannot be in a packed struct
