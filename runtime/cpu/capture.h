/* How cpu streams and graphs meet. */
#ifndef KGEN_CPU_CAPTURE_H
#define KGEN_CPU_CAPTURE_H

#include "work.h"

#pragma GCC visibility push(hidden)

/* The graph that the stream is capturing, or NULL. */
kgen_graph kgen_capture_of(kgen_stream stream);

kgen_status kgen_graph_create(kgen_graph *graph);
/* Records the work, with a copy of a launch's arguments. */
kgen_status kgen_graph_append(kgen_graph graph, const kgen_work *work);

#pragma GCC visibility pop

#endif
