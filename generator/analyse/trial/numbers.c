/* Integers are held in 64 bits and floats in a double. Each result is wrapped or rounded into its
 * type. */
#include "analyse/trial/numbers.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static const Number undefined = {{TYPE_VOID, 0}, 0, 0};

Number integer_number(Type type, int64_t integer)
{
    if (type.size < 1 || type.size > OFFSET_TYPE.size ||
        !(is_integer_type(type) || type.kind == TYPE_POINTER))
        return undefined;
    if (type.kind == TYPE_BOOL || type.kind == TYPE_POINTER || type.size == OFFSET_TYPE.size)
        return (Number){type, type.kind == TYPE_BOOL ? integer != 0 : integer, 0};
    const int64_t range = (int64_t)1 << CHAR_BIT * type.size;
    const int64_t low = integer & (range - 1);
    return (Number){type, type.kind == TYPE_SIGNED && low >= range / 2 ? low - range : low, 0};
}

Number real_number(Type type, double real)
{
    if (type.kind != TYPE_FLOAT || isnan(real) || type.size > (int64_t)sizeof(double))
        return undefined;
    return (Number){type, 0, type.size == sizeof(double) ? real : (float)real};
}

double real_of(Number number)
{
    return number.type.kind == TYPE_FLOAT      ? number.real
           : number.type.kind == TYPE_UNSIGNED ? (double)(uint64_t)number.integer
                                               : (double)number.integer;
}

uint64_t bits_of(Number number)
{
    const union {
        float real;
        uint32_t bits;
    } single = {(float)number.real};
    const union {
        double real;
        uint64_t bits;
    } wide = {number.real};
    return number.type.kind != TYPE_FLOAT       ? (uint64_t)number.integer
           : number.type.size == sizeof(double) ? wide.bits
                                                : single.bits;
}

Number converted_number(Number number, Type type)
{
    if (!number.type.kind)
        return undefined;
    if (type.kind == TYPE_FLOAT)
        return real_number(type, real_of(number));
    if (type.kind == TYPE_BOOL)
        return integer_number(type, real_of(number) != 0);
    const bool is_real = number.type.kind == TYPE_FLOAT;
    /* A float this large has already been rounded, so the integer would not be exact. */
    if (is_real &&
        fabs(number.real) >= 1 / (number.type.size == sizeof(double) ? DBL_EPSILON : FLT_EPSILON))
        return undefined;
    const int64_t integer = is_real ? (int64_t)number.real : number.integer;
    const Number result = integer_number(type, integer);
    return (is_real || type.size < number.type.size) && result.integer != integer ? undefined
                                                                                  : result;
}

Number number_as(Type type, double real)
{
    return converted_number(real_number((Type){TYPE_FLOAT, sizeof(double)}, real), type);
}

static int order_of(Number a, Number b)
{
    if (a.type.kind == TYPE_FLOAT)
        return (a.real > b.real) - (a.real < b.real);
    if (a.type.kind == TYPE_UNSIGNED && (a.integer < 0) != (b.integer < 0))
        return a.integer < 0 ? 1 : -1;
    return (a.integer > b.integer) - (a.integer < b.integer);
}

static bool holds(Operator comparison, int order)
{
    switch (comparison) {
    case OPERATOR_LESS:
        return order < 0;
    case OPERATOR_LESS_EQUAL:
        return order <= 0;
    case OPERATOR_GREATER:
        return order > 0;
    case OPERATOR_GREATER_EQUAL:
        return order >= 0;
    default:
        return (order == 0) == (comparison == OPERATOR_EQUAL);
    }
}

static double compute_real(Operator operation, double a, double b)
{
    switch (operation) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return a * b;
    case OPERATOR_DIVIDE:
        return a / b;
    case OPERATOR_NEGATE:
        return -a;
    default:
        return NAN;
    }
}

static Number divide(Operator operation, Type type, int64_t a, int64_t b)
{
    const bool is_quotient = operation == OPERATOR_DIVIDE;
    if (!b || (a == INT64_MIN && b == -1))
        return undefined;
    if (type.kind == TYPE_SIGNED)
        return integer_number(type, is_quotient ? a / b : a % b);
    return integer_number(
        type, (int64_t)(is_quotient ? (uint64_t)a / (uint64_t)b : (uint64_t)a % (uint64_t)b));
}

static Number compute_integer(Operator operation, Type type, int64_t left, int64_t right)
{
    const uint64_t a = (uint64_t)left;
    const uint64_t b = (uint64_t)right;
    const bool can_shift = b < (uint64_t)(CHAR_BIT * type.size) && type.size <= OFFSET_TYPE.size;
    switch (operation) {
    case OPERATOR_ADD:
        return integer_number(type, (int64_t)(a + b));
    case OPERATOR_SUBTRACT:
        return integer_number(type, (int64_t)(a - b));
    case OPERATOR_MULTIPLY:
        return integer_number(type, (int64_t)(a * b));
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
        return divide(operation, type, left, right);
    case OPERATOR_SHIFT_LEFT:
        return can_shift ? integer_number(type, (int64_t)(a << b)) : undefined;
    case OPERATOR_SHIFT_RIGHT:
        return can_shift
                   ? integer_number(type, type.kind == TYPE_SIGNED ? left >> b : (int64_t)(a >> b))
                   : undefined;
    case OPERATOR_AND:
        return integer_number(type, left & right);
    case OPERATOR_OR:
        return integer_number(type, left | right);
    case OPERATOR_XOR:
        return integer_number(type, left ^ right);
    case OPERATOR_NEGATE:
        return integer_number(type, (int64_t)-a);
    case OPERATOR_COMPLEMENT:
        return integer_number(type, ~left);
    default:
        return undefined;
    }
}

Number computed_number(Operator operation, Type type, Number left, Number right)
{
    if (!left.type.kind || !right.type.kind ||
        (left.type.kind == TYPE_FLOAT) != (right.type.kind == TYPE_FLOAT))
        return undefined;
    if (operation == OPERATOR_NOT)
        return integer_number(type, real_of(left) == 0);
    if (is_comparison(operation))
        return integer_number(type, holds(operation, order_of(left, right)));
    return left.type.kind == TYPE_FLOAT
               ? real_number(type, compute_real(operation, left.real, right.real))
               : compute_integer(operation, type, left.integer, right.integer);
}

/* Such as __builtin_sqrtf, or __expf. */
static bool is_named(const char *name, const char *plain)
{
    name += starts_with(name, "__builtin_") ? strlen("__builtin_") : strspn(name, "_");
    return starts_with(name, plain) && (!name[strlen(plain)] || equal(name + strlen(plain), "f"));
}

static double real_result(const char *name, const Number *arguments, size_t count)
{
    static const struct {
        const char *name;
        double (*of_one)(double);
        double (*of_two)(double, double);
    } known[] = {{"fabs", fabs, NULL},   {"abs", fabs, NULL},    {"sqrt", sqrt, NULL},
                 {"cbrt", cbrt, NULL},   {"exp", exp, NULL},     {"exp2", exp2, NULL},
                 {"log", log, NULL},     {"log2", log2, NULL},   {"log10", log10, NULL},
                 {"log1p", log1p, NULL}, {"sin", sin, NULL},     {"cos", cos, NULL},
                 {"tan", tan, NULL},     {"tanh", tanh, NULL},   {"atan", atan, NULL},
                 {"floor", floor, NULL}, {"ceil", ceil, NULL},   {"round", round, NULL},
                 {"trunc", trunc, NULL}, {"rint", rint, NULL},   {"fmin", NULL, fmin},
                 {"min", NULL, fmin},    {"fmax", NULL, fmax},   {"max", NULL, fmax},
                 {"pow", NULL, pow},     {"hypot", NULL, hypot}, {"atan2", NULL, atan2},
                 {"fmod", NULL, fmod}};
    if (is_named(name, "inf") || is_named(name, "huge_val"))
        return INFINITY;
    if (!count || !arguments[0].type.kind || arguments[0].type.kind == TYPE_POINTER)
        return NAN;
    const double first = real_of(arguments[0]);
    for (size_t n = 0; n < COUNT_OF(known); n++)
        if (is_named(name, known[n].name) && count == (known[n].of_one ? 1 : 2))
            return known[n].of_one ? known[n].of_one(first)
                                   : known[n].of_two(first, real_of(arguments[1]));
    if (is_named(name, "fma") && count == 3)
        return first * real_of(arguments[1]) + real_of(arguments[2]);
    if (is_named(name, "isinf") || is_named(name, "isfinite"))
        return (isinf(first) != 0) == is_named(name, "isinf");
    return is_named(name, "isnan") ? 0 : NAN;
}

Number maths_result(const char *name, Type type, const Number *arguments, size_t count)
{
    return number_as(type, real_result(name, arguments, count));
}
