/* Groups an array's accesses into streams. The five loads of a five-point stencil are one stream,
 * which reaches a step ahead and a step behind in each direction; a[3*i] and a[3*i + 1] are two. */
#ifndef KGEN_STREAMS_H
#define KGEN_STREAMS_H

#include "ir/accesses.h"

/* Also sets each access's pattern, and the array's element size if its type gives none. */
void find_streams(Symbols *symbols, Array *array);
/* The stream of one access. It takes the nearest whole number of each stride out of the offset. */
Stream stream_at(Polynomial offset);

#endif
