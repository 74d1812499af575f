/* Words the advice. The best last index is the one along which most streams are contiguous. */
#include "plan/advice.h"

#include "analyse/call_graph.h"
#include "ir/access_text.h"
#include "plan/legality.h"
#include "plan/traffic.h"

enum { MOST_ACCESSES_SHOWN = 9 };

const char *explained(Reason reason)
{
    return reason.where.line
               ? format("%s (%s:%u)", reason.text, reason.where.file, reason.where.line)
               : reason.text;
}

const char *describe_array(const Array *array)
{
    static const char *const verbs[] = {"loads", "may load", "stores", "may store"};
    Strings parts = {0};
    for (size_t verb = 0; verb < COUNT_OF(verbs); verb++) {
        Strings shown = {0};
        size_t count = 0;
        EACH(access, array->accesses)
            if (access->is_store == verb / 2 && access->is_certain != verb % 2 &&
                ++count <= MOST_ACCESSES_SHOWN)
                PUSH(shown, access_text(array, access));
        if (count > shown.count)
            PUSH(shown, format("and %zu more", count - shown.count));
        if (count)
            PUSH(parts, format("%s %s", verbs[verb], join(shown, ", ")));
    }
    return format("%s: %s", array->name, join(parts, "; "));
}

const char *advice_on_bounds(const Kernel *kernel)
{
    return format("declare %s restrict, if no other array overlaps", arrays_without_bounds(kernel));
}

/* How well the axis would do as the last index: its contiguous streams, less its strided ones. */
static int merit_as_last(const Kernel *kernel, int axis)
{
    int merit = 0;
    EACH(array, kernel->accesses.arrays)
        EACH(stream, array->streams)
            merit += is_contiguous(stream, kernel->accesses.indices[axis]) -
                     is_strided(stream, kernel->accesses.indices[axis]);
    return merit;
}

static const Array *first_strided(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays)
        EACH(stream, array->streams)
            if (is_strided(stream, kernel->accesses.indices[0]))
                return array;
    return NULL;
}

static void advise_order(Plan *plan, Strings order)
{
    PUSH(plan->advice,
         format("write index(%s), and pass the ranges in that order", join(order, ", ")));
}

/* No order suits all the arrays, so a tile must transpose one. It can do that only along one of the
 * last three indices. */
static void advise_on_transpose(Plan *plan)
{
    const Kernel *kernel = plan->kernel;
    int across = 0;
    for (int axis = KGEN_MAX_RANK; axis < kernel->rank; axis++)
        EACH(stream, first_strided(kernel)->streams)
            across = is_contiguous(stream, kernel->accesses.indices[axis]) ? axis : across;
    if (!across)
        return;
    Strings order = {0};
    for (int axis = kernel->rank - 1; axis > 0; axis--)
        if (axis != across)
            PUSH(order, index_along(kernel, axis)->name);
    PUSH(order, index_along(kernel, across)->name);
    PUSH(order, index_along(kernel, 0)->name);
    advise_order(plan, order);
}

void advise_on_index_order(Plan *plan)
{
    const Kernel *kernel = plan->kernel;
    const Array *strided = kernel->rank > 1 ? first_strided(kernel) : NULL;
    if (!strided)
        return;
    PUSH(plan->reasons, format("the last index, '%s', is not the contiguous one in '%s'",
                               index_along(kernel, 0)->name, strided->name));
    int best = 0;
    for (int axis = 1; axis < kernel->rank; axis++)
        if (merit_as_last(kernel, axis) > merit_as_last(kernel, best) &&
            merit_as_last(kernel, axis) > 0)
            best = axis;
    if (!best) {
        advise_on_transpose(plan);
        return;
    }
    /* If the contiguous index comes first, the array is in Fortran's order, so reverse them all. */
    Strings order = {0};
    for (int n = 0; n < kernel->rank; n++) {
        const int axis = best == kernel->rank - 1 ? n : kernel->rank - 1 - n;
        if (axis != best)
            PUSH(order, index_along(kernel, axis)->name);
    }
    PUSH(order, index_along(kernel, best)->name);
    advise_order(plan, order);
}

static void advise_on_call(Plan *plan, const Ir *call)
{
    const char *name = call->function->maths_name;
    size_t floats = 0;
    EACH(argument, call->operands)
        floats += is_same_type((*argument)->type, (Type){TYPE_FLOAT, sizeof(float)});
    if (!floats || !name || !is_same_type(call->type, (Type){TYPE_FLOAT, sizeof(double)}))
        return;
    const Location where = call->span.start;
    const char *text = format("call '%sf': '%s' converts its float argument to double", name, name);
    const size_t known = plan->advice.count;
    strings_add_once(&plan->advice, explained((Reason){.text = text, .where = where}));
    if (plan->advice.count > known && floats == call->operands.count)
        warn_at(WARNING_C_MEANING, where,
                "in C this '%s' converts its float argument to double; call '%sf'", name, name);
}

void advise_on_precision(Plan *plan)
{
    const Visits visits = reachable_from(plan->kernel->bodies.items[0].function);
    EACH(visit, visits)
        EACH(edge, (*visit)->function->edges)
            if (!(*visit)->function->is_library && edge->is_live && edge->node->kind == IR_CALL)
                advise_on_call(plan, edge->node);
}
