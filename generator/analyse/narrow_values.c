/* Builds the graph in one walk over each function, and then spreads the widths with a work list. */
#include "analyse/narrow_values.h"

#include "support/map.h"
#include "support/text.h"

typedef struct Vertex {
    Widths widths;
    LIST(struct Vertex *) readers;
} Vertex;

typedef struct {
    Map vertices;             /* by the address of a Variable, a Function or a TestedValue */
    LIST(Vertex *) changed;   /* the work list: their readers are yet to be updated */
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

static Widths width_of(Type type)
{
    if (type.kind != TYPE_SIGNED && type.kind != TYPE_UNSIGNED)
        return 0;
    return type.size == 1 ? WIDTH_8 : type.size == 2 ? WIDTH_16 : 0;
}

/* The narrow data that enters at this node. */
static Widths widths_entering(const Ir *node)
{
    const Ir *operand = node->operands.count ? node->operands.items[0] : NULL;
    int64_t constant = 0;
    switch (node->kind) {
    case IR_LOAD:
        return operand && operand->variable && operand->variable->storage == STORAGE_LOCAL
                   ? 0
                   : width_of(node->type);
    case IR_CONVERT:
        return has_constant_value(operand, &constant) ? 0 : width_of(node->type);
    case IR_CALL:
        return width_of(node->type);
    case IR_OPAQUE:
        return is_integer_type(node->type) && (node->effects & EFFECT(MEMORY))
                   ? WIDTH_8 | WIDTH_16
                   : width_of(node->type);
    default:
        return 0;
    }
}

/* A copy of raw bytes, or a library, may put anything into the variable at this address. */
static void overwrite(Graph *graph, const Ir *address)
{
    while (address->kind == IR_ADDRESS || address->kind == IR_CONVERT)
        address = address->operands.items[0];
    if (address->variable)
        add_widths(graph, vertex_of(graph, address->variable), width_of(address->variable->type));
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
            overwrite(graph, argument);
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
        if (node->type.kind == TYPE_OBJECT)
            overwrite(graph, node->operands.items[0]);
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
