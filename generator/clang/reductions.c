#include "clang/reductions.h"

#include "clang/copyable.h"
#include "clang/layout.h"
#include "clang/lower/halves.h"
#include "clang/requests.h"
#include "clang/types.h"

enum { MOST_REDUCED_BYTES = 16384 };

void set_reduction(Parameter *total, const Clause *clause, size_t argument)
{
    static const char *const operations[][2] = {
        {"+", "add"},       {"*", "multiply"},     {"min", "minimum"},
        {"max", "maximum"}, {"&", "bit_and"},      {"|", "bit_or"},
        {"^", "bit_xor"},   {"&&", "logical_and"}, {"||", "logical_or"}};
    total->clause_at = clause->where;
    total->brackets = clause->brackets.items[argument];
    total->named_at = clause->arguments.items[argument].where;
    if (clause->head.count == 2) {
        total->combine = clause->head.items[0].text;
        total->init = clause->head.items[1].text;
    }
    for (size_t n = 0; !total->combine && n < COUNT_OF(operations); n++)
        if (equal(clause->head.items[0].text, operations[n][0]))
            total->operation = operations[n][1];
}

static bool resolve_combiners(Reading *reading, Parameter *total)
{
    const Answer answer = ask(reading->reader->unit, reading->after,
                              format("%s *kgen_total = nullptr; const %s *kgen_other = nullptr; "
                                     "%s(kgen_total, kgen_other); %s(kgen_total);",
                                     total->element, total->element, total->combine, total->init));
    const CXCursor combine =
        answer.body ? first_function_in(answer.body->children.items[2]) : clang_getNullCursor();
    const CXCursor init =
        answer.body ? first_function_in(last_child(answer.body)) : clang_getNullCursor();
    if (answer.error || (answer.body && (is_null(combine) || is_null(init)))) {
        const Location where = total->clause_at;
        error_at(where, "cannot reduce '%s' with these functions: %s", total->name,
                 answer.error ? answer.error : "they are not functions");
        note_at(where, "declare 'void %s(%s *, const %s *)' and 'void %s(%s *)' before the pragma",
                total->combine, total->element, total->element, total->init, total->element);
    }
    if (is_null(combine) || is_null(init))
        return false;
    total->combine_function = add_helper(reading, combine);
    total->init_function = add_helper(reading, init);
    total->combine = callable_name(combine);
    total->init = callable_name(init);
    return true;
}

bool read_accumulator(Reading *reading, Parameter *total, CXType type)
{
    total->element = plain_type_text(type);
    total->element_size = (size_t)clang_Type_getSizeOf(type);
    total->element_type = is_half_class(type) ? HALF_TYPE : ir_type_of(type);
    if (total->combine)
        return check_copyable(reading, total, type) & resolve_combiners(reading, total);
    if (is_integer(type) ||
        (total->element_type.kind == TYPE_FLOAT && !starts_with(total->operation, "bit_")))
        return true;
    if (complex_part(type).kind != CXType_Invalid && is_one_of(total->operation, "add multiply"))
        return true;
    error_at(total->where, "this operator cannot reduce '%s', of type '%s'", total->name,
             total->element);
    note_at(total->clause_at, "name two functions instead, as in reduce(combine, init: %s)",
            total->name);
    return false;
}

static bool read_length(Reading *reading, Parameter *total)
{
    if (!total->is_pointer || total->is_reference) {
        error_at(total->where, "reduce() gives '%s' a length, so it must be a pointer or an array",
                 total->name);
        return false;
    }
    const Phrase length = {.text = total->brackets.length, .where = total->named_at};
    return evaluate_argument(reading, length, CLAUSE_REDUCE, &total->length);
}

bool read_reduction(Reading *reading, Parameter *total, CXType declared)
{
    const CXType type = pointee_of(declared);
    if (type.kind == CXType_Invalid || type.kind == CXType_Void || is_pointer_like(type) ||
        clang_isConstQualifiedType(type)) {
        error_at(total->where,
                 "the reduction's '%s' must be a pointer or reference to something writable, as in "
                 "'double *%s'",
                 total->name, total->name);
        return false;
    }
    if (clang_isVolatileQualifiedType(type)) {
        error_at(total->where,
                 "each call has its own accumulator for '%s', so remove 'volatile' from its type",
                 total->name);
        return false;
    }
    if (total->brackets.length && !read_length(reading, total))
        return false;
    if (clang_getArraySize(declared) > 1 && !total->length && !total->brackets.subscript)
        total->misuse = (Misuse){MISUSE_OVERRUN, total->where};
    return read_accumulator(reading, total, type);
}

/* Every thread keeps several copies of them on its stack. A half's total is a float. */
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
