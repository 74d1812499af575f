/* The interface between the cpu backend's streams (streams.c) and its graphs (graphs.c). */
#ifndef KGEN_CPU_CAPTURE_H
#define KGEN_CPU_CAPTURE_H

#include "work.h"

#pragma GCC visibility push(hidden)

typedef struct cpu_graph cpu_graph;
/* Stands for a node of a graph and all that it follows. NULL is the start of the capture. */
typedef struct graph_node graph_node;

/* streams.c. Records the work if the stream is capturing, and does it otherwise. */
kgen_status kgen_submit(kgen_stream stream, const kgen_work *work);

/* graphs.c. All of these need the registry's lock. */
kgen_status kgen_graph_create(cpu_graph **graph);
/* Adds a node that follows *last and `other`, and makes it *last. It holds a copy of the work, with
 * a launch's arguments, unless `work` is NULL. */
kgen_status kgen_graph_append(cpu_graph *graph, graph_node **last, graph_node *other,
                              const kgen_work *work);
kgen_status kgen_graph_add_destructor(cpu_graph *graph, void (*release)(void *), void *object);
/* Gives the graph's handle if `last` follows all its work, and otherwise destroys the graph. */
kgen_status kgen_graph_finish(cpu_graph *graph, graph_node *last, kgen_graph *handle);

#pragma GCC visibility pop

#endif
