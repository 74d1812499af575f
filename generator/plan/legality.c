/* Each answer is conservative: where the analysis knows too little, there is an obstacle. */
#include "plan/legality.h"

#include "ir/access_text.h"

enum { LARGEST_COPIED_ARGUMENT = 1024 };

Reason why_ordered(const Kernel *kernel)
{
    const Effect effect = has_effect(kernel, EFFECT_UNSEEN) ? EFFECT_UNSEEN : EFFECT_ORDERED;
    if (!has_effect(kernel, effect))
        return (Reason){0};
    const Step *source = source_of(kernel, effect);
    return (Reason){
        format(effect == EFFECT_UNSEEN ? "kgen cannot see into %s" : "it uses %s", source->callee),
        source->where};
}

/* Why the arrays' accesses may not be all that a call does to memory. */
static Reason why_arrays_incomplete(const Kernel *kernel)
{
    const Reason ordered = why_ordered(kernel);
    return ordered.text                    ? ordered
           : kernel->accesses.unknown.text ? kernel->accesses.unknown
                                           : kernel->accesses.other_memory;
}

static const Parameter *parameter_of(const Kernel *kernel, const Array *array)
{
    return &kernel->parameters.items[array->parameter];
}

static bool is_in_own_element(const Kernel *kernel, const Array *array, const Access *access)
{
    const int64_t size = (int64_t)parameter_of(kernel, array)->element_size;
    const int64_t inside = constant_term(access->offset);
    const Term index = {1, 1, {kernel->accesses.indices[0]}};
    return access->offset.count == (inside ? 2 : 1) &&
           coefficient_like(access->offset, &index) == size && inside >= 0 &&
           inside <= size - access->type.size;
}

Reason why_not_elementwise(const Kernel *kernel)
{
    const Reason reason = why_arrays_incomplete(kernel);
    if (reason.text || kernel->rank != 1)
        return reason.text ? reason : (Reason){"it has more than one index", kernel->where};
    EACH(array, kernel->accesses.arrays) {
        if (array->is_member)
            return (Reason){format("'%s' is a member, not a parameter", array->name),
                            array->accesses.items[0].where};
        EACH(access, array->accesses)
            if (!is_in_own_element(kernel, array, access))
                return (Reason){format("it %s %s", access->is_store ? "stores" : "loads",
                                       access_text(array, access)),
                                access->where};
    }
    return (Reason){0};
}

/* Whether a launch must compare the array's footprint with another's. */
static bool needs_bounds(const Kernel *kernel, const Array *array)
{
    EACH(other, kernel->accesses.arrays)
        if (other != array && (array->is_stored || other->is_stored) && !array->is_restrict &&
            !other->is_restrict)
            return true;
    return false;
}

bool may_overlap(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays)
        if (needs_bounds(kernel, array))
            return true;
    return false;
}

const char *arrays_without_bounds(const Kernel *kernel)
{
    Strings names = {0};
    EACH(array, kernel->accesses.arrays)
        if (!array->has_bounds && needs_bounds(kernel, array))
            PUSH(names, format("'%s'", array->name));
    return names.count ? join(names, ", ") : NULL;
}

static Reason why_arrays_may_overlap(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays) {
        /* Compilers take a restrict pointer to const for memory that nothing changes. */
        if (array->is_const && array->is_stored)
            return (Reason){format("it stores through '%s', a pointer to const", array->name),
                            parameter_of(kernel, array)->where};
        EACH(access, array->accesses)
            if (!access->has_bounds && needs_bounds(kernel, array))
                return (Reason){
                    format("kgen cannot bound the subscripts of %s", arrays_without_bounds(kernel)),
                    access->where};
    }
    return (Reason){0};
}

Reason why_not_disjoint(const Kernel *kernel)
{
    const Reason reason = why_arrays_incomplete(kernel);
    return reason.text ? reason : why_arrays_may_overlap(kernel);
}

/* Copies only delay a call's stores. So it does not matter whether a table that is read before them
 * is one of the arrays too. */
Reason why_not_staged(const Kernel *kernel)
{
    const Accesses *accesses = &kernel->accesses;
    const Reason reason =
        accesses->reads_only_tables ? why_ordered(kernel) : why_arrays_incomplete(kernel);
    return reason.text ? reason : why_arrays_may_overlap(kernel);
}

Reason why_no_stand_in(const Kernel *kernel, ArgumentPart part)
{
    const Parameter *parameter = &kernel->parameters.items[part.parameter];
    const ArgumentUse *use = use_of_part(kernel->accesses.value_uses, part);
    if (kernel->accesses.unknown_uses.text)
        return kernel->accesses.unknown_uses;
    if (use)
        return (Reason){
            format("'%s' is used as a value, not only %s", name_of_part(kernel, part),
                   part.type.kind == TYPE_POINTER ? "to reach its elements" : "in subscripts"),
            use->where};
    if (parameter->size > LARGEST_COPIED_ARGUMENT)
        return (Reason){format("'%s' is too large to copy", parameter->name), parameter->where};
    return (Reason){0};
}

/* <kgen/wrapper/waiting.h> says why only plain accesses to plain pointers will do. */
bool can_wait(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays)
        if (array->is_member)
            return false;
    return !why_arrays_incomplete(kernel).text && !has_restrict(kernel) &&
           !kernel->has_movable_loads && !kernel->accesses.reads_global;
}

unsigned waiting_flag(const Kernel *kernel)
{
    return can_wait(kernel) && !why_not_elementwise(kernel).text ? KGEN_VARIANT_WAITS : 0;
}

bool are_all_restrict(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays)
        if (!array->is_restrict || array->is_member)
            return false;
    return true;
}

bool has_restrict(const Kernel *kernel)
{
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_VALUE && parameter->is_restrict)
            return true;
    return false;
}

/* Calls may communicate only through atomics, so what `restrict` promises for one call holds for
 * them all together. A team's function is the whole kernel already. */
bool can_lift_restrict(const Kernel *kernel)
{
    const bool cooperates = has_effect(kernel, EFFECT_BARRIER) || has_effect(kernel, EFFECT_WARP) ||
                            has_effect(kernel, EFFECT_LANES);
    return has_restrict(kernel) && !why_ordered(kernel).text &&
           (kernel->kind == KERNEL_TEAM || !cooperates);
}
