/* Approximates each address of a race table as an affine function: a constant, plus a stride for
 * each index and loop round. races.c uses the result to guess which calls race.
 *
 * Each address is evaluated at the middle of the range, and again one step along each variable. The
 * differences are the strides. For a[j*n + i] on floats they are 4*n and 4, which is exact. For a
 * subscript that wraps or is clamped, such as min(i + 1, n - 1), they are right away from the ends
 * of the range. */
#include "affine.h"

#include "fold.h"

#include <stdlib.h>

/* With these limits no sum below can overflow. A longer axis is searched only this far. */
static const int64_t longest_axis = INT64_C(1) << 40;
static const int64_t farthest = INT64_C(1) << 58;

static bool is_near(int64_t bytes)
{
    return bytes > -farthest && bytes < farthest;
}

/* Returns a bit for each variable that has several values. */
static unsigned start_addresses(const kgen_job *job, const kgen_values *values, const int64_t *last,
                                kgen_affine_model *model)
{
    const kgen_race_table *table = job->kernel->races;
    unsigned moving = 0;
    for (int n = 0; n < table->access_count; n++) {
        const kgen_access *access = &table->accesses[n];
        kgen_affine_address *affine = &model->of[n];
        affine->middle = kgen_value_at(values, access->address);
        affine->low = is_near(affine->middle) ? affine->middle : KGEN_UNKNOWN;
        affine->span = 0;
        memset(affine->stride, 0, sizeof affine->stride);
        memcpy(affine->last, last, KGEN_MAX_INDICES * sizeof *last);
        for (int depth = 0; depth < KGEN_ROUNDS; depth++) {
            const int64_t round = values->of[access->last_round[depth]];
            affine->last[KGEN_MAX_INDICES + depth] =
                round < 0 ? 0 : (int64_t)kgen_min((uint64_t)round, (uint64_t)longest_axis);
            moving |= (unsigned)(round > 0) << (KGEN_MAX_INDICES + depth);
        }
    }
    for (int axis = 0; axis < KGEN_MAX_INDICES; axis++)
        moving |= (unsigned)(last[axis] > 0) << axis;
    return moving;
}

/* `values` are those one step from the middle along the variable. */
static void add_strides(const kgen_race_table *table, const kgen_values *values, int variable,
                        kgen_affine_model *model)
{
    for (int n = 0; n < table->access_count; n++) {
        kgen_affine_address *affine = &model->of[n];
        const int64_t last = affine->last[variable];
        if (!last || affine->low == KGEN_UNKNOWN)
            continue;
        const int64_t stride =
            kgen_sum(kgen_value_at(values, table->accesses[n].address), -affine->middle);
        const int64_t span = kgen_product(stride, last);
        if (!is_near(span)) {
            affine->low = KGEN_UNKNOWN;
            continue;
        }
        affine->stride[variable] = stride;
        affine->low += (span < 0 ? span : 0) - stride * model->middle[variable];
        affine->span += llabs(span);
    }
}

static void add_threshold(kgen_thresholds *thresholds, int64_t at)
{
    for (int n = 0; n < thresholds->count; n++)
        if (thresholds->at[n] == at)
            return;
    if (thresholds->count < KGEN_MAX_THRESHOLDS)
        thresholds->at[thresholds->count++] = at;
}

/* Assumes that each tested value is affine too, and finds the index at which it is zero. */
static void add_thresholds(const kgen_race_table *table, const kgen_values *middle,
                           const kgen_values *next, int axis, int64_t last,
                           kgen_affine_model *model)
{
    for (int n = table->argument_count; n < table->step_count; n++) {
        const kgen_step *step = &table->steps[n];
        const int64_t value = middle->of[step->a];
        /* If a choice tests a truth value, the step that computed that value gives the
         * threshold. */
        if (step->operation != KGEN_STEP_NOT_NEGATIVE &&
            (step->operation != KGEN_STEP_CHOICE || value == 0 || value == 1))
            continue;
        if (!is_near(value) || !is_near(next->of[step->a]) || next->of[step->a] == value)
            continue;
        const int64_t at = model->middle[axis] - value / (next->of[step->a] - value);
        if (at > 1 && at < last - 1)
            add_threshold(&model->thresholds[axis], model->first.at[axis] + at);
    }
}

/* The least distance between the addresses of two different calls. A step along one variable can be
 * cancelled at most by the spans of the variables whose strides are no larger. */
static int64_t least_gap(const kgen_affine_address *affine, unsigned moving)
{
    int64_t gap = farthest;
    for (unsigned rest = moving; rest; rest &= rest - 1) {
        const int variable = __builtin_ctz(rest);
        const int64_t stride = llabs(affine->stride[variable]);
        int64_t left = stride;
        if (!stride && variable >= KGEN_MAX_INDICES)
            continue;
        for (unsigned others = moving & ~(1U << variable); others; others &= others - 1) {
            const int other = __builtin_ctz(others);
            if (llabs(affine->stride[other]) <= stride)
                left -= llabs(affine->stride[other]) * affine->last[other];
        }
        gap = left < gap ? left : gap;
    }
    return gap;
}

void kgen_build_affine_model(const kgen_job *job, kgen_values *middle, kgen_values *next,
                             kgen_affine_model *model)
{
    const kgen_race_table *table = job->kernel->races;
    int64_t last[KGEN_MAX_INDICES] = {0};
    kgen_point point = {{0}};
    model->first = point;
    memset(model->middle, 0, sizeof model->middle);
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++) {
        last[axis] = (int64_t)kgen_min(kgen_index_count(job, axis) - 1, (uint64_t)longest_axis);
        model->first.at[axis] = kgen_first_index(job, axis);
        model->thresholds[axis].count = 0;
        model->middle[axis] = last[axis] / 2;
        point.at[axis] = kgen_first_index(job, axis) + last[axis] / 2;
    }
    kgen_evaluate(table, &point, middle);
    const unsigned moving = start_addresses(job, middle, last, model);
    for (unsigned rest = moving; rest; rest &= rest - 1) {
        const int variable = __builtin_ctz(rest);
        point.at[variable]++;
        kgen_evaluate(table, &point, next);
        point.at[variable]--;
        add_strides(table, next, variable, model);
        if (variable < KGEN_MAX_INDICES)
            add_thresholds(table, middle, next, variable, last[variable], model);
    }
    for (int n = 0; n < table->access_count; n++) {
        kgen_affine_address *affine = &model->of[n];
        affine->high = affine->low + affine->span + table->accesses[n].size - 1;
        if (table->accesses[n].flags & KGEN_ACCESS_STORE)
            affine->gap = least_gap(affine, moving);
    }
}
