/* Prints a polynomial much as the user would write the subscript: varying terms first, by
 * stride. */
#include "ir/polynomial_text.h"

#include "ir/symbol.h"

#include <stdlib.h>

/* Symbols share their operands, so a full text could grow exponentially. */
enum { MOST_SYMBOLS_SHOWN = 200 };

typedef struct {
    int budget;
    bool shows_bounds;
} Printer;

static const char *sum_text(Polynomial a, Printer *printer);

/* Without the symbols that only say what is known of a value. */
static Polynomial as_written(Polynomial a)
{
    Polynomial sum = a.is_lost ? LOST : ZERO;
    EACH(term, a) {
        Polynomial product = from_number(term->coefficient);
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            product = times(product, factor->kind > SYMBOL_WRAPPED ? as_written(factor->operands[0])
                                                                   : from_symbol(factor));
        }
        sum = plus(sum, product);
    }
    return sum;
}

/* What varies comes first, and of that, what has the longest stride. */
static int in_reading_order(const void *a, const void *b)
{
    const Term *first = *(const Term *const *)a;
    const Term *second = *(const Term *const *)b;
    if (term_varies(first) != term_varies(second))
        return term_varies(first) ? -1 : 1;
    if (term_varies(first) && first->degree == second->degree &&
        llabs(first->coefficient) != llabs(second->coefficient))
        return llabs(first->coefficient) > llabs(second->coefficient) ? -1 : 1;
    return first < second ? -1 : 1;
}

static const char *operand_text(Polynomial a, Printer *printer)
{
    const bool is_simple = a.count == 1 && a.items[0].degree + (a.items[0].coefficient != 1) <= 1;
    return is_simple || !a.count ? sum_text(a, printer) : format("(%s)", sum_text(a, printer));
}

static const char *symbol_text(const Symbol *symbol, Printer *printer)
{
    static const char *const operators[SYMBOL_KIND_COUNT] = {
        [SYMBOL_QUOTIENT] = "/", [SYMBOL_FLOOR_QUOTIENT] = "/", [SYMBOL_REMAINDER] = "%",
        [SYMBOL_BIT_AND] = "&",  [SYMBOL_BIT_OR] = "|",         [SYMBOL_BIT_XOR] = "^"};
    if (--printer->budget < 0)
        return "...";
    if (symbol->name)
        return symbol->name;
    if (operators[symbol->kind]) {
        const char *left = operand_text(symbol->operands[0], printer);
        return format("(%s %s %s)", left, operators[symbol->kind],
                      operand_text(symbol->operands[1], printer));
    }
    const char *a = sum_text(symbol->operands[0], printer);
    const char *b = sum_text(symbol->operands[1], printer);
    switch (symbol->kind) {
    case SYMBOL_ITERATION:
        return equals_number(symbol->operands[1], 1) ? format("{0..%s}", a)
                                                     : format("{0..(%s) / (%s)}", a, b);
    case SYMBOL_EITHER:
        return format("{%s or %s}", a, b);
    case SYMBOL_BETWEEN:
        return format("{%s..%s}", a, b);
    case SYMBOL_POWER_OF_TWO:
        return format("exp2(%s)", a);
    case SYMBOL_WRAPPED:
        return format("%s(%s)", type_name(symbol->type), a);
    case SYMBOL_NOT_NEGATIVE:
        return format("not_negative(%s)", a);
    case SYMBOL_NOT_ZERO:
        return format("not_zero(%s)", a);
    case SYMBOL_CHECKED:
        return format("(%s if %s fits %s)", a, b, type_name(symbol->type));
    default:
        return "?";
    }
}

static const char *sum_text(Polynomial a, Printer *printer)
{
    a = printer->shows_bounds ? a : as_written(a);
    const Term *terms[MOST_TERMS];
    for (size_t n = 0; n < a.count; n++)
        terms[n] = &a.items[n];
    qsort(terms, a.count, sizeof *terms, in_reading_order);
    Text text = {0};
    for (size_t at = 0; at < a.count; at++) {
        const Term *term = terms[at];
        Strings factors = {0};
        if (llabs(term->coefficient) != 1 || !term->degree)
            PUSH(factors, format("%lld", llabs(term->coefficient)));
        for (int n = 0; n < term->degree; n++)
            PUSH(factors, symbol_text(term->factors[n], printer));
        if (at)
            text_put(&text, term->coefficient < 0 ? " - " : " + ");
        else if (term->coefficient < 0)
            text_put(&text, "-");
        text_put(&text, join(factors, "*"));
    }
    return a.is_lost ? "?" : a.count ? text_string(&text) : "0";
}

const char *polynomial_text(Polynomial a, bool shows_bounds)
{
    return sum_text(a, &(Printer){MOST_SYMBOLS_SHOWN, shows_bounds});
}
