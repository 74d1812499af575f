/* A header as C programs have them. NOLINTFILE */
#ifndef PLAIN_C_H
#define PLAIN_C_H

#include <stdlib.h>

struct particle {
    int class;
    float mass;
};

extern int steps;
void report(int n, int m, double a[n][m]);

static inline int *new_integers(int n)
{
    int *new = calloc(n, sizeof *new);
    return new;
}

static inline double corner(int n, int m, double a[n][m])
{
    return a[n - 1][m - 1];
}

#endif
