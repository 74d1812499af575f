#include "clang/lower/halves.h"

#include "clang/layout.h"
#include "clang/lower/context.h"

#include <string.h>

#define FLOAT_TYPE ((Type){TYPE_FLOAT, sizeof(float)})

enum { MOST_OPERANDS = 3 };

/* The object comes first. */
typedef struct {
    const Function *function;
    Type types[MOST_OPERANDS]; /* as they are stored */
    size_t count;
} Operands;

bool is_half_class(CXType type)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    return type.kind == CXType_Record && is_library_cursor(declaration) &&
           is_one_of(name_of(declaration),
                     "__half __nv_bfloat16 __hip_bfloat16 hip_bfloat16 NarrowFloat");
}

static bool is_number_type(CXType type)
{
    return is_half_class(type) || ir_type_of(type).kind == TYPE_FLOAT ||
           (is_integer(type) && is_integer_type(ir_type_of(type)));
}

static Ir *operand_as_float(const Operands *operands, size_t n)
{
    const Variable *parameter = operands->function->parameters.items[n];
    Ir *value = load_variable(parameter);
    if (parameter->type.kind == TYPE_POINTER)
        value = new_load(operands->types[n], value);
    return new_conversion(FLOAT_TYPE, value);
}

/* `spelling` is that of a binary operator. NULL if a half has no such one. */
static Ir *apply(const char *spelling, Ir *left, Ir *right)
{
    for (Operator operation = OPERATOR_ADD; operation <= OPERATOR_NOT_EQUAL; operation++)
        if (equal(spelling, operator_spelling(operation)))
            return new_operator(operation < OPERATOR_LESS ? FLOAT_TYPE : BOOL_TYPE, operation, left,
                                right);
    return NULL;
}

static Ir *value_of_unary(const char *name, const Operands *operands)
{
    if (is_one_of(name, "operator+ __half2float __float2half __float2half_rn __double2half "
                        "__bfloat162float __float2bfloat16 __float2bfloat16_rn __double2bfloat16"))
        return operand_as_float(operands, 0);
    if (is_one_of(name, "operator- __hneg"))
        return new_operator(FLOAT_TYPE, OPERATOR_NEGATE, operand_as_float(operands, 0), NULL);
    return equal(name, "__hisnan")
               ? apply("!=", operand_as_float(operands, 0), operand_as_float(operands, 0))
               : NULL;
}

static Ir *value_of_binary(const char *name, const Operands *operands)
{
    static const struct {
        const char *spelling, *names;
    } known[] = {{"+", "__hadd __hadd_rn"}, {"-", "__hsub __hsub_rn"}, {"*", "__hmul __hmul_rn"},
                 {"/", "__hdiv"},           {"<", "__hlt __hltu"},     {"<=", "__hle __hleu"},
                 {">", "__hgt __hgtu"},     {">=", "__hge __hgeu"},    {"==", "__heq __hequ"},
                 {"!=", "__hne __hneu"}};
    const bool is_least = is_one_of(name, "__hmin __hmin_nan");
    if (is_least || is_one_of(name, "__hmax __hmax_nan"))
        return new_node(IR_IF, FLOAT_TYPE,
                        apply(is_least ? "<" : ">", operand_as_float(operands, 0),
                              operand_as_float(operands, 1)),
                        operand_as_float(operands, 0), operand_as_float(operands, 1));
    const char *spelling = without(name, "operator");
    for (size_t n = 0; n < COUNT_OF(known); n++)
        if (is_one_of(name, known[n].names))
            spelling = known[n].spelling;
    return apply(spelling, operand_as_float(operands, 0), operand_as_float(operands, 1));
}

static Ir *value_of_function(CXCursor cursor, const Operands *operands)
{
    const char *name = name_of(cursor);
    if (cursor.kind == CXCursor_ConversionFunction)
        return operand_as_float(operands, 0);
    if (operands->count < MOST_OPERANDS)
        return operands->count == 1 ? value_of_unary(name, operands)
                                    : value_of_binary(name, operands);
    return equal(name, "__hfma")
               ? apply("+",
                       apply("*", operand_as_float(operands, 0), operand_as_float(operands, 1)),
                       operand_as_float(operands, 2))
               : NULL;
}

/* What a constructor or an assignment leaves in its first operand. */
static Ir *assigned_value(CXCursor cursor, const Operands *operands)
{
    const char *spelling = without(name_of(cursor), "operator");
    if (operands->count != 2)
        return NULL;
    if (cursor.kind == CXCursor_Constructor || equal(spelling, "="))
        return operand_as_float(operands, 1);
    return strlen(spelling) == 2 && strchr("+-*/", *spelling) && spelling[1] == '='
               ? apply(slice(spelling, 1), operand_as_float(operands, 0),
                       operand_as_float(operands, 1))
               : NULL;
}

static Ir *new_return(Ir *value)
{
    return new_node(IR_RETURN, VOID_TYPE, value, NULL, NULL);
}

static Ir *body_in_floats(CXCursor cursor, const Operands *operands, CXType result)
{
    Ir *value = assigned_value(cursor, operands);
    if (!value) {
        value = is_number_type(result) ? value_of_function(cursor, operands) : NULL;
        return value ? new_return(new_conversion(ir_type_of(result), value)) : NULL;
    }
    const Type type = operands->types[0];
    Ir *target = load_variable(operands->function->parameters.items[0]);
    return new_return(new_store(type, target, new_conversion(type, value)));
}

Function *float_equivalent_of(const Definition *definition)
{
    const Function *function = definition->function;
    const CXCursor cursor = definition->cursor;
    Operands operands = {function, .count = function->parameters.count};
    if (!function->is_library || !operands.count || operands.count > MOST_OPERANDS)
        return NULL;
    const CXType result = clang_getCanonicalType(clang_getResultType(type_of(cursor)));
    const size_t objects = operands.count - (size_t)clang_getNumArgTypes(type_of(cursor));
    bool has_half = is_half_class(result);
    for (size_t n = 0; n < operands.count; n++) {
        const CXType type =
            n < objects ? type_of(clang_getCursorSemanticParent(cursor))
                        : referred(clang_getArgType(type_of(cursor), (unsigned)(n - objects)));
        if (!is_number_type(type))
            return NULL;
        has_half |= is_half_class(type);
        operands.types[n] = ir_type_of(type);
    }
    Ir *body = has_half ? body_in_floats(cursor, &operands, result) : NULL;
    if (!body)
        return NULL;
    Function *equivalent = NEW(Function);
    *equivalent = (Function){.name = function->name,
                             .where = function->where,
                             .parameters = function->parameters,
                             .slot_count = function->slot_count,
                             .body = body,
                             .is_library = true};
    return equivalent;
}
