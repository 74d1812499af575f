/* A picture of a square of temperatures. */
#ifndef HEAT_PICTURE_H
#define HEAT_PICTURE_H

#include <stdbool.h>

/* Writes n by n values as a PPM file: black at zero, through red and yellow, to white at the
 * largest. Returns false, with errno set, if it cannot. */
bool write_picture(const char *path, const double *values, int n);

#endif
