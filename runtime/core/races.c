/* The race check. It searches for two calls of a launch that access the same element, where at
 * least one stores. This file only guesses pairs of calls, and conflicts.c tests each pair exactly.
 * So a bad guess costs time, but never refuses a valid launch.
 *
 * affine.c approximates each address as affine in the indices and loop rounds. Setting two
 * addresses equal gives a linear equation. For `a[i + 1] = a[i]`, it says that the loading call's
 * index is 1 above the storing call's, and a few such pairs are tried. Periodic subscripts such as
 * i % n are also tried one period apart (distances.c). Under a condition, pairs are also tried at
 * the thresholds where it changes.
 *
 * Programs repeat their launches, so two caches remember those that have passed. One has hashes of
 * the range and all relevant arguments. The other leaves out the pointers, and serves any launch
 * whose arrays are too far apart to overlap. */
#include "races.h"

#include "affine.h"
#include "conflicts.h"
#include "distances.h"
#include "equation.h"
#include "error.h"
#include "fold.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    CACHE_SIZE = 256,
    DISJOINT_CACHE_SIZE = 32,
    PAIR_BUDGET = 64,     /* values that the equation of one pair of accesses may try */
    LAUNCH_BUDGET = 1024, /* pairs of calls that one launch may try */
    MIDDLE_SAMPLE = 2
};

typedef struct {
    const kgen_job *job;
    const kgen_race_table *table;
    kgen_affine_model model;
    int rank, budget;

    /* The pair of accesses being searched: a store, and another access */
    const kgen_affine_address *pair[2];
    int64_t solution[2][KGEN_VARIABLES]; /* counted from the first point */
    int64_t distance[KGEN_VARIABLES];    /* from the store's to the other's, where strides agree */
    kgen_call_access sides[2];
} race_search;

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Whether both accesses have the same stride for the variable. The equation then gives only the
 * distance between its two values. */
static bool is_shared(const race_search *search, int variable)
{
    return search->pair[0]->stride[variable] == search->pair[1]->stride[variable];
}

/* Gives each variable that the equation leaves free its nth sample. */
static void place_calls(race_search *search, int n)
{
    for (int variable = 0; variable < KGEN_VARIABLES; variable++) {
        if (!search->pair[0]->last[variable] && !search->pair[1]->last[variable]) {
            search->sides[0].point.at[variable] = search->model.first.at[variable];
            search->sides[1].point.at[variable] = search->model.first.at[variable];
            continue;
        }
        const int64_t distance = is_shared(search, variable) ? search->distance[variable] : 0;
        for (int side = 0; side < 2; side++) {
            const kgen_affine_address *affine = search->pair[side];
            int64_t low = 0;
            int64_t high = affine->last[variable];
            if (is_shared(search, variable)) {
                low = distance < 0 ? -distance : 0;
                high = lesser(search->pair[0]->last[variable],
                              search->pair[1]->last[variable] - distance);
            } else if (affine->stride[variable]) {
                low = high = search->solution[side][variable];
            }
            /* Every second sample moves only x, so that both colours of a red-black sweep are
             * tried. */
            const int64_t sample = kgen_sample(variable ? n - n % 2 : n, high - low);
            search->sides[side].point.at[variable] = search->model.first.at[variable] +
                                                     (sample < 0 ? high : low + sample) +
                                                     (side ? distance : 0);
        }
    }
}

static bool try_calls(race_search *search)
{
    return search->budget-- > 0 && kgen_is_conflict(search->job, search->sides);
}

static bool has_condition(const race_search *search)
{
    return search->sides[0].access->condition != KGEN_VALUE_ONE ||
           search->sides[1].access->condition != KGEN_VALUE_ONE;
}

/* Moves both calls along the axis, so that each in turn is at a threshold, or next to it. */
static bool try_thresholds(race_search *search, int axis)
{
    const kgen_thresholds *thresholds = &search->model.thresholds[axis];
    if (thresholds->count)
        place_calls(search, MIDDLE_SAMPLE);
    for (int n = 0; n < 6 * thresholds->count; n++) {
        const int64_t target = thresholds->at[n / 6] + n % 3 - 1;
        const uint64_t shift = (uint64_t)target - (uint64_t)search->sides[n % 2].point.at[axis];
        for (int side = 0; side < 2; side++) {
            int64_t *at = &search->sides[side].point.at[axis];
            *at = (int64_t)((uint64_t)*at + shift);
        }
        if (try_calls(search))
            return true;
    }
    return false;
}

static bool try_places(race_search *search)
{
    bool may_differ = false;
    for (int axis = 0; axis < search->rank; axis++)
        may_differ |= !is_shared(search, axis) || search->distance[axis];
    if (!may_differ || search->budget <= 0)
        return false;
    for (int n = 0; n < KGEN_SAMPLES; n++) {
        place_calls(search, n);
        if (try_calls(search))
            return true;
    }
    for (int axis = 0; axis < search->rank; axis++)
        if (has_condition(search) && is_shared(search, axis) && try_thresholds(search, axis))
            return true;
    return false;
}

static bool try_distances(race_search *search, int axis, const kgen_distances *distances)
{
    for (int n = 0; n < distances->count; n++) {
        search->distance[axis] = distances->of[n];
        if (llabs(distances->of[n]) <= search->pair[0]->last[axis] && try_places(search))
            return true;
    }
    search->distance[axis] = 0;
    return false;
}

/* Along an axis that moves neither address, the calls may be any distance apart. */
static bool is_free(const race_search *search, int axis)
{
    return is_shared(search, axis) && !search->pair[0]->stride[axis] && search->pair[0]->last[axis];
}

static bool try_free_axis(race_search *search, int axis)
{
    const int64_t last = search->pair[0]->last[axis];
    const kgen_thresholds *thresholds = &search->model.thresholds[axis];
    kgen_distances distances = {{1, -1, 2, last, -last}, 5};
    kgen_add_periods(search->table, &search->sides[0].values, search->sides[0].access->condition,
                     &distances);
    for (int n = 1; n < thresholds->count; n++)
        kgen_add_distance(&distances, thresholds->at[n] - thresholds->at[0]);
    return try_distances(search, axis, &distances);
}

static bool try_solution(void *context)
{
    race_search *search = context;
    if (try_places(search))
        return true;
    int free_axes = 0;
    for (int axis = 0; axis < search->rank; axis++) {
        free_axes += is_free(search, axis);
        if (is_free(search, axis) && try_free_axis(search, axis))
            return true;
    }
    /* Finally move along all free axes at once, for a condition such as i == j. */
    for (int distance = 1; free_axes > 1 && distance >= 0; distance--) {
        for (int axis = 0; axis < search->rank; axis++)
            if (is_free(search, axis))
                search->distance[axis] = distance;
        if (distance && try_places(search))
            return true;
    }
    return false;
}

static void add_term(kgen_equation *equation, int64_t coefficient, int64_t low, int64_t high,
                     int64_t *solution)
{
    *solution = 0;
    if (!coefficient)
        return;
    kgen_term *term = &equation->terms[equation->count++];
    term->coefficient = coefficient;
    term->low = low;
    term->high = high;
    term->solution = solution;
}

/* Solves for overlapping bytes. The other access's address minus the store's is `start` plus the
 * equation's sum. */
static bool search_equation(race_search *search)
{
    const kgen_affine_address *store = search->pair[0];
    const kgen_affine_address *other = search->pair[1];
    kgen_equation equation;
    equation.count = 0;
    equation.budget = PAIR_BUDGET;
    equation.accepts = try_solution;
    equation.context = search;
    int64_t start = kgen_sum(other->middle, -store->middle);
    for (int n = 0; n < KGEN_VARIABLES; n++) {
        if (is_shared(search, n)) {
            add_term(&equation, store->stride[n], -store->last[n], other->last[n],
                     &search->distance[n]);
            continue;
        }
        add_term(&equation, -store->stride[n], 0, store->last[n], &search->solution[0][n]);
        add_term(&equation, other->stride[n], 0, other->last[n], &search->solution[1][n]);
        start = kgen_sum(start, kgen_product(kgen_sum(store->stride[n], -other->stride[n]),
                                             search->model.middle[n]));
    }
    const int64_t first = kgen_sum(1 - (int64_t)search->sides[1].access->size, -start);
    const int64_t last = kgen_sum((int64_t)search->sides[0].access->size - 1, -start);
    if (start == KGEN_UNKNOWN || first == KGEN_UNKNOWN || last == KGEN_UNKNOWN ||
        !kgen_prepare_equation(&equation) || last < equation.terms[0].least ||
        first > equation.terms[0].greatest)
        return false;
    const int64_t divisor = equation.terms[0].divisor;
    if (!divisor)
        return kgen_solve(&equation, 0);
    for (int64_t sum = kgen_floor_quotient(last, divisor) * divisor;
         sum >= first && equation.budget-- > 0; sum -= divisor)
        if (kgen_solve(&equation, sum))
            return true;
    return false;
}

/* For two accesses with one subscript. */
static bool search_periods(race_search *search)
{
    kgen_distances periods;
    periods.count = 0;
    kgen_add_periods(search->table, &search->sides[0].values,
                     search->sides[0].access->address.offset, &periods);
    for (int n = periods.count; search->pair[0] != search->pair[1] && n-- > 0;)
        kgen_add_distance(&periods, -periods.of[n]);
    memset(search->distance, 0, sizeof search->distance);
    for (int axis = 0; axis < search->rank; axis++)
        if (try_distances(search, axis, &periods))
            return true;
    return false;
}

static bool search_pair(race_search *search, int store, int other)
{
    const kgen_access *accesses = search->table->accesses;
    const kgen_affine_address *a = search->pair[0] = &search->model.of[store];
    const kgen_affine_address *b = search->pair[1] = &search->model.of[other];
    search->sides[0].access = &accesses[store];
    search->sides[1].access = &accesses[other];
    if (a->high < b->low || b->high < a->low || a->low == KGEN_UNKNOWN || b->low == KGEN_UNKNOWN)
        return false;
    if (accesses[store].address.offset != accesses[other].address.offset ||
        memcmp(accesses[store].last_round, accesses[other].last_round,
               sizeof accesses->last_round) != 0)
        return search_equation(search);
    /* The usual case: each call accesses only its own element. */
    const bool is_private =
        a->high - b->low < a->span + a->gap && b->high - a->low < a->span + a->gap;
    return (!is_private && search_equation(search)) || search_periods(search);
}

/* If two arrays' pointers are further apart than this, their accesses cannot overlap. */
static uint64_t span_of_accesses(const race_search *search)
{
    int64_t low = 0;
    int64_t high = 0;
    for (int n = 0; n < search->table->access_count; n++) {
        const kgen_affine_address *affine = &search->model.of[n];
        const int64_t base = search->sides[0].values.of[search->table->accesses[n].address.base];
        if (affine->low == KGEN_UNKNOWN || base == KGEN_UNKNOWN)
            return UINT64_MAX;
        low = lesser(low, affine->low - base);
        high = -lesser(-high, base - affine->high);
    }
    return (uint64_t)high - (uint64_t)low;
}

/* Each store is tried against the loads first, because that message says more about the mistake. */
KGEN_NOINLINE static kgen_status search_races(const kgen_job *job, uint64_t *span)
{
    const kgen_race_table *table = job->kernel->races;
    race_search search;
    search.job = job;
    search.table = table;
    search.rank = (int)job->kernel->rank;
    search.budget = LAUNCH_BUDGET;
    kgen_load_arguments(table, job->arguments, &search.sides[0].values);
    kgen_load_arguments(table, job->arguments, &search.sides[1].values);
    kgen_build_affine_model(job, &search.sides[0].values, &search.sides[1].values, &search.model);
    for (int store = 0;
         store < table->access_count && (table->accesses[store].flags & KGEN_ACCESS_STORE); store++)
        for (int other = table->access_count - 1; other >= store; other--)
            if (search_pair(&search, store, other))
                return kgen_refuse_conflict(job, search.sides);
    *span = span_of_accesses(&search);
    return KGEN_OK;
}

static uint64_t hash_combine(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

/* The least distance between any two of the pointers. */
static uint64_t least_distance(const uint64_t *pointers, int count)
{
    uint64_t least = UINT64_MAX;
    for (int n = 1; n < count; n++)
        for (int other = 0; other < n; other++)
            least = kgen_min(
                least, kgen_min(pointers[n] - pointers[other], pointers[other] - pointers[n]));
    return least;
}

kgen_status kgen_check_races(const kgen_job *job)
{
    static _Atomic uint64_t passed[CACHE_SIZE];
    static _Thread_local struct {
        uint64_t hash, span;
    } passed_disjoint[DISJOINT_CACHE_SIZE];

    const kgen_race_table *table = job->kernel->races;
    uint64_t of_numbers = hash_combine(table->identity, 0);
    uint64_t of_pointers = 0;
    uint64_t pointers[KGEN_MAX_VALUES];
    int pointer_count = 0;
    for (const kgen_range *range = job->ranges; range < job->ranges + job->kernel->rank; range++)
        of_numbers =
            hash_combine(hash_combine(of_numbers, (uint64_t)range->begin), (uint64_t)range->end);
    for (const kgen_step *step = table->steps; step < table->steps + table->argument_count;
         step++) {
        const uint64_t value = (uint64_t)kgen_read_argument(step, job->arguments);
        if (step->b & KGEN_USE_AS_NUMBER)
            of_numbers = hash_combine(of_numbers, value);
        if (step->b & KGEN_USE_AS_BASE)
            of_pointers = hash_combine(of_pointers, pointers[pointer_count++] = value);
    }
    const uint64_t hash = hash_combine(of_numbers, of_pointers);
    _Atomic uint64_t *entry = &passed[hash % CACHE_SIZE];
    if (atomic_load_explicit(entry, memory_order_relaxed) == hash)
        return KGEN_OK;

    const uint64_t distance = least_distance(pointers, pointer_count);
    const size_t place = of_numbers % DISJOINT_CACHE_SIZE;
    if (passed_disjoint[place].hash != of_numbers || distance <= passed_disjoint[place].span) {
        uint64_t span = 0;
        KGEN_TRY(search_races(job, &span));
        if (distance > span) {
            passed_disjoint[place].hash = of_numbers;
            passed_disjoint[place].span = span;
        }
    }
    atomic_store_explicit(entry, hash, memory_order_relaxed);
    return KGEN_OK;
}
