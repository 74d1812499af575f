/* A library whose users need not know that it uses kgen. */
#ifndef NORM_H
#define NORM_H

#include <stddef.h>

/* Stores the Euclidean length of x. Returns NULL, or a message. */
const char *norm(const double *x, size_t count, double *length);

#endif
