/* A subscript's function is analysed as if it were the kernel. Its one store then has the subscript
 * as its offset. */
#include "analyse/subscripts.h"

#include "analyse/accesses.h"
#include "analyse/footprints.h"

static Accesses accesses_of_subscript(const Kernel *kernel, const Parameter *reduction,
                                      bool may_overflow)
{
    Kernel probe = {.kind = kernel->kind,
                    .rank = kernel->rank,
                    .where = kernel->where,
                    .may_overflow = may_overflow};
    PUSH(probe.bodies, {.function = reduction->subscript->function});
    EACH(parameter, kernel->parameters) {
        const Parameter value = {.name = parameter->name,
                                 .ir_type = parameter->ir_type,
                                 .is_pointer = parameter->is_pointer,
                                 .is_reference = parameter->is_reference,
                                 .role = ROLE_VALUE,
                                 .element_size = 1};
        PUSH(probe.parameters, parameter->role == ROLE_REDUCE ? value : *parameter);
    }
    find_accesses(&probe);
    return probe.accesses;
}

/* A launch refuses a range on which the subscript wraps. */
static Polynomial unwrapped(const Symbol *symbol, void *symbols)
{
    return symbol->kind == SYMBOL_WRAPPED
               ? replace_symbols(symbols, symbol->operands[0], unwrapped, symbols)
               : from_symbol(symbol);
}

/* False unless each term has at most one index, and otherwise only arguments. */
static bool find_kept_axes(Polynomial value, unsigned *kept)
{
    EACH(term, value) {
        int indices = 0;
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            if (factor->kind > SYMBOL_ARGUMENT || (factor->kind == SYMBOL_INDEX && indices++))
                return false;
            *kept |= factor->kind == SYMBOL_INDEX ? 1U << factor->position : 0;
        }
    }
    return !value.is_lost;
}

static Elements find_elements(const Kernel *kernel, const Parameter *reduction, bool may_overflow)
{
    const Accesses found = accesses_of_subscript(kernel, reduction, may_overflow);
    if (found.arrays.count != 1 || found.arrays.items->accesses.count != 1 ||
        found.other_memory.text || found.reads_global)
        return (Elements){.value = LOST};
    const Polynomial offset = found.arrays.items->accesses.items->offset;
    const bool is_affine =
        find_kept_axes(replace_symbols(found.symbols, offset, unwrapped, found.symbols),
                       &reduction->subscript->kept);
    return (Elements){is_affine ? offset : LOST, found.symbols->count};
}

void find_subscripts(Kernel *kernel)
{
    EACH(parameter, kernel->parameters) {
        if (!parameter->subscript)
            continue;
        parameter->subscript->elements = find_elements(kernel, parameter, false);
        parameter->subscript->wrapping = find_elements(kernel, parameter, true);
    }
}

/* It counts as restrict, because a launch compares results with the other arrays by itself.
 *
 * A wrapper computes the subscript in the clause's types, which may be narrower than the
 * function's. So the footprint is certain only where none of those overflows. */
static Array result_array(const Kernel *kernel, const Parameter *reduction, Symbols *symbols)
{
    const int64_t size = (int64_t)reduction->element_size;
    Array array = {.name = reduction->name,
                   .parameter = (int)(reduction - kernel->parameters.items),
                   .element_size = size,
                   .is_restrict = true,
                   .is_stored = true};
    const Subscript *subscript = reduction->subscript;
    Access store = {.offset =
                        offset_of_result(subscript->wrapping, reduction->element_size, symbols),
                    .type = {TYPE_OBJECT, size},
                    .is_store = true,
                    .is_certain = true,
                    .where = reduction->where};
    PUSH(store.narrowed, store.offset);
    PUSH(array.accesses, store);
    find_footprint(symbols, &array);
    array.accesses.items->offset =
        offset_of_result(subscript->elements, reduction->element_size, symbols);
    return array;
}

const Kernel *with_result_arrays(const Kernel *kernel)
{
    if (!first_subscripted(kernel))
        return kernel;
    Kernel *extended = NEW(Kernel);
    *extended = *kernel;
    Accesses *accesses = &extended->accesses;
    *accesses = (Accesses){.unknown = accesses->unknown,
                           .other_memory = accesses->other_memory,
                           .reads_only_tables = accesses->reads_only_tables,
                           .symbols = accesses->symbols ? accesses->symbols : NEW(Symbols)};
    for (int axis = 0; axis < kernel->rank; axis++) {
        const Parameter *index = index_along(kernel, axis);
        const Symbol model = {
            .kind = SYMBOL_INDEX, .type = index->ir_type, .name = index->name, .position = axis};
        accesses->indices[axis] = only_symbol(make_symbol(accesses->symbols, model));
    }
    EACH(array, kernel->accesses.arrays)
        PUSH(accesses->arrays, *array);
    EACH(parameter, kernel->parameters)
        if (parameter->subscript)
            PUSH(accesses->arrays, result_array(kernel, parameter, accesses->symbols));
    return extended;
}
