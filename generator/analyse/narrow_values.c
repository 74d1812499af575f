#include "analyse/narrow_values.h"

#include "support/map.h"
#include "support/text.h"

typedef struct Vertex {
    Widths widths;
    LIST(struct Vertex *) readers;
} Vertex;

typedef struct {
    Map vertices;             /* by the address of a Variable, a Function or a TestedValue */
    LIST(Vertex *) changed;   /* whose readers have not heard of it yet */
    const Function *function; /* that is being read */
} Graph;

static Vertex *vertex_of(Graph *graph, const void *thing)
{
    const char *key = format("%p", thing);
    Vertex *vertex = map_get(&graph->vertices, key);
    if (!vertex)
        map_put(&graph->vertices, key, vertex = NEW(Vertex));
    return vertex;
}

static void add_widths(Graph *graph, Vertex *vertex, Widths widths)
{
    if (widths & ~vertex->widths)
        PUSH(graph->changed, vertex);
    vertex->widths |= widths;
}

static void add_edge(Vertex *from, Vertex *to)
{
    if (to)
        PUSH(from->readers, to);
}

/* A store reaches the variable that its address is in, or the pointer or call that gave it. */
static void write_through(Graph *graph, const Ir *address, Vertex *stored)
{
    const Irs operands = address->operands;
    if (address->variable) {
        add_edge(stored, vertex_of(graph, address->variable));
    } else if (address->kind == IR_CALL && !address->function->is_library) {
        add_edge(stored, vertex_of(graph, address->function));
    } else if (address->kind == IR_IF) {
        write_through(graph, operands.items[1], stored);
        write_through(graph, operands.items[2], stored);
    } else if (operands.count) {
        const bool is_list = address->kind == IR_SEQUENCE || address->kind == IR_SCOPE;
        write_through(graph, operands.items[is_list ? operands.count - 1 : 0], stored);
    }
}

/* The narrow data that enters at this node. */
static Widths widths_entering(const Ir *node)
{
    if ((node->type.kind != TYPE_SIGNED && node->type.kind != TYPE_UNSIGNED) || node->type.size > 2)
        return 0;
    const Ir *operand = node->operands.count ? node->operands.items[0] : NULL;
    int64_t constant = 0;
    const bool enters =
        node->kind == IR_LOAD ? !operand->variable || operand->variable->storage != STORAGE_LOCAL
        : node->kind == IR_CONVERT ? !has_constant_value(operand, &constant)
                                   : node->kind == IR_CALL || node->kind == IR_OPAQUE;
    return !enters ? 0 : node->type.size == 1 ? WIDTH_8 : WIDTH_16;
}

static void read_node(Graph *graph, const Ir *node, Vertex *reader);

static void read_call(Graph *graph, const Ir *call, Vertex *reader)
{
    const Function *callee = call->function;
    add_edge(vertex_of(graph, callee), reader);
    for (size_t n = 0; n < call->operands.count; n++) {
        const Ir *argument = call->operands.items[n];
        /* All calls share a callee's vertices, so a library's would mix unrelated data. */
        if (callee->is_library || n >= callee->parameters.count) {
            read_node(graph, argument, reader);
            continue;
        }
        Vertex *parameter = vertex_of(graph, callee->parameters.items[n]);
        read_node(graph, argument, parameter);
        if (argument->type.kind == TYPE_POINTER)
            write_through(graph, argument, parameter);
    }
}

/* `reader` takes the node's value, or is NULL. */
static void read_node(Graph *graph, const Ir *node, Vertex *reader)
{
    if (reader)
        add_widths(graph, reader, widths_entering(node));
    if (node->variable && reader)
        add_edge(vertex_of(graph, node->variable), reader);
    if (node->kind == IR_CALL) {
        read_call(graph, node, reader);
        return;
    }
    if (node->kind == IR_STORE) {
        read_node(graph, node->operands.items[0], reader);
        Vertex *stored = NEW(Vertex);
        read_node(graph, node->operands.items[1], stored);
        write_through(graph, node->operands.items[0], stored);
        return;
    }
    if (node->kind == IR_RETURN && node->operands.count) {
        reader = vertex_of(graph, graph->function);
        if (node->operands.items[0]->type.kind == TYPE_POINTER)
            write_through(graph, node->operands.items[0], reader);
    }
    EACH(operand, node->operands)
        read_node(graph, *operand, reader);
}

void find_narrow_values(Functions functions)
{
    size_t tested = 0;
    EACH(function, functions)
        tested += (*function)->tested_values.count;
    if (!tested)
        return;
    Graph graph = {0};
    EACH(function, functions) {
        graph.function = *function;
        if ((*function)->body && !(*function)->is_library)
            read_node(&graph, (*function)->body, NULL);
        EACH(value, (*function)->tested_values)
            read_node(&graph, value->value, vertex_of(&graph, value));
    }
    for (size_t n = 0; n < graph.changed.count; n++) {
        const Vertex *vertex = graph.changed.items[n];
        EACH(reader, vertex->readers)
            add_widths(&graph, *reader, vertex->widths);
    }
    EACH(function, functions)
        EACH(value, (*function)->tested_values)
            value->widths = vertex_of(&graph, value)->widths;
}
