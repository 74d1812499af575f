/* The globals of a program with two kernel files. */
#ifndef SYMBOLS_H
#define SYMBOLS_H

#ifdef __cplusplus
extern "C" {
#endif

struct Params {
    double gain, offset;
};

enum Mode { PLAIN, SCALED };

struct Setup {
    enum Mode mode;
};

extern struct Params par;
extern int nx, nz;
extern long visits;

#define CELL(i) ((i) % nx * nz)

double scaled(double x);

#ifdef __cplusplus
}
#endif

#endif
