#include "emit/device_text.h"

#include "plan/sections.h"

#include <inttypes.h>

const char *flags_text(unsigned flags, const FlagName *names)
{
    Strings present = {0};
    for (; names->name; names++)
        if (flags & names->flag)
            PUSH(present, names->name);
    return present.count ? join(present, " | ") : "0";
}

const char *integer_type(Type type)
{
    return format("%sint%" PRId64 "_t", type.kind == TYPE_SIGNED ? "" : "u", 8 * type.size);
}

const char *piece_type(const Kernel *kernel)
{
    return first_subscripted(kernel)      ? "kgen_axes_piece"
           : kernel->rank > KGEN_MAX_RANK ? "kgen::folded_piece"
                                          : "kgen_piece";
}

static const char *element_operation_text(const Kernel *kernel, const Parameter *reduction)
{
    if (reduction->combine)
        return format("%s_kgen_reduce_%s", kernel->name, reduction->name);
    if (is_same_type(reduction->element_type, HALF_TYPE))
        return format("kgen::in_float<kgen::%s, %s>", reduction->operation, reduction->element);
    return format("kgen::%s<%s>", reduction->operation, reduction->element);
}

const char *operation_text(const Kernel *kernel, const Parameter *reduction)
{
    const char *of_element = element_operation_text(kernel, reduction);
    return reduction->length
               ? format("kgen::section<%s, %d, /*in place*/ %s>", of_element, reduction->length,
                        why_not_in_place(kernel, reduction) ? "false" : "true")
               : of_element;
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

/* An operation is done in its own type and then widened, because a 64-bit division is slow. */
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
