#include "clang/lower/models.h"

#include "clang/primitives.h"

/* What a primitive does through one of its pointers or references. */
typedef enum { USE_NONE, USE_LOAD, USE_STORE, USE_UPDATE, USE_ANY_ELEMENTS } Use;

static Use use_of_pointer(const char *name, bool is_first)
{
    static const struct {
        Use use;
        bool only_first;
        const char *names;
    } known[] = {
        {USE_NONE, false, "free __builtin_prefetch __isGlobal __isShared __isLocal __isConstant"},
        {USE_LOAD, true, "__ldg __ldca __ldcg __ldcs __ldcv __ldlu __nvvm_ldg*"},
        {USE_STORE, true, "__stwb __stcg __stcs __stwt"},
        {USE_UPDATE, true, "kgen_atomic_* atomic* unsafeAtomic* safeAtomic* __nvvm_atom*"},
        {USE_STORE, false,
         "sincos* __sincosf modf* frexp* remquo* __builtin_modf* __builtin_frexp* "
         "__builtin_remquo*"},
    };
    for (size_t n = 0; n < COUNT_OF(known); n++)
        if ((is_first || !known[n].only_first) && is_one_of(name, known[n].names))
            return known[n].use;
    return USE_ANY_ELEMENTS;
}

/* As in the operators of the half types. */
static Use use_of_reference(const Definition *definition, bool is_const, bool is_first)
{
    const char *name = name_of(definition->cursor);
    if (is_const)
        return USE_LOAD;
    if (!definition->is_arithmetic || !is_first)
        return USE_ANY_ELEMENTS;
    if (definition->cursor.kind == CXCursor_Constructor || equal(name, "operator="))
        return USE_STORE;
    return starts_with(name, "operator") &&
                   (ends_with(name, "=") || ends_with(name, "++") || ends_with(name, "--"))
               ? USE_UPDATE
               : USE_ANY_ELEMENTS;
}

static Ir *unknown_value(Type type)
{
    return new_opaque(type, 0, "what a primitive computes");
}

static Ir *model_use(Use use, const Variable *pointer, CXType pointee)
{
    const bool is_any = use == USE_ANY_ELEMENTS;
    const Type type = is_any ? (Type){TYPE_OBJECT, 1} : ir_type_of(pointee);
    Ir *address = load_variable(pointer);
    if (is_any)
        address = new_element_address(address, unknown_value(OFFSET_TYPE), 1);
    Ir *access = new_load(type, address);
    if (use == USE_STORE || use == USE_UPDATE || (is_any && !clang_isConstQualifiedType(pointee))) {
        access = new_store(type, address, unknown_value(type));
        access->operation = use == USE_STORE ? OPERATOR_NONE : OPERATOR_UNKNOWN;
    }
    return is_any ? new_node(IR_IF, VOID_TYPE, unknown_value(BOOL_TYPE), access, new_nothing())
                  : access;
}

static Ir *model_extreme(const Function *function, const char *name, Type result)
{
    const bool is_least = is_one_of(name, "min umin llmin ullmin");
    if (function->parameters.count != 2 || !is_integer_type(result) ||
        !(is_least || is_one_of(name, "max umax llmax ullmax")))
        return NULL;
    Ir *values[4];
    for (size_t n = 0; n < COUNT_OF(values); n++)
        values[n] = new_conversion(result, load_variable(function->parameters.items[n % 2]));
    Ir *test = new_operator(BOOL_TYPE, is_least ? OPERATOR_LESS_EQUAL : OPERATOR_GREATER_EQUAL,
                            values[0], values[1]);
    return new_node(IR_IF, result, test, values[2], values[3]);
}

static Ir *model_absolute(const Function *function, const char *name, Type result)
{
    if (function->parameters.count != 1 || result.kind != TYPE_SIGNED ||
        !is_one_of(name, "abs labs llabs") ||
        !is_same_type(result, function->parameters.items[0]->type))
        return NULL;
    const Variable *value = function->parameters.items[0];
    Ir *test =
        new_operator(BOOL_TYPE, OPERATOR_LESS, load_variable(value), new_constant(result, 0));
    return new_node(IR_IF, result, test,
                    new_operator(result, OPERATOR_NEGATE, load_variable(value), NULL),
                    load_variable(value));
}

/* What it loads is an operand of its result. So is a pointer, as it may need a true address. */
static void model_parameters(const Lowering *lowering, Irs *steps, Ir *result)
{
    const Definition *definition = lowering->definition;
    const CXCursor cursor = definition->cursor;
    const Function *function = definition->function;
    for (size_t n = 0; n < function->parameters.count; n++) {
        const Variable *parameter = function->parameters.items[n];
        const CXType type = clang_getCanonicalType(
            clang_getArgType(type_of(cursor), (unsigned)n - (lowering->self != NULL)));
        CXType object = pointee_of(type);
        Use use = USE_NONE;
        if (parameter == lowering->self) {
            object = type_of(clang_getCursorSemanticParent(cursor));
            use = use_of_reference(definition, clang_CXXMethod_isConst(cursor), true);
        } else if (is_reference(type)) {
            const bool is_const =
                clang_isConstQualifiedType(object) || type.kind == CXType_RValueReference;
            use = use_of_reference(definition, is_const, n == 0);
        } else {
            PUSH(result->operands, load_variable(parameter));
            use = is_pointer_like(type) ? use_of_pointer(name_of(cursor), n == 0) : USE_NONE;
        }
        if (use)
            PUSH(*(use == USE_LOAD ? &result->operands : steps), model_use(use, parameter, object));
        const bool may_hold_pointer =
            pointee_of(type).kind == CXType_Record || type.kind == CXType_Record;
        if (may_hold_pointer && !definition->is_arithmetic && !function->effects)
            result->effects = NOT_FOLLOWED;
    }
}

Ir *model_primitive(Lowering *lowering)
{
    const Function *function = lowering->definition->function;
    const CXCursor cursor = lowering->definition->cursor;
    const char *name = name_of(cursor);
    const CXType returned = clang_getCanonicalType(clang_getResultType(type_of(cursor)));
    const Type type = decayed_type_of(returned);
    const bool is_known = !function->effects && function->parameters.count;
    Ir *result = is_known ? model_extreme(function, name, type) : NULL;
    result = is_known && !result ? model_absolute(function, name, type) : result;
    if (is_known && returns_its_argument(name))
        result = load_variable(function->parameters.items[0]);
    if (result)
        return new_node(IR_RETURN, VOID_TYPE, result, NULL, NULL);
    Irs stores = {0};
    result = new_opaque(type, 0, format("'%s'", function->name));
    model_parameters(lowering, &stores, result);
    /* Its operands are read first. An assignment gives its left side. */
    const Variable *value = new_variable(lowering, "(result)", STORAGE_LOCAL, type);
    const bool assigns = is_known && is_reference(returned) && starts_with(name, "operator");
    Irs steps = {0};
    PUSH(steps, new_store(type, new_variable_address(IR_DECLARE, value), result));
    EACH(store, stores)
        PUSH(steps, *store);
    PUSH(steps,
         new_node(IR_RETURN, VOID_TYPE,
                  load_variable(assigns ? function->parameters.items[0] : value), NULL, NULL));
    return new_sequence(IR_SEQUENCE, steps);
}

static Variable *new_parameter(const char *name, Type type)
{
    Variable *parameter = NEW(Variable);
    *parameter = (Variable){.name = name, .storage = STORAGE_PARAMETER, .type = type};
    return parameter;
}

static Function *new_primitive(const char *name, Variable *parameter, Ir *body)
{
    Function *function = NEW(Function);
    *function = (Function){.name = name,
                           .kind = FUNCTION_PRIMITIVE,
                           .slot_count = 1,
                           .body = body,
                           .is_library = true};
    PUSH(function->parameters, parameter);
    return function;
}

Function *model_atomic_statement(CXType type, bool only_reads)
{
    Variable *address = new_parameter("address", POINTER_TYPE);
    Irs steps = {0};
    PUSH(steps, model_use(only_reads ? USE_LOAD : USE_UPDATE, address, type));
    PUSH(steps, new_node(IR_RETURN, VOID_TYPE, unknown_value(ir_type_of(type)), NULL, NULL));
    Function *function =
        new_primitive("#pragma omp atomic", address, new_sequence(IR_SEQUENCE, steps));
    function->effects = EFFECT(ORDERED);
    function->arithmetic = 1;
    function->is_named = true;
    return function;
}

Function *model_instructions(Type type, int count, const char *reductions)
{
    Variable *input = new_parameter("input", type);
    Ir *result = unknown_value(type);
    PUSH(result->operands, load_variable(input));
    Function *function =
        new_primitive("inline assembly", input, new_node(IR_RETURN, VOID_TYPE, result, NULL, NULL));
    function->arithmetic = count;
    function->reductions = reductions;
    return function;
}

static Ir *load_number(const Variable *parameter, Type type)
{
    Ir *value = load_variable(parameter);
    return parameter->type.kind == TYPE_POINTER ? new_load(type, value) : value;
}

/* left < right ? chosen : otherwise */
static Ir *if_less(Ir *left, Ir *right, Ir *chosen, Ir *otherwise)
{
    return new_node(IR_IF, chosen->type, new_operator(BOOL_TYPE, OPERATOR_LESS, left, right),
                    chosen, otherwise);
}

/* The library chooses between addresses, which is a use of them as values. The model loads each
 * number, once every argument has been evaluated, and chooses between those. */
void choose_by_value(Ir *call, Type type)
{
    Function *model = NEW(Function);
    *model = (Function){.name = call->function->name,
                        .where = call->function->where,
                        .is_library = true,
                        .may_choose = true};
    Irs steps = {0};
    const Variable *numbers[3] = {0};
    for (size_t n = 0; n < call->operands.count; n++) {
        Ir *argument = call->operands.items[n];
        const bool is_number =
            argument->kind == IR_CALL && is_same_type(argument->function->chosen_type, type);
        if (is_number)
            choose_by_value(argument, type);
        Variable *parameter = new_parameter("argument", is_number ? type : POINTER_TYPE);
        Variable *number = NEW(Variable);
        parameter->slot = model->slot_count++;
        *number = (Variable){
            .name = "number", .storage = STORAGE_LOCAL, .type = type, .slot = model->slot_count++};
        PUSH(model->parameters, parameter);
        PUSH(steps, new_store(type, new_variable_address(IR_DECLARE, number),
                              load_number(parameter, type)));
        numbers[n] = number;
    }
    Ir *result = load_variable(numbers[0]);
    if (!equal(model->name, "max")) {
        const Variable *most = numbers[call->operands.count - 1];
        result =
            if_less(load_variable(most), load_variable(numbers[0]), load_variable(most), result);
    }
    if (!equal(model->name, "min"))
        result = if_less(load_variable(numbers[0]), load_variable(numbers[1]),
                         load_variable(numbers[1]), result);
    PUSH(steps, new_node(IR_RETURN, VOID_TYPE, result, NULL, NULL));
    model->body = new_sequence(IR_SEQUENCE, steps);
    call->function = model;
    call->type = type;
}
