/* Decides whether two given calls race, and writes the message if they do.
 *
 * races.c guesses pairs of calls, and may guess wrongly. Here each address and condition is
 * computed exactly, and only this file can refuse a launch. Two accesses race if both are made,
 * their bytes overlap, and the order matters. The order does not matter if both store the same
 * value, as in `*flag = 1`, or if a store may write back the value that a load reads. */
#include "conflicts.h"

#include "error.h"
#include "fold.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int64_t address_of(const kgen_call_access *side)
{
    return kgen_value_at(&side->values, side->access->address);
}

static int64_t source_of(const kgen_call_access *side, int n)
{
    return kgen_value_at(&side->values, side->access->sources[n]);
}

static bool has_flag(const kgen_call_access *side, unsigned flag)
{
    return side->access->flags & flag;
}

static bool is_in_range(const kgen_job *job, const kgen_point *point)
{
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++)
        if (point->at[axis] < kgen_first_index(job, axis) ||
            point->at[axis] > kgen_last_index(job, axis))
            return false;
    return true;
}

/* Whether the call makes the access. One through NULL is left to the bounds check. */
static bool is_made(const kgen_job *job, kgen_call_access *side)
{
    const int64_t *at = side->point.at;
    kgen_evaluate(job->kernel->races, &side->point, &side->values);
    const int64_t *of = side->values.of;
    for (int n = KGEN_MAX_INDICES; n < KGEN_VARIABLES; n++)
        if (at[n] < 0 || (at[n] && at[n] > of[side->access->last_round[n - KGEN_MAX_INDICES]]))
            return false;
    return of[side->access->condition] == 1 && of[side->access->address.base] &&
           address_of(side) != KGEN_UNKNOWN;
}

static bool may_store_what_is_there(const kgen_call_access *side)
{
    return has_flag(side, KGEN_ACCESS_MAY_KEEP) ||
           (has_flag(side, KGEN_ACCESS_COPY) && source_of(side, 0) == address_of(side));
}

/* Whether the value that `side` stores depends on something that the other's is known not to depend
 * on. Signs are ignored, so that fabs(i - j) and fabs(j - i) count as equal. */
static bool has_own_source(const kgen_call_access *side, const kgen_call_access *other)
{
    const bool is_literal = has_flag(side, KGEN_ACCESS_EXACT) && !side->access->sources[0].offset;
    if (is_literal || (side->access != other->access && !has_flag(other, KGEN_ACCESS_COMPLETE)))
        return false;
    for (int n = 0; n < side->access->source_count; n++) {
        bool may_be_shared = source_of(side, n) == KGEN_UNKNOWN;
        for (int m = 0; m < other->access->source_count; m++)
            may_be_shared = may_be_shared || source_of(other, m) == KGEN_UNKNOWN ||
                            llabs(source_of(other, m)) == llabs(source_of(side, n));
        if (!may_be_shared)
            return true;
    }
    return false;
}

static bool may_store_different_values(const kgen_call_access *a, const kgen_call_access *b)
{
    if (has_flag(a, KGEN_ACCESS_ADDS) && has_flag(b, KGEN_ACCESS_ADDS))
        return true;
    if (!has_flag(a, KGEN_ACCESS_EXACT) || !has_flag(b, KGEN_ACCESS_EXACT))
        return has_own_source(a, b) || has_own_source(b, a);
    return a->access->size == b->access->size && address_of(a) == address_of(b) &&
           source_of(a, 0) != KGEN_UNKNOWN && source_of(b, 0) != KGEN_UNKNOWN &&
           source_of(a, 0) != source_of(b, 0);
}

bool kgen_is_conflict(const kgen_job *job, kgen_call_access *sides)
{
    kgen_call_access *store = &sides[0];
    kgen_call_access *other = &sides[1];
    if (memcmp(store->point.at, other->point.at, KGEN_MAX_INDICES * sizeof(int64_t)) == 0 ||
        !is_in_range(job, &store->point) || !is_in_range(job, &other->point) ||
        !is_made(job, store) || !is_made(job, other))
        return false;
    const int64_t ahead = kgen_sum(address_of(other), -address_of(store));
    const int64_t sizes[] = {store->access->size, other->access->size};
    const bool meet = has_flag(other, KGEN_ACCESS_WHOLE)
                          ? ahead >= 0 && ahead <= sizes[0] - sizes[1]
                          : ahead > -sizes[1] && ahead < sizes[0];
    if (!meet)
        return false;
    return has_flag(other, KGEN_ACCESS_STORE) ? may_store_different_values(store, other)
                                              : !may_store_what_is_there(store);
}

typedef struct {
    char text[400];
} message_part;

/* As in "i = 3" or "(j, i) = (2, 3)". */
static message_part name_call(const kgen_kernel *kernel, const kgen_call_access *side)
{
    char names[KGEN_MAX_INDICES * 42];
    char values[KGEN_MAX_INDICES * 22];
    size_t named = 0;
    size_t valued = 0;
    for (uint32_t axis = kernel->rank; axis-- > 0;) {
        const char *comma = axis ? ", " : "";
        named += (size_t)snprintf(names + named, sizeof names - named, "%.40s%s",
                                  kernel->index_names[axis], comma);
        valued += (size_t)snprintf(values + valued, sizeof values - valued, "%" PRId64 "%s",
                                   side->point.at[axis], comma);
    }
    message_part call;
    snprintf(call.text, sizeof call.text, kernel->rank > 1 ? "(%s) = (%s)" : "%s = %s", names,
             values);
    return call;
}

static bool comes_first(const kgen_call_access *a, const kgen_call_access *b)
{
    int axis = KGEN_MAX_INDICES - 1;
    while (a->point.at[axis] == b->point.at[axis])
        axis--;
    return a->point.at[axis] < b->point.at[axis];
}

static int64_t element_of(const kgen_call_access *side, int64_t address)
{
    return kgen_floor_quotient(address - side->values.of[side->access->address.base],
                               side->access->element_size);
}

static const char *fix_for(const kgen_kernel *kernel, const kgen_access *store,
                           const kgen_access *other)
{
    if (store->address.base != other->address.base)
        return "pass arrays that do not overlap";
    const bool is_one_place = store->address.offset == other->address.offset &&
                              store->address.more == other->address.more;
    if (kernel->loop)
        return is_one_place ? "use reduce(), an atomic or a local temporary, or leave that loop "
                              "out of the pragma"
                            : "write to a second array, or leave that loop out of the pragma";
    if (is_one_place)
        return "to combine the calls' values, use reduce() or an atomic; otherwise give each call "
               "an element of its own";
    return "write to a second array, launch the dependent indices one after another, or use a scan";
}

kgen_status kgen_refuse_conflict(const kgen_job *job, const kgen_call_access sides[2])
{
    const kgen_access *store = sides[0].access;
    const kgen_access *other = sides[1].access;
    const int first = !comes_first(&sides[0], &sides[1]);
    const int64_t address = address_of(&sides[address_of(&sides[0]) < address_of(&sides[1])]);
    const char *calls = job->kernel->loop ? "iterations" : "calls";
    message_part alias = {""};
    if (store->address.base != other->address.base)
        snprintf(alias.text, sizeof alias.text, " as element %" PRId64 " of '%s'",
                 element_of(&sides[1], address), other->array);
    return KGEN_FAIL(KGEN_ERROR_RACE,
                     "the %s for %s and %s both touch element %" PRId64 " of '%s', and %s run "
                     "in any order: one stores it (%s), and the other %s it%s (%s); %s",
                     calls, name_call(job->kernel, &sides[first]).text,
                     name_call(job->kernel, &sides[!first]).text, element_of(&sides[0], address),
                     store->array, calls, store->where,
                     other->flags & KGEN_ACCESS_STORE ? "stores" : "loads", alias.text,
                     other->where, fix_for(job->kernel, store, other));
}
