#include "clang/reductions.h"

#include "clang/copyable.h"
#include "clang/layout.h"
#include "clang/lower/halves.h"
#include "clang/requests.h"
#include "clang/types.h"

enum { MOST_REDUCED_BYTES = 16384 };

void set_reduction(Parameter *accumulator, const Clause *clause, size_t argument)
{
    static const char *const operations[][2] = {
        {"+", "add"},       {"*", "multiply"},     {"min", "minimum"},
        {"max", "maximum"}, {"&", "bit_and"},      {"|", "bit_or"},
        {"^", "bit_xor"},   {"&&", "logical_and"}, {"||", "logical_or"}};
    accumulator->clause_at = clause->where;
    accumulator->brackets = clause->brackets.items[argument];
    accumulator->named_at = clause->arguments.items[argument].where;
    if (clause->head.count == 2) {
        accumulator->combine = clause->head.items[0].text;
        accumulator->init = clause->head.items[1].text;
    }
    for (size_t n = 0; !accumulator->combine && n < COUNT_OF(operations); n++)
        if (equal(clause->head.items[0].text, operations[n][0]))
            accumulator->operation = operations[n][1];
}

static bool resolve_combiners(KernelReading *reading, Parameter *accumulator)
{
    const Answer answer = ask(reading->reader->unit, reading->after,
                              format("%s *kgen_total = nullptr; const %s *kgen_other = nullptr; "
                                     "%s(kgen_total, kgen_other); %s(kgen_total);",
                                     accumulator->element, accumulator->element,
                                     accumulator->combine, accumulator->init));
    const CXCursor combine =
        answer.body ? first_function_in(answer.body->children.items[2]) : clang_getNullCursor();
    const CXCursor init =
        answer.body ? first_function_in(last_child(answer.body)) : clang_getNullCursor();
    if (answer.error || (answer.body && (is_null(combine) || is_null(init)))) {
        const Location where = accumulator->clause_at;
        error_at(where, "cannot reduce '%s' with these functions: %s", accumulator->name,
                 answer.error ? answer.error : "they are not functions");
        note_at(where, "declare 'void %s(%s *, const %s *)' and 'void %s(%s *)' before the pragma",
                accumulator->combine, accumulator->element, accumulator->element, accumulator->init,
                accumulator->element);
    }
    if (is_null(combine) || is_null(init))
        return false;
    accumulator->combine_function = add_helper(reading, combine);
    accumulator->init_function = add_helper(reading, init);
    accumulator->combine = callable_name(combine);
    accumulator->init = callable_name(init);
    return true;
}

bool read_accumulator(KernelReading *reading, Parameter *accumulator, CXType type)
{
    accumulator->element = plain_type_text(type);
    accumulator->element_size = (size_t)clang_Type_getSizeOf(type);
    accumulator->element_type = is_half_class(type) ? HALF_TYPE : ir_type_of(type);
    if (accumulator->combine)
        return check_copyable(reading, accumulator, type) & resolve_combiners(reading, accumulator);
    if (is_integer(type) || (accumulator->element_type.kind == TYPE_FLOAT &&
                             !starts_with(accumulator->operation, "bit_")))
        return true;
    if (complex_part(type).kind != CXType_Invalid &&
        is_one_of(accumulator->operation, "add multiply"))
        return true;
    error_at(accumulator->where, "this operator cannot reduce '%s', of type '%s'",
             accumulator->name, accumulator->element);
    note_at(accumulator->clause_at, "name two functions instead, as in reduce(combine, init: %s)",
            accumulator->name);
    return false;
}

static bool read_length(KernelReading *reading, Parameter *accumulator)
{
    if (!accumulator->is_pointer || accumulator->is_reference) {
        error_at(accumulator->where,
                 "reduce() gives '%s' a length, so it must be a pointer or an array",
                 accumulator->name);
        return false;
    }
    const Phrase length = {.text = accumulator->brackets.length, .where = accumulator->named_at};
    return evaluate_argument(reading, length, CLAUSE_REDUCE, &accumulator->length);
}

bool read_reduction(KernelReading *reading, Parameter *accumulator, CXType declared)
{
    const CXType type = pointee_of(declared);
    if (type.kind == CXType_Invalid || type.kind == CXType_Void || is_pointer_like(type) ||
        clang_isConstQualifiedType(type)) {
        error_at(accumulator->where,
                 "the reduction's '%s' must be a pointer or reference to something writable, as in "
                 "'double *%s'",
                 accumulator->name, accumulator->name);
        return false;
    }
    if (clang_isVolatileQualifiedType(type)) {
        error_at(accumulator->where,
                 "each call has its own accumulator for '%s', so remove 'volatile' from its type",
                 accumulator->name);
        return false;
    }
    if (accumulator->brackets.length && !read_length(reading, accumulator))
        return false;
    if (clang_getArraySize(declared) > 1 && !accumulator->length &&
        !accumulator->brackets.subscript)
        accumulator->misuse = (Misuse){MISUSE_OVERRUN, accumulator->where};
    return read_accumulator(reading, accumulator, type);
}

/* Every thread keeps several copies of the accumulators on its stack. That of a half is a float. */
void check_reduced_size(const Kernel *kernel)
{
    size_t bytes = 0;
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_REDUCE)
            bytes += reduced_bytes(parameter) *
                     (is_same_type(parameter->element_type, HALF_TYPE) ? 2 : 1);
    if (bytes > MOST_REDUCED_BYTES)
        error_at(kernel->clause_at[CLAUSE_REDUCE],
                 "the reductions of '%s' take %zu bytes, more than the limit of %d",
                 kernel->function, bytes, MOST_REDUCED_BYTES);
}
