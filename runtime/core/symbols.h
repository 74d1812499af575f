/* Variables under `#pragma kgen symbol`. */
#ifndef KGEN_CORE_SYMBOLS_H
#define KGEN_CORE_SYMBOLS_H

#include <kgen.h>
#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* Tells that kgen_graph_begin has begun a capture, or that kgen_graph_end ends one. */
void kgen_note_capture(bool begins);
/* Launches a graph, and keeps the plain variables that graphs use in step with their copies. */
kgen_status kgen_replay_with_symbols(kgen_stream stream, kgen_graph graph);

#pragma GCC visibility pop

#endif
