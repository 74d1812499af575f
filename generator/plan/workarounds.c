/* One test for each fault of a compiler, with the versions that have it. */
#include "plan/workarounds.h"

#include "plan/legality.h"

/* nvcc (12.9 and 13.0) reads through the read-only cache whenever one possible source of a load is
 * a restrict parameter that is only read. If the other is memory that the call has just written,
 * as in `c ? out[i] : in[i]`, the load gives the old value. */
bool restrict_may_mislead_nvcc(const Kernel *kernel, bool are_disjoint)
{
    const Accesses *accesses = &kernel->accesses;
    const Dependences *dependences = &accesses->dependences;
    bool has_read_only = accesses->unknown.text || accesses->other_memory.text;
    EACH(array, accesses->arrays)
        has_read_only |= !array->is_stored && (are_disjoint || array->is_restrict);
    return accesses->has_choice && has_read_only &&
           (dependences->reads_back || (dependences->reads_back_overlap && !are_disjoint));
}

/* nvcc (12.9 and 13.0) extends the restrict of a parameter to other pointers that reach the call
 * through the same object, such as the closure in a wrapper. */
bool restrict_may_spread(const Kernel *kernel)
{
    bool has_struct = false;
    EACH(parameter, kernel->parameters)
        has_struct |= is_launched(parameter) && parameter->ir_type.kind == TYPE_OBJECT;
    const Accesses *accesses = &kernel->accesses;
    /* A load may also sink past a store, to where its value is used. */
    const bool order_matters =
        accesses->dependences.depends_on_overlap ||
        (may_overlap(kernel) && (kernel->cost.stores > 1 || count_role(kernel, ROLE_REDUCE)));
    return (kernel->has_movable_loads || has_restrict(kernel)) && order_matters &&
           (has_struct || !accesses->unknown.text);
}

/* <kgen/wrapper/reduce.h> says why what may recurse does not stride. */
bool can_stride(const Kernel *kernel)
{
    return !kernel->cost.recurses && !has_effect(kernel, EFFECT_UNSEEN);
}

/* gcc takes `omp simd` to cover more than the calls: it also shares a callee's local arrays among
 * the lanes, and reorders the accesses of one call that it cannot tell apart. */
const char *why_not_vectorised(const Kernel *kernel, bool are_disjoint)
{
    const Accesses *accesses = &kernel->accesses;
    const Reason ordered = why_ordered(kernel);
    if (ordered.text || accesses->unknown.text)
        return ordered.text ? ordered.text : accesses->unknown.text;
    /* A variable that lowering has made up has a name in parentheses. */
    const char *local = accesses->local_memory.text;
    if (local)
        return format("it may keep %s in memory",
                      *local == '(' ? "a temporary" : format("its variable '%s'", local));
    EACH(parameter, kernel->parameters)
        if (parameter->combine)
            return "it reduces with functions of its own";
    if (accesses->dependences.has_unknown_distance)
        return "it may touch an element again after storing to it";
    if (accesses->dependences.depends_on_overlap && !are_disjoint)
        return "it touches one array after storing to another, and they may overlap";
    return NULL;
}
