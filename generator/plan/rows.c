/* Splits each offset into a row's start and a constant, and groups the accesses by their starts. It
 * then checks that a copy of each row would be exact, and collects the conditions for alignment. */
#include "plan/rows.h"

#include "analyse/streams.h"
#include "ir/access_text.h"

#include <stdlib.h>

/* Beyond this, sums could overflow. */
static const int64_t farthest_byte = INT32_MAX;

/* An offset as `start + constant`, where the constant is within one row. */
typedef struct {
    Polynomial start;
    int64_t constant;
    Polynomial rest;     /* of the start: what is neither a whole number of strides nor varies */
    int64_t stride;      /* from one call to the next */
    int64_t own_stride;  /* the part of it that is not inside a remainder */
    int64_t strides;     /* all such parts, combined by | */
    Polynomials pitches; /* the factors of the symbols that are the same for the whole group */
} Split;

int64_t alignment_of(int64_t number)
{
    const uint64_t bits = (uint64_t)number | WIDEST_WORD;
    return (int64_t)(bits & -bits);
}

static const Symbol *index_of(const CallGroup *group)
{
    return group->kernel->accesses.indices[group->axis];
}

bool is_computable(Polynomial value)
{
    EACH(term, value)
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            if (factor->kind > SYMBOL_ARGUMENT &&
                (factor->kind < SYMBOL_QUOTIENT || factor->kind > SYMBOL_WRAPPED ||
                 !is_computable(factor->operands[0]) || !is_computable(factor->operands[1])))
                return false;
        }
    return !value.is_lost;
}

typedef struct {
    CallGroup *group;
    bool always_fails;
} Unwrapping;

static Polynomial exact_form(const Symbol *symbol, void *context)
{
    Unwrapping *unwrapping = context;
    Symbols *symbols = unwrapping->group->kernel->accesses.symbols;
    const bool divides = symbol->kind == SYMBOL_QUOTIENT || symbol->kind == SYMBOL_REMAINDER;
    if (symbol->kind != SYMBOL_WRAPPED && !divides)
        return LOST;
    const Polynomial inner = replace_symbols(symbols, symbol->operands[0], exact_form, context);
    /* A wrapper divides even where the function would have skipped the division. */
    if (divides) {
        const Polynomial divisor =
            replace_symbols(symbols, symbol->operands[1], exact_form, context);
        unwrapping->always_fails |=
            is_computable(divisor) &&
            !require_within(&unwrapping->group->conditions, divisor, 1, WIDEST_BOUND);
        return make_operation(symbols, symbol->kind, symbol->type, inner, divisor);
    }
    const bool is_signed = symbol->type.kind == TYPE_SIGNED;
    const int64_t limit =
        symbol->type.size < 8 ? INT64_C(1) << (8 * symbol->type.size - is_signed) : WIDEST_BOUND;
    if (!is_computable(inner))
        return from_symbol(symbol);
    unwrapping->always_fails |=
        !require_within(&unwrapping->group->conditions, inner, is_signed ? -limit : 0, limit - 1);
    return inner;
}

Polynomial require_exact(CallGroup *group, Polynomial offset)
{
    Unwrapping unwrapping = {group, false};
    offset = replace_symbols(group->kernel->accesses.symbols, offset, exact_form, &unwrapping);
    return unwrapping.always_fails ? LOST : offset;
}

static bool split_offset(CallGroup *group, Polynomial offset, Split *split);

static bool require_pitches(CallGroup *group, const Split *split, int64_t unit)
{
    EACH(pitch, split->pitches)
        if (!require_multiple(&group->conditions, *pitch, unit))
            return false;
    return true;
}

/* Whether `i / m` stays the same over the group, and `i % m` counts up. That holds if the group
 * starts at a multiple of its length, and `m` is such a multiple too. */
static bool stays_in_one_period(CallGroup *group, const Split *dividend, Polynomial whole,
                                Polynomial period)
{
    Conditions *conditions = &group->conditions;
    const int64_t length = group->length;
    return dividend->stride == 1 && !varies(period) &&
           (dividend->constant - dividend->own_stride * group->phase) % length == 0 &&
           require_within(conditions, whole, 0, WIDEST_BOUND) &&
           require_within(conditions, period, 1, WIDEST_BOUND) &&
           require_multiple(conditions, period, length) &&
           require_pitches(group, dividend, length) &&
           require_aligned(conditions, NULL, plus_number(dividend->rest, dividend->constant),
                           dividend->own_stride, length);
}

/* By how much the symbol grows from one call to the next: 0 or 1, or else -1. */
static int step_of(CallGroup *group, const Symbol *symbol)
{
    if (symbol == index_of(group) || !mentions(from_symbol(symbol), index_of(group)))
        return symbol == index_of(group);
    Split operands[2];
    if (!split_offset(group, symbol->operands[0], &operands[0]) ||
        !split_offset(group, symbol->operands[1], &operands[1]))
        return -1;
    if (!operands[0].strides && !operands[1].strides)
        return 0;
    int64_t mask = 0;
    Polynomial period = symbol->operands[1];
    const bool is_mask = symbol->kind == SYMBOL_BIT_AND && is_number(period, &mask) && mask > 0 &&
                         mask < WIDEST_BOUND && !(mask & (mask + 1));
    period = is_mask ? from_number(mask + 1) : period;
    if ((symbol->kind > SYMBOL_REMAINDER && !is_mask) ||
        !stays_in_one_period(group, &operands[0], symbol->operands[0], period))
        return -1;
    return is_mask || symbol->kind == SYMBOL_REMAINDER;
}

static bool split_offset(CallGroup *group, Polynomial offset, Split *split)
{
    const Stream stream = stream_at(offset);
    *split = (Split){.constant = constant_term(stream.start)};
    split->rest = plus_number(stream.start, -split->constant);
    if (llabs(split->constant) > farthest_byte)
        return false;
    EACH(direction, stream.directions) {
        const Polynomial factor = cofactor(offset, direction->symbol);
        const int step = step_of(group, direction->symbol);
        int64_t stride = 0;
        if (step < 0 || varies(factor) ||
            (step && (!is_number(factor, &stride) || llabs(stride) > farthest_byte)))
            return false;
        if (!step)
            PUSH(split->pitches, factor);
        split->rest = minus(split->rest, times(factor, from_symbol(direction->symbol)));
        split->constant += stride * direction->first;
        split->stride += stride;
        split->strides |= stride;
        split->own_stride += direction->symbol == index_of(group) ? stride : 0;
    }
    split->start = plus_number(offset, -split->constant);
    return !split->start.is_lost && !split->rest.is_lost;
}

static bool holds(Bytes outer, Bytes inner)
{
    return outer.first <= inner.first && inner.end <= outer.end;
}

static Bytes over_group(const CallGroup *group, const Rows *rows, Bytes of_one_call)
{
    const int64_t last = (group->length - 1) * rows->stride;
    return hull_of(of_one_call, (Bytes){of_one_call.first + last, of_one_call.end + last});
}

/* An access, with its bytes from the start of its row. */
typedef struct {
    const Access *access;
    size_t row;
    Bytes bytes;
} Placed;

typedef LIST(Placed) Placements;

static int by_first_byte(const void *a, const void *b)
{
    const int64_t first = ((const Placed *)a)->bytes.first;
    const int64_t second = ((const Placed *)b)->bytes.first;
    return (first > second) - (first < second);
}

/* The copy is loaded before the calls and stored after them. That changes nothing only if they are
 * certain to touch both ends of what is loaded, and to assign all that is stored. */
static const char *fill_row(const CallGroup *group, const Array *array, Placements placements,
                            Rows *rows, size_t number)
{
    Row *row = &rows->rows.items[number];
    Bytes touched = {0};
    Bytes assigned = {0};
    bool has_gap = false;
    EACH(placed, placements) {
        if (placed->row != number || !placed->access->is_certain_unless_null)
            continue;
        touched = hull_of(touched, placed->bytes);
        if (placed->access->is_store) {
            has_gap |= !is_empty(assigned) && placed->bytes.first > assigned.end;
            assigned = hull_of(assigned, placed->bytes);
        }
    }
    EACH(placed, placements) {
        if (placed->row != number)
            continue;
        if (!holds(touched, placed->bytes))
            return format("%s is accessed only under a condition",
                          access_text(array, placed->access));
        if (placed->access->is_store && !holds(assigned, placed->bytes))
            return format("%s may be left unwritten", access_text(array, placed->access));
        if (!placed->access->is_store)
            PUSH(row->loads, over_group(group, rows, placed->bytes));
    }
    if (is_empty(assigned))
        return NULL;
    row->store = over_group(group, rows, assigned);
    return has_gap || assigned.end - assigned.first < llabs(rows->stride)
               ? format("its stores to '%s' leave gaps", array->name)
               : NULL;
}

Bytes used_by(const Row *row)
{
    Bytes used = row->store;
    EACH(load, row->loads)
        used = hull_of(used, *load);
    return used;
}

static size_t row_for(Rows *rows, Polynomial start)
{
    EACH(row, rows->rows)
        if (is_same_polynomial(row->start, start))
            return (size_t)(row - rows->rows.items);
    PUSH(rows->rows, {.start = start});
    return rows->rows.count - 1;
}

/* If a stored row overlapped another row, a call would not see its own store there. */
static bool require_rows_apart(CallGroup *group, const Rows *rows, Placements placements)
{
    Bytes all = {0};
    EACH(placed, placements)
        all = hull_of(all, placed->bytes);
    EACH(row, rows->rows)
        EACH(other, rows->rows) {
            if (is_empty(row->store) && is_empty(other->store))
                continue;
            /* Each pair counts once. Rows a constant distance apart keep it in the buffer. */
            const Polynomial distance = minus(row->start, other->start);
            const bool is_after = distance.count && distance.items[0].coefficient > 0;
            if (!distance.is_lost && (!is_after || !distance.items[0].degree))
                continue;
            if (varies(distance) ||
                !require_within(&group->conditions, distance, all.end - all.first, WIDEST_BOUND))
                return false;
        }
    return true;
}

static int64_t word_of(const CallGroup *group, const Array *array, const Split *split)
{
    int64_t word = split->strides ? alignment_of(group->length * split->strides) : 1;
    EACH(access, array->accesses)
        if (!split->strides && alignment_of(access->type.size) > word)
            word = alignment_of(access->type.size);
    return word;
}

const char *find_rows(CallGroup *group, const Array *array, Rows *rows)
{
    Placements placements = {0};
    *rows = (Rows){0};
    EACH(access, array->accesses) {
        Split split;
        const Polynomial offset = require_exact(group, access->offset);
        if (!is_computable(offset) || !split_offset(group, offset, &split))
            return format("%s does not move by a constant from one call to the next",
                          access_text(array, access));
        if (!placements.count) {
            rows->stride = split.stride;
            rows->word = word_of(group, array, &split);
            rows->aligned_at = split.own_stride * group->phase;
        }
        if (split.stride != rows->stride || word_of(group, array, &split) != rows->word)
            return format("the accesses to '%s' have different strides", array->name);
        if (!require_pitches(group, &split, rows->word) ||
            !require_aligned(&group->conditions, array, plus_number(split.rest, rows->aligned_at),
                             split.own_stride, rows->word))
            return format("the rows of '%s' are not aligned alike", array->name);
        PUSH(rows->offsets, offset);
        PUSH(placements, {access,
                          row_for(rows, split.start),
                          {split.constant, split.constant + access->type.size}});
    }
    if (rows->rows.count > MOST_ROWS)
        return format("it touches too many rows of '%s'", array->name);
    if (placements.count > 1)
        qsort(placements.items, placements.count, sizeof(Placed), by_first_byte);
    for (size_t n = 0; n < rows->rows.count; n++) {
        const char *obstacle = fill_row(group, array, placements, rows, n);
        if (obstacle)
            return obstacle;
    }
    return require_rows_apart(group, rows, placements)
               ? NULL
               : format("a store to '%s' may overlap another access to that array", array->name);
}
