#include "plan/legality.h"

#include "ir/access_text.h"

enum { WIDEST_STAGED_ELEMENT = 8 };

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

static Reason why_arrays_are_not_all(const Kernel *kernel)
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
    int64_t inside = 0;
    return is_number(minus(access->offset, scaled(from_symbol(kernel->accesses.indices[0]), size)),
                     &inside) &&
           inside >= 0 && inside <= size - access->type.size;
}

Reason why_not_elementwise(const Kernel *kernel)
{
    const Reason reason = why_arrays_are_not_all(kernel);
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

/* A copy is loaded before the call and stored after it. That changes nothing only if the call is
 * certain to touch what is loaded, and certain to assign what is stored. */
static const char *why_not_copied(const Array *array, Type element)
{
    bool is_touched = false;
    bool is_assigned = false;
    if (element.kind == TYPE_VOID || element.size > WIDEST_STAGED_ELEMENT)
        return format("the elements of '%s' are not plain numbers", array->name);
    EACH(access, array->accesses) {
        if (access->type.size != element.size || (array->is_const && access->is_store) ||
            (element.kind != TYPE_OBJECT && access->type.kind != element.kind))
            return format("an element of '%s' is used as another type", array->name);
        is_touched |= access->is_certain;
        is_assigned |= access->is_certain && access->is_store;
    }
    if (!is_touched)
        return format("'%s' is accessed only under a condition", array->name);
    return array->is_stored && !is_assigned ? format("'%s' may be left unwritten", array->name)
                                            : NULL;
}

Reason why_not_stageable(const Kernel *kernel)
{
    const Reason reason = why_not_elementwise(kernel);
    if (reason.text || kernel->accesses.address_use.text)
        return reason.text ? reason : kernel->accesses.address_use;
    EACH(array, kernel->accesses.arrays) {
        const Parameter *parameter = parameter_of(kernel, array);
        const char *text = why_not_copied(array, parameter->plain_element);
        if (text)
            return (Reason){text, parameter->where};
    }
    return (Reason){0};
}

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

Reason why_not_disjoint(const Kernel *kernel)
{
    const Reason reason = why_arrays_are_not_all(kernel);
    if (reason.text)
        return reason;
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
