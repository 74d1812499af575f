/* Takes whole strides out of each offset. Accesses that are left with the same start belong to one
 * stream. */
#include "analyse/streams.h"

#include <stdlib.h>

enum { FARTHEST_NEIGHBOUR = 16 };

static Polynomial away_from_edges(const Symbol *symbol, void *symbols)
{
    const SymbolKind kind = symbol->kind;
    if (kind != SYMBOL_EITHER && kind < SYMBOL_WRAPPED)
        return LOST;
    const Polynomial first =
        replace_symbols(symbols, symbol->operands[0], away_from_edges, symbols);
    if (kind == SYMBOL_EITHER && !varies(first))
        return varies(symbol->operands[1])
                   ? replace_symbols(symbols, symbol->operands[1], away_from_edges, symbols)
                   : LOST;
    return first;
}

static Polynomial stride_along(const Stream *stream, const Direction *direction)
{
    return cofactor(stream->start, direction->symbol);
}

static bool is_longer(Polynomial a, Polynomial b)
{
    return a.items[0].degree != b.items[0].degree
               ? a.items[0].degree > b.items[0].degree
               : llabs(a.items[0].coefficient) > llabs(b.items[0].coefficient);
}

/* Longest stride first. */
static void add_direction(Stream *stream, const Symbol *symbol)
{
    EACH(known, stream->directions)
        if (known->symbol == symbol)
            return;
    PUSH(stream->directions, {.symbol = symbol});
    for (Direction *at = &stream->directions.items[stream->directions.count - 1];
         at > stream->directions.items &&
         is_longer(stride_along(stream, at), stride_along(stream, at - 1));
         at--) {
        at[0] = at[-1];
        at[-1] = (Direction){.symbol = symbol};
    }
}

Stream stream_at(Polynomial offset)
{
    Stream stream = {.start = offset};
    EACH(term, offset)
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->varies)
                add_direction(&stream, term->factors[n]);
    EACH(direction, stream.directions) {
        const Polynomial stride = stride_along(&stream, direction);
        if (!stride.count || varies(stride))
            continue;
        const double steps = (double)coefficient_like(stream.start, stride.items) /
                             (double)stride.items[0].coefficient;
        if (steps < -FARTHEST_NEIGHBOUR || steps > FARTHEST_NEIGHBOUR)
            continue;
        const int64_t nearest = (int64_t)(steps + FARTHEST_NEIGHBOUR + 0.5) - FARTHEST_NEIGHBOUR;
        const Polynomial rest = minus(stream.start, scaled(stride, nearest));
        if (!rest.is_lost) {
            direction->first = direction->last = nearest;
            stream.start = rest;
        }
    }
    return stream;
}

static void add_stream(Array *array, Stream added)
{
    EACH(stream, array->streams) {
        if (stream->is_store != added.is_store || stream->size != added.size ||
            stream->directions.count != added.directions.count ||
            !is_same_polynomial(stream->start, added.start))
            continue;
        for (size_t n = 0; n < added.directions.count; n++) {
            Direction *direction = &stream->directions.items[n];
            const int64_t steps = added.directions.items[n].first;
            direction->first = steps < direction->first ? steps : direction->first;
            direction->last = steps > direction->last ? steps : direction->last;
        }
        return;
    }
    PUSH(array->streams, added);
}

void find_streams(Symbols *symbols, Array *array)
{
    EACH(access, array->accesses) {
        access->pattern = replace_symbols(symbols, access->offset, away_from_edges, symbols);
        access->pattern = access->pattern.is_lost ? access->offset : access->pattern;
        Stream stream = stream_at(access->pattern);
        stream.size = access->type.size;
        stream.is_store = access->is_store;
        add_stream(array, stream);
        /* A pointer to rows, or to void, is counted in what is loaded and stored. */
        const Polynomial moving = plus_number(access->offset, -constant_term(access->offset));
        if (!array->element_size || divided(moving, array->element_size).is_lost)
            array->element_size = access->type.size;
    }
}
