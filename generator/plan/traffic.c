/* Sums up the arrays' streams (see analyse/streams.h). */
#include "plan/traffic.h"

#include "analyse/streams.h"

#include <stdlib.h>

enum { MOST_INTERLEAVED = 8, SHORT_PERIOD = 32 };

/* The stream's stride along the index, in bytes; 0 if it is not a small constant. */
static int64_t short_stride(const Stream *stream, const Symbol *index)
{
    int64_t stride = 0;
    return is_number(cofactor(stream->start, index), &stride) &&
                   llabs(stride) / MOST_INTERLEAVED <= stream->size
               ? llabs(stride)
               : 0;
}

bool is_contiguous(const Stream *stream, const Symbol *index)
{
    const int64_t stride = short_stride(stream, index);
    EACH(direction, stream->directions) {
        const int64_t other = short_stride(stream, direction->symbol);
        if (direction->symbol->kind == SYMBOL_INDEX && other && other < stride)
            return false;
    }
    return stride > 0;
}

bool is_dense(const Stream *stream, const Symbol *index)
{
    return short_stride(stream, index) == stream->size;
}

bool is_strided(const Stream *stream, const Symbol *index)
{
    return cofactor(stream->start, index).count && !is_contiguous(stream, index);
}

static bool comes_from_memory(Polynomial value)
{
    EACH(term, value)
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->kind == SYMBOL_UNKNOWN ||
                comes_from_memory(term->factors[n]->operands[0]))
                return true;
    return false;
}

/* Many calls read each element: the subscript omits an index, or is one such as i / 32. */
static bool is_broadcast(const Kernel *kernel, const Stream *stream)
{
    int followed = 0;
    int reduced = 0;
    EACH(direction, stream->directions) {
        const SymbolKind kind = direction->symbol->kind;
        followed += kind == SYMBOL_INDEX;
        reduced += kind >= SYMBOL_QUOTIENT && kind <= SYMBOL_BIT_AND;
    }
    return followed < kernel->rank && reduced <= 1 && !comes_from_memory(stream->start);
}

/* Whether the symbol moves about as far as x does. A quotient moves slowly, and a remainder with a
 * short period stays within a cache line or two. */
static bool follows(const Symbol *symbol, const Symbol *x)
{
    int64_t operand = 0;
    const bool has_constant = is_number(symbol->operands[1], &operand);
    if (symbol->kind == SYMBOL_QUOTIENT || symbol->kind == SYMBOL_FLOOR_QUOTIENT)
        return false;
    if (symbol->kind == SYMBOL_REMAINDER || symbol->kind == SYMBOL_BIT_AND)
        if (has_constant && operand > 0 && operand <= SHORT_PERIOD)
            return false;
    return mentions(from_symbol(symbol), x);
}

bool moves_with_x(const Kernel *kernel, const Array *array)
{
    EACH(stream, array->streams)
        EACH(direction, stream->directions)
            if (follows(direction->symbol, kernel->accesses.indices[0]))
                return true;
    return !array->has_bounds;
}

static bool loads_near_stores(const Array *array)
{
    int64_t distance = 0;
    EACH(store, array->accesses)
        EACH(load, array->accesses)
            if (store->is_store && !load->is_store &&
                !is_number(minus(load->offset, store->offset), &distance))
                return true;
    return false;
}

static bool loads_diagonally(const Array *array)
{
    EACH(access, array->accesses) {
        const Stream stream = stream_at(access->pattern);
        int shifted_axes = 0;
        EACH(direction, stream.directions)
            shifted_axes += direction->first != 0;
        if (!access->is_store && shifted_axes > 1)
            return true;
    }
    return false;
}

static void add_array(const Kernel *kernel, const Array *array, Traffic *traffic)
{
    const Symbol *x = kernel->accesses.indices[0];
    int64_t input_bytes = 0;
    int64_t widest_step = 0;
    EACH(stream, array->streams) {
        const int64_t stride = short_stride(stream, x);
        traffic->widest = stream->size > traffic->widest ? stream->size : traffic->widest;
        traffic->has_gapped_store |= stream->is_store && stride > stream->size;
        traffic->is_transposed |= is_strided(stream, x);
        traffic->gathers |= comes_from_memory(stream->start);
        if (stream->is_store || !array->is_input || is_broadcast(kernel, stream))
            continue;
        input_bytes += stream->size;
        widest_step = stride > widest_step ? stride : widest_step;
        EACH(direction, stream->directions)
            traffic->has_outer_neighbours |=
                direction->symbol == kernel->accesses.indices[outer_item_axis(kernel->rank)] &&
                direction->last > direction->first;
    }
    traffic->input_bytes += input_bytes > widest_step ? input_bytes : widest_step;
    traffic->loads_near_stores |= loads_near_stores(array);
    traffic->has_diagonal_neighbours |= loads_diagonally(array);
    traffic->stored_arrays += array->is_stored;
    traffic->updates |= array->is_stored && array->is_input;
}

Traffic traffic_of(const Kernel *kernel)
{
    Traffic traffic = {.widest = 1,
                       .gathers =
                           kernel->accesses.other_memory.text || kernel->accesses.unknown.text};
    Arena *lasting = arena_switch(NULL);
    EACH(array, kernel->accesses.arrays)
        add_array(kernel, array, &traffic);
    arena_free(arena_switch(lasting));
    return traffic;
}
