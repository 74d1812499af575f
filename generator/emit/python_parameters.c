#include "emit/python_parameters.h"

#include "emit/python_names.h"

#include <inttypes.h>

typedef struct {
    bool is_written, is_optional;
    size_t least_size;
} ArrayUse;

static const char *hint_of_number(const char *number)
{
    return equal(number, "bool")             ? "bool"
           : is_one_of(number, "int* uint*") ? "int"
           : starts_with(number, "complex")  ? "complex"
                                             : "float";
}

static const char value_descriptor[] = "nullptr, false, 0, 0";

static const char *pointer_descriptor(const char *name, NumberType element, ArrayUse use)
{
    return format("\"%s\", /*written*/ %s, /*alignment*/ %" PRId64 ", /*least size*/ %zu", name,
                  use.is_written ? "true" : "false", element.alignment, use.least_size);
}

static PythonParameter number_parameter(const char *name, const char *number)
{
    return (PythonParameter){.kind = PYTHON_VALUE,
                             .name = name,
                             .hint = hint_of_number(number),
                             .description = number,
                             .converter = format("_Number(\"%s\", \"%s\")", name, number),
                             .descriptor = value_descriptor};
}

static PythonParameter array_parameter(const char *name, NumberType element, ArrayUse use)
{
    return (PythonParameter){
        .kind = PYTHON_ARRAY,
        .name = name,
        .hint = use.is_optional ? "Array | None" : "Array",
        .description = format("array of %s%s", element.name ? element.name : "any type",
                              use.is_written ? ", written" : ""),
        .converter = format("_Pointer(\"%s\", %s%s%s)", name,
                            element.name ? format("\"%s\"", element.name) : "None",
                            use.is_written ? ", is_written=True" : "",
                            use.is_optional ? ", is_optional=True" : ""),
        .descriptor = pointer_descriptor(name, element, use)};
}

static PythonParameter returned_parameter(const char *name, NumberType number, size_t size)
{
    const ArrayUse use = {.is_written = true, .least_size = size};
    return (PythonParameter){
        .kind = PYTHON_RESULT,
        .name = name,
        .hint = hint_of_number(number.name),
        .description = format("%s; returned, unless an array is passed for it", number.name),
        .converter = format("_Result(\"%s\", \"%s\")", name, number.name),
        .descriptor = pointer_descriptor(name, number, use)};
}

/* Where the analysis does not show all of a function, only its const can rule out a write. A
 * pointer with no access that is known may be null. */
static ArrayUse use_of_array(const Kernel *kernel, const Parameter *parameter)
{
    const Accesses *accesses = &kernel->accesses;
    const bool is_known = kernel->kind == KERNEL_RANGE && !accesses->unknown.text &&
                          !accesses->other_memory.text && !kernel->assumptions.count;
    ArrayUse use = {.is_written = !is_known && !parameter->has_const_elements, .is_optional = true};
    EACH(array, accesses->arrays) {
        if (array->parameter != parameter - kernel->parameters.items)
            continue;
        use.is_written |= array->is_stored;
        use.is_optional = array->is_optional;
    }
    return use;
}

static PythonParameter result_parameter(const char *name, const Parameter *parameter)
{
    const NumberType number = parameter->number;
    if (parameter->subscript || parameter->length || !number.is_single)
        return array_parameter(
            name, number,
            (ArrayUse){.is_written = true,
                       .least_size = parameter->subscript ? 0 : reduced_bytes(parameter)});
    return returned_parameter(name, number, reduced_bytes(parameter));
}

static PythonParameter launched_parameter(const char *name, const Kernel *kernel,
                                          const Parameter *parameter)
{
    if (parameter->role == ROLE_REDUCE)
        return result_parameter(name, parameter);
    if (parameter->is_pointer)
        return array_parameter(name, parameter->number, use_of_array(kernel, parameter));
    if (parameter->number.is_single)
        return number_parameter(name, parameter->number.name);
    return (PythonParameter){.kind = PYTHON_VALUE,
                             .name = name,
                             .hint = "ctypes.Structure | bytes",
                             .description = format("a struct of %zu bytes", parameter->size),
                             .converter = format("_Struct(\"%s\", %zu)", name, parameter->size),
                             .descriptor = value_descriptor};
}

PythonParameters python_parameters(const Kernel *kernel)
{
    PythonParameters parameters = {0};
    Map scope = {0};
    EACH(parameter, kernel->parameters)
        reserve_python_name(&scope, parameter->name);
    if (kernel->kind == KERNEL_TEAM) {
        const char *name =
            claim_python_parameter(&scope, map_get(&scope, "grid") ? "grid_" : "grid");
        PUSH(parameters, {PYTHON_PLACE, name, "int | tuple[int, ...] | Grid", "the blocks",
                          format("_Grid(\"%s\")", name), NULL});
    }
    for (int axis = kernel->rank - 1; axis >= 0; axis--) {
        const char *name = claim_python_parameter(&scope, index_along(kernel, axis)->name);
        PUSH(parameters, {PYTHON_PLACE, name, "int | range", "the range of this index",
                          format("_Range(\"%s\")", name), NULL});
    }
    EACH(parameter, kernel->parameters) {
        if (!is_launched(parameter))
            continue;
        const char *name = parameter->role == ROLE_OBJECT ? "functor" : parameter->name;
        PUSH(parameters,
             launched_parameter(claim_python_parameter(&scope, name), kernel, parameter));
    }
    return parameters;
}

PythonParameter python_symbol_parameter(const DeviceSymbol *symbol, bool is_written)
{
    const NumberType number = symbol->number;
    if (!number.is_single)
        return array_parameter("array", number, (ArrayUse){.is_written = is_written});
    if (is_written)
        return returned_parameter("value", number, 0);
    /* The module copies the number to memory of its own. */
    PythonParameter value = number_parameter("value", number.name);
    value.descriptor = pointer_descriptor("value", number, (ArrayUse){0});
    return value;
}
