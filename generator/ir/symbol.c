/* Makes symbols, with constant folding and sharing of equal ones, and substitutes for them in
 * polynomials. */
#include "ir/symbol.h"

enum { LARGEST_SYMBOL = 256, WIDEST_BOUNDING_TYPE = 2 };

static bool is_function_of_operands(SymbolKind kind)
{
    return kind >= SYMBOL_QUOTIENT;
}

static bool has_own_value(SymbolKind kind)
{
    return kind >= SYMBOL_UNKNOWN && !is_function_of_operands(kind);
}

bool fits_type(int64_t number, Type type)
{
    if (type.kind != TYPE_SIGNED && number < 0)
        return false;
    const int64_t bits = type.kind == TYPE_BOOL ? 1 : 8 * type.size - (type.kind == TYPE_SIGNED);
    return bits >= 63 || (number < 0 ? ~number : number) >> bits == 0;
}

bool term_varies(const Term *term)
{
    for (int n = 0; n < term->degree; n++)
        if (term->factors[n]->varies)
            return true;
    return false;
}

bool varies(Polynomial a)
{
    EACH(term, a)
        if (term_varies(term))
            return true;
    return false;
}

Polynomial varying_part(Polynomial a)
{
    Polynomial part = ZERO;
    EACH(term, a)
        if (term_varies(term))
            part = plus(part, from_term(*term));
    return part;
}

static bool is_bounded(Bounds bounds)
{
    return bounds.has_low && bounds.has_high;
}

Bounds bounds_of(Polynomial a)
{
    Bounds sum = {!a.is_lost, !a.is_lost};
    EACH(term, a) {
        for (int n = 0; n < term->degree; n++) {
            const Bounds factor = term->factors[n]->bounds;
            if (term->degree > 1 && !is_bounded(factor))
                return (Bounds){0};
            sum.has_low &= term->coefficient > 0 ? factor.has_low : factor.has_high;
            sum.has_high &= term->coefficient > 0 ? factor.has_high : factor.has_low;
        }
    }
    return sum;
}

/* The range of a wide type is too large to be useful, so it does not count as a bound. */
static Bounds find_bounds(const Symbol *symbol)
{
    const Bounds a = bounds_of(symbol->operands[0]);
    const Bounds b = bounds_of(symbol->operands[1]);
    const bool is_narrow = symbol->type.size <= WIDEST_BOUNDING_TYPE;
    const Bounds of_type = {is_narrow || symbol->type.kind != TYPE_SIGNED, is_narrow};
    const Bounds both = {true, true};
    switch (symbol->kind) {
    case SYMBOL_UNKNOWN:
        return of_type;
    case SYMBOL_ITERATION:
        return (Bounds){true, a.has_high && b.has_low};
    case SYMBOL_REMAINDER:
        return is_bounded(a) || is_bounded(b) ? both : (Bounds){a.has_low, a.has_high};
    case SYMBOL_BIT_AND:
        return is_bounded(a) || is_bounded(b) ? both : (Bounds){0};
    case SYMBOL_BIT_OR:
    case SYMBOL_BIT_XOR:
        return is_bounded(a) && is_bounded(b) ? both : (Bounds){0};
    case SYMBOL_WRAPPED:
        return is_bounded(a) ? both : of_type;
    case SYMBOL_NOT_NEGATIVE:
        return (Bounds){true, a.has_high};
    case SYMBOL_EITHER:
    case SYMBOL_BETWEEN:
        return (Bounds){a.has_low && b.has_low, a.has_high && b.has_high};
    case SYMBOL_CHECKED:
        return is_bounded(b) ? a : (Bounds){0};
    default:
        return a;
    }
}

size_t newest_in(Polynomial a)
{
    size_t newest = 0;
    EACH(term, a)
        for (int n = 0; n < term->degree; n++)
            newest = term->factors[n]->newest > newest ? term->factors[n]->newest : newest;
    return newest;
}

bool has_unknown(Polynomial a)
{
    EACH(term, a) {
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            if (factor->kind == SYMBOL_UNKNOWN || has_unknown(factor->operands[0]) ||
                has_unknown(factor->operands[1]))
                return true;
        }
    }
    return false;
}

static int size_of(Polynomial a)
{
    int size = a.is_lost ? LARGEST_SYMBOL : 0;
    EACH(term, a)
        for (int n = 0; n < term->degree; n++)
            size += term->factors[n]->size;
    return size;
}

static bool is_same_symbol(const Symbol *a, const Symbol *b)
{
    return a->kind == b->kind && a->position == b->position && a->offset == b->offset &&
           is_same_type(a->type, b->type) && is_same_polynomial(a->operands[0], b->operands[0]) &&
           is_same_polynomial(a->operands[1], b->operands[1]);
}

/* Constant folding. Gives LOST if the operation does not simplify. */
static Polynomial fold(const Symbol *model)
{
    const Polynomial first = model->operands[0];
    int64_t a = 0;
    int64_t b = 0;
    const bool is_a_known = is_number(first, &a);
    const bool is_b_known = is_number(model->operands[1], &b);
    const bool are_known = is_a_known && is_b_known;
    switch (model->kind) {
    case SYMBOL_QUOTIENT:
    case SYMBOL_FLOOR_QUOTIENT:
        if (!is_b_known || b <= 0)
            return LOST;
        return is_a_known ? from_number(a / b - (model->kind != SYMBOL_QUOTIENT && a % b < 0))
                          : divided(first, b);
    case SYMBOL_REMAINDER:
        return are_known && b ? from_number(a % b) : LOST;
    case SYMBOL_POWER_OF_TWO:
        return is_a_known && a >= 0 && a < 63 ? from_number((int64_t)1 << a) : LOST;
    case SYMBOL_BIT_AND:
        return are_known ? from_number(a & b) : LOST;
    case SYMBOL_BIT_OR:
        return are_known ? from_number(a | b) : LOST;
    case SYMBOL_BIT_XOR:
        return are_known ? from_number(a ^ b) : LOST;
    case SYMBOL_WRAPPED:
        if (is_a_known && model->type.size < 8) {
            const int64_t period = (int64_t)1 << 8 * model->type.size;
            a &= period - 1;
            a -= fits_type(a, model->type) ? 0 : period;
        }
        return is_a_known && fits_type(a, model->type) ? from_number(a) : LOST;
    case SYMBOL_CHECKED:
        return is_b_known && fits_type(b, model->type) ? first : LOST;
    case SYMBOL_EITHER:
    case SYMBOL_BETWEEN:
        return is_same_polynomial(first, model->operands[1]) ? first : LOST;
    default:
        return LOST;
    }
}

Polynomial make_symbol(Symbols *symbols, Symbol model)
{
    const Polynomial folded = fold(&model);
    if (!folded.is_lost)
        return folded;
    const Polynomial *operands = model.operands;
    model.size = 1 + size_of(operands[0]) + size_of(operands[1]);
    if (model.size > LARGEST_SYMBOL)
        return LOST;
    const bool is_shared = !has_own_value(model.kind);
    for (size_t n = 0; is_shared && n < symbols->shared.count; n++)
        if (is_same_symbol(symbols->shared.items[n], &model))
            return from_symbol(symbols->shared.items[n]);
    const size_t newest[] = {newest_in(operands[0]), newest_in(operands[1])};
    Symbol *symbol = NEW(Symbol);
    *symbol = model;
    symbol->number = ++symbols->count;
    symbol->newest = is_shared ? newest[newest[1] > newest[0]] : symbol->number;
    symbol->varies =
        !is_shared || model.kind == SYMBOL_INDEX || varies(operands[0]) || varies(operands[1]);
    symbol->bounds = find_bounds(symbol);
    if (is_shared)
        PUSH(symbols->shared, symbol);
    return from_symbol(symbol);
}

Polynomial make_operation(Symbols *symbols, SymbolKind kind, Type type, Polynomial a, Polynomial b)
{
    return make_symbol(symbols, (Symbol){.kind = kind, .type = type, .operands = {a, b}});
}

Polynomial make_unknown(Symbols *symbols, Type type)
{
    return make_operation(symbols, SYMBOL_UNKNOWN, type, ZERO, ZERO);
}

bool mentions(Polynomial a, const Symbol *symbol)
{
    EACH(term, a) {
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            if (factor == symbol ||
                (factor->number > symbol->number && is_function_of_operands(factor->kind) &&
                 (mentions(factor->operands[0], symbol) || mentions(factor->operands[1], symbol))))
                return true;
        }
    }
    return false;
}

/* The polynomial with map(symbol) in the place of each factor. */
static Polynomial map_factors(Polynomial a, Replacer *map, void *context)
{
    Polynomial sum = a.is_lost ? LOST : ZERO;
    EACH(term, a) {
        Polynomial product = from_number(term->coefficient);
        for (int n = 0; n < term->degree; n++)
            product = times(product, map(term->factors[n], context));
        sum = plus(sum, product);
    }
    return sum;
}

typedef struct {
    Symbols *symbols;
    Replacer *replacer;
    void *context;
} Replacement;

static Polynomial replace_one(const Symbol *symbol, void *context)
{
    const Replacement *replacement = context;
    const Polynomial replaced = replacement->replacer(symbol, replacement->context);
    if (!replaced.is_lost)
        return replaced;
    if (!is_function_of_operands(symbol->kind))
        return from_symbol(symbol);
    return make_operation(replacement->symbols, symbol->kind, symbol->type,
                          map_factors(symbol->operands[0], replace_one, context),
                          map_factors(symbol->operands[1], replace_one, context));
}

Polynomial replace_symbols(Symbols *symbols, Polynomial a, Replacer *replacer, void *context)
{
    return map_factors(a, replace_one, &(Replacement){symbols, replacer, context});
}

typedef struct {
    const Symbol *symbol;
    Polynomial value;
} Substitution;

static Polynomial substitute_one(const Symbol *symbol, void *context)
{
    const Substitution *substitution = context;
    if (symbol == substitution->symbol)
        return substitution->value;
    const Polynomial same = from_symbol(symbol);
    return mentions(same, substitution->symbol) ? LOST : same;
}

Polynomial substitute(Symbols *symbols, Polynomial a, const Symbol *symbol, Polynomial value)
{
    if (value.is_lost || !mentions(a, symbol))
        return value.is_lost ? LOST : a;
    return replace_symbols(symbols, a, substitute_one, &(Substitution){symbol, value});
}

typedef struct {
    Symbols *symbols;
    Polynomial *copies;
} Copying;

static Polynomial copy_one(const Symbol *symbol, void *context)
{
    const Copying *copying = context;
    Polynomial *copy = &copying->copies[symbol->number];
    if (!copy->count) {
        Symbol model = *symbol;
        model.name = symbol->name ? format("%s", symbol->name) : NULL;
        model.operands[0] = map_factors(symbol->operands[0], copy_one, context);
        model.operands[1] = map_factors(symbol->operands[1], copy_one, context);
        *copy = make_symbol(copying->symbols, model);
    }
    return *copy;
}

Polynomial copy_polynomial(Symbols *symbols, Polynomial a, Polynomial *copies)
{
    return map_factors(a, copy_one, &(Copying){symbols, copies});
}
