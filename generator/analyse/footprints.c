/* Makes two kinds of extent. The possible ones together cover every access, and show that arrays do
 * not overlap. A certain one has both its ends touched, so a launch can be refused if it lies
 * outside its allocation. */
#include "analyse/footprints.h"

#include "analyse/streams.h"

static bool is_bounded(Polynomial value)
{
    const Bounds bounds = bounds_of(value);
    return bounds.has_low && bounds.has_high;
}

/* Accesses a constant apart share one extent. */
static void add_extent(Array *array, Polynomial offset, int64_t size, bool is_certain)
{
    const int64_t constant = constant_term(offset);
    const bool is_near = constant > -INT32_MAX && constant < INT32_MAX;
    const int64_t first = is_near ? constant : 0;
    const Extent added = {plus_number(offset, -first), first, first + size - 1, !is_certain,
                          is_certain};
    EACH(extent, array->extents) {
        if (extent->is_certain == is_certain && is_same_polynomial(extent->start, added.start)) {
            extent->first = added.first < extent->first ? added.first : extent->first;
            extent->last = added.last > extent->last ? added.last : extent->last;
            return;
        }
    }
    PUSH(array->extents, added);
}

/* Whether a launch works out the one value that it has, or else finds no bounds at all. */
static bool is_computed_exactly(Polynomial value)
{
    EACH(term, value) {
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            const bool is_bitwise =
                factor->kind >= SYMBOL_BIT_AND && factor->kind <= SYMBOL_BIT_XOR;
            if (factor->varies || is_bitwise || factor->kind == SYMBOL_REMAINDER ||
                !is_computed_exactly(factor->operands[0]) ||
                !is_computed_exactly(factor->operands[1]))
                return false;
        }
    }
    return !value.is_lost;
}

static bool takes_every_value(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_INDEX ||
           (symbol->takes_every_value && is_computed_exactly(symbol->operands[0]) &&
            is_computed_exactly(symbol->operands[1]));
}

/* Whether a symbol that varies within `part` stands elsewhere in `whole` too. */
static bool is_used_elsewhere(const Symbol *part, Polynomial whole)
{
    const Polynomial rest = minus(whole, times(cofactor(whole, part), from_symbol(part)));
    EACH(term, part->operands[0])
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->varies &&
                (mentions(rest, term->factors[n]) || !takes_every_value(term->factors[n])))
                return true;
    return false;
}

/* Whether some call reaches each end of the value's interval. That holds if it is affine. It may
 * also have quotients such as i / 32, if their indices have no other use. */
static bool reaches_its_bounds(Polynomial value)
{
    EACH(term, value) {
        int varying = 0;
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            const bool is_quotient =
                (factor->kind == SYMBOL_QUOTIENT || factor->kind == SYMBOL_FLOOR_QUOTIENT) &&
                is_computed_exactly(factor->operands[1]) &&
                reaches_its_bounds(factor->operands[0]) && !is_used_elsewhere(factor, value);
            if (factor->varies ? varying++ || !(takes_every_value(factor) || is_quotient)
                               : !is_computed_exactly(from_symbol(factor)))
                return false;
        }
    }
    return !value.is_lost;
}

typedef struct {
    Symbols *symbols;
    Polynomial checks; /* 0 in a launch where nothing wraps; otherwise without bounds */
} Unwrapping;

static Polynomial unwrap(const Symbol *symbol, void *context)
{
    Unwrapping *unwrapping = context;
    if (symbol->kind != SYMBOL_WRAPPED)
        return from_symbol(symbol);
    const Polynomial inner =
        replace_symbols(unwrapping->symbols, symbol->operands[0], unwrap, context);
    unwrapping->checks =
        plus(unwrapping->checks,
             make_operation(unwrapping->symbols, SYMBOL_CHECKED, symbol->type, ZERO, inner));
    return inner;
}

static void add_certain_extent(Symbols *symbols, Array *array, const Access *access)
{
    Unwrapping unwrapping = {symbols, ZERO};
    const Polynomial plain = replace_symbols(symbols, access->offset, unwrap, &unwrapping);
    const Polynomial offset = plus(plain, unwrapping.checks);
    if (reaches_its_bounds(plain) && !offset.is_lost)
        add_extent(array, offset, access->type.size, true);
}

static void add_possible_extents(Array *array, Access *access)
{
    const bool needs_paths = !access->is_certain || !is_bounded(access->offset);
    const Polynomials offsets = needs_paths ? access->narrowed : (Polynomials){&access->offset, 1};
    access->has_bounds = true;
    EACH(offset, offsets) {
        access->has_bounds &= is_bounded(*offset);
        if (access->has_bounds)
            add_extent(array, *offset, access->type.size, false);
    }
    array->has_bounds &= access->has_bounds;
}

/* Most certain extents are possible ones too, and are evaluated once. */
static void merge_extents(Array *array)
{
    size_t kept = 0;
    EACH(extent, array->extents) {
        bool is_needed = extent->is_certain || array->has_bounds;
        for (size_t n = 0; n < kept && is_needed; n++) {
            Extent *twin = &array->extents.items[n];
            if (twin->first == extent->first && twin->last == extent->last &&
                is_same_polynomial(twin->start, extent->start)) {
                twin->is_possible = twin->is_certain = true;
                is_needed = false;
            }
        }
        if (is_needed)
            array->extents.items[kept++] = *extent;
    }
    array->extents.count = kept;
}

void find_footprint(Symbols *symbols, Array *array)
{
    array->has_bounds = true;
    EACH(access, array->accesses) {
        add_possible_extents(array, access);
        if (access->is_certain)
            add_certain_extent(symbols, array, access);
    }
    merge_extents(array);
    find_streams(symbols, array);
}
