#ifndef PLAIN_H
#define PLAIN_H

struct line {
    signed char sign;
    double slope;
};

/** Samples a line. */
void line(int i, struct line line, double *y);

#endif
