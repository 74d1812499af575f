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

static PythonParameter number_parameter(const char *name, const char *number)
{
    return (PythonParameter){PYTHON_VALUE, name, hint_of_number(number), number,
                             format("_Number(\"%s\", \"%s\")", name, number)};
}

static PythonParameter array_parameter(const char *name, NumberType element, ArrayUse use)
{
    return (PythonParameter){
        PYTHON_ARRAY, name, use.is_optional ? "Array | None" : "Array",
        format("array of %s%s", element.name ? element.name : "any type",
               use.is_written ? ", written" : ""),
        format("_Pointer(\"%s\", %s, %" PRId64 "%s%s%s)", name,
               element.name ? format("\"%s\"", element.name) : "None", element.alignment,
               use.is_written ? ", is_written=True" : "",
               use.is_optional ? ", is_optional=True" : "",
               use.least_size ? format(", least_size=%zu", use.least_size) : "")};
}

/* Where the analysis does not show all of a function, only the declaration can be trusted. */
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
        use.is_optional = array->is_optional || !is_known;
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
    return (PythonParameter){
        PYTHON_RESULT, name, hint_of_number(number.name),
        format("%s; returned, unless an array is passed for it", number.name),
        format("_Result(\"%s\", \"%s\", %" PRId64 ")", name, number.name, number.alignment)};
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
    return (PythonParameter){PYTHON_VALUE, name, "ctypes.Structure | bytes",
                             format("%s, %zu bytes", parameter->canonical_type, parameter->size),
                             format("_Struct(\"%s\", %zu)", name, parameter->size)};
}

PythonParameters python_parameters(const Kernel *kernel)
{
    PythonParameters parameters = {0};
    Map scope = {0};
    if (kernel->kind == KERNEL_TEAM)
        PUSH(parameters, {PYTHON_PLACE, claim_python_parameter(&scope, "grid"),
                          "int | tuple[int, ...] | Grid", "the blocks", "_Grid(\"grid\")"});
    for (int axis = kernel->rank - 1; axis >= 0; axis--) {
        const char *name = claim_python_parameter(&scope, index_along(kernel, axis)->name);
        PUSH(parameters, {PYTHON_PLACE, name, "int | range", "the range of this index",
                          format("_Range(\"%s\")", name)});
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
    return symbol->number.is_single
               ? number_parameter("value", symbol->number.name)
               : array_parameter("array", symbol->number, (ArrayUse){.is_written = is_written});
}
