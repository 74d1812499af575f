#include "symbols.h"

static double gain_of(const struct Params *params)
{
    return params->gain;
}

double scaled(double x)
{
    return gain_of(&par) * x + par.offset;
}

#pragma kgen symbol
double dt = 0.5;
#pragma kgen symbol
struct Params par = {1, 0};
#pragma kgen symbol
int nx = 1, nz = 1;
#pragma kgen symbol
long visits;
#pragma kgen symbol name(first_bias)
static double bias = 100;
#pragma kgen symbol
struct Setup setup;

#pragma kgen kernel
void first(int i, double *y)
{
    y[i] = scaled(dt) + CELL(i + 1) + bias + (nx < 0) + (setup.mode - 1 < 1);
}

#pragma kgen kernel
void visit(int i, double *y)
{
    static int calls, has_run;
#pragma omp atomic
    visits += 1;
    has_run = 1;
    if (kgen_atomic_add(&calls, 1) == 0)
        y[1] = has_run + i;
}
