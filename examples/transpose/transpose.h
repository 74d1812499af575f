/* A block moves a square tile, with this many rows of threads. */
#ifndef TRANSPOSE_H
#define TRANSPOSE_H

enum { TRANSPOSE_TILE = 32, TRANSPOSE_ROWS = 8 };

#endif
