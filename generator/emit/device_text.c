#include "emit/device_text.h"

#include <inttypes.h>

const char *integer_type(Type type)
{
    return format("%sint%" PRId64 "_t", type.kind == TYPE_SIGNED ? "" : "u", 8 * type.size);
}

const char *argument_text(const Kernel *kernel, ArgumentPart part)
{
    const Parameter *parameter = &kernel->parameters.items[part.parameter];
    const bool is_pointer = part.type.kind == TYPE_POINTER;
    if (parameter->is_pointer || (!is_pointer && is_same_type(parameter->ir_type, part.type)))
        return parameter->name;
    return format("kgen::member_of<%s>(%s, %" PRId64 ")",
                  is_pointer ? "char *" : integer_type(part.type), parameter->name, part.offset);
}

/* Only a shift gives a quotient that is rounded down, so its divisor is a power of two. */
static Polynomial exponent_of(Polynomial power)
{
    int64_t number = 0;
    return is_number(power, &number) ? from_number(__builtin_ctzll((uint64_t)number))
                                     : only_symbol(power)->operands[0];
}

/* Operations keep their own type, as a division of 64 bits is slow. */
static const char *factor_text(const Kernel *kernel, const Symbol *symbol, bool is_in_call)
{
    static const char *const operators[SYMBOL_KIND_COUNT] = {[SYMBOL_QUOTIENT] = "/",
                                                             [SYMBOL_REMAINDER] = "%",
                                                             [SYMBOL_BIT_AND] = "&",
                                                             [SYMBOL_BIT_OR] = "|",
                                                             [SYMBOL_BIT_XOR] = "^"};
    if (symbol->kind == SYMBOL_INDEX && !is_in_call)
        return format("kgen_first.%c", "xyzuvw"[symbol->position]);
    if (symbol->kind <= SYMBOL_ARGUMENT)
        return format("int64_t(%s)", argument_text(kernel, part_of_symbol(kernel, symbol)));
    const char *a = device_text(kernel, symbol->operands[0], is_in_call);
    const char *b = device_text(kernel, symbol->operands[1], is_in_call);
    if (symbol->kind == SYMBOL_POWER_OF_TWO)
        return format("(int64_t(1) << (%s))", a);
    const char *type = integer_type(symbol->type);
    if (symbol->kind == SYMBOL_WRAPPED)
        return format("int64_t(%s(%s))", type, a);
    if (symbol->kind == SYMBOL_FLOOR_QUOTIENT)
        return format("int64_t(%s(%s) >> (%s))", type, a,
                      device_text(kernel, exponent_of(symbol->operands[1]), is_in_call));
    return format("int64_t(%s(%s) %s %s(%s))", type, a, operators[symbol->kind], type, b);
}

const char *device_text(const Kernel *kernel, Polynomial value, bool is_in_call)
{
    Strings terms = {0};
    EACH(term, value) {
        Strings factors = {0};
        if (term->coefficient != 1 || !term->degree)
            PUSH(factors, format("%" PRId64, term->coefficient));
        for (int n = 0; n < term->degree; n++)
            PUSH(factors, factor_text(kernel, term->factors[n], is_in_call));
        PUSH(terms, join(factors, " * "));
    }
    return terms.count ? join(terms, " + ") : "0";
}

const char *bytes_into(const Kernel *kernel, const Array *array, Polynomial offset)
{
    return format("kgen::byte_of(%s, %s)", argument_text(kernel, part_of_array(array)),
                  device_text(kernel, offset, false));
}
