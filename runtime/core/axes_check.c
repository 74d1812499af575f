/* Checks the results of `reduce(op: p[subscript])` before a launch. It refuses two results that
 * share an element, as in c[i*n + j] with j up to n, and a result that the kernel also accesses
 * through one of its arrays.
 *
 * The footprint of a single call shows which bytes that call touches, and the footprints of its
 * neighbours give the strides. equation.c then finds two calls with the same address. A result's
 * subscript is affine, so its strides are exact. An array's subscript may not be, so an overlap is
 * confirmed with the footprint of the call that was found. */
#include "axes.h"

#include "backend.h"
#include "equation.h"
#include "footprints.h"
#include "preconditions.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOLVER_BUDGET = 4096, INDICES_TEXT_SIZE = 400 };

static const uint64_t max_calls = UINT64_C(1) << 60;

/* From the start of the range, by axis. */
typedef struct call_offsets {
    int64_t along[KGEN_MAX_INDICES];
} call_offsets;

/* The offset of one byte of an array, as `first` plus a stride for each index. */
typedef struct strided_byte {
    uint32_t array;
    bool is_last_byte; /* of those that a call is certain to touch, or else the first */
    int64_t first;     /* in the first call */
    int64_t strides[KGEN_MAX_INDICES];
} strided_byte;

/* What the calls from `first` to `last` are certain to touch. */
static kgen_interval touched(const kgen_job *job, uint32_t array, const call_offsets *first,
                             const call_offsets *last)
{
    kgen_interval indices[KGEN_MAX_INDICES] = {{0}};
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++) {
        const int64_t begin = kgen_range_along(job, axis).begin;
        indices[axis] = (kgen_interval){begin + first->along[axis], begin + last->along[axis]};
    }
    kgen_footprint footprints[job->kernel->array_count];
    kgen_clear_footprints(job->kernel, footprints);
    job->kernel->footprints(indices, job->arguments, footprints);
    return footprints[array].certain;
}

static int64_t last_along(const kgen_job *job, uint32_t axis)
{
    const uint64_t count = kgen_count_along(job, axis);
    return count ? (int64_t)count - 1 : 0;
}

static kgen_interval touched_by_all(const kgen_job *job, uint32_t array)
{
    if (job->box.indices)
        return kgen_footprints(job)[array].certain;
    call_offsets last = {{0}};
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++)
        last.along[axis] = kgen_is_kept(job, axis) ? last_along(job, axis) : 0;
    return touched(job, array, &(call_offsets){{0}}, &last);
}

static bool find_byte(const kgen_job *job, const strided_byte *of, const call_offsets *call,
                      int64_t *byte)
{
    const kgen_interval bytes = touched(job, of->array, call, call);
    *byte = of->is_last_byte ? bytes.high : bytes.low;
    return !kgen_is_empty(bytes);
}

static uint32_t first_result(const kgen_job *job)
{
    return job->kernel->array_count - job->kernel->axes->result_count;
}

static bool find_strides(const kgen_job *job, strided_byte *found)
{
    if (!find_byte(job, found, &(call_offsets){{0}}, &found->first))
        return false;
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++) {
        call_offsets next = {{0}};
        next.along[axis] = 1;
        const bool moves = found->array < first_result(job) || kgen_is_kept(job, axis);
        int64_t byte = found->first;
        if (moves && last_along(job, axis) && !find_byte(job, found, &next, &byte))
            return false;
        if (__builtin_sub_overflow(byte, found->first, &found->strides[axis]))
            return false;
    }
    return true;
}

/* As in "i = 0, j = 1". */
static const char *indices_text(const kgen_job *job, const call_offsets *call, uint32_t axes,
                                char text[INDICES_TEXT_SIZE])
{
    int length = 0;
    text[0] = '\0';
    for (uint32_t axis = job->kernel->rank; axis-- > 0;)
        if (axes >> axis & 1)
            length +=
                snprintf(text + length, (size_t)(INDICES_TEXT_SIZE - length), "%s%.32s = %" PRId64,
                         length ? ", " : "", job->kernel->index_names[axis],
                         kgen_range_along(job, axis).begin + call->along[axis]);
    return text;
}

/* `distance` leads from one call to the other. */
static kgen_status refuse_collision(const kgen_job *job, const strided_byte *result,
                                    const call_offsets *distance)
{
    const kgen_array *array = &job->kernel->arrays[result->array];
    call_offsets calls[2] = {{{0}}};
    int64_t byte = result->first;
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++) {
        calls[distance->along[axis] > 0].along[axis] = llabs(distance->along[axis]);
        byte += calls[0].along[axis] * result->strides[axis];
    }
    char texts[2][INDICES_TEXT_SIZE];
    const uint32_t kept = job->kernel->axes->kept;
    return KGEN_FAIL(KGEN_ERROR_RACE,
                     "the results for %s and for %s are both element %" PRId64
                     " of '%s'; make the pitch at least the length of a row, so that each has its "
                     "own element, or add to '%s' with an atomic instead of reduce()",
                     indices_text(job, &calls[0], kept, texts[0]),
                     indices_text(job, &calls[1], kept, texts[1]), byte / array->element_size,
                     array->name, array->name);
}

static bool is_not_zero(void *context)
{
    const call_offsets *distance = context;
    for (int axis = 0; axis < KGEN_MAX_INDICES; axis++)
        if (distance->along[axis])
            return true;
    return false;
}

static kgen_status check_distinct(const kgen_job *job, const strided_byte *result)
{
    call_offsets distance = {{0}};
    kgen_equation equation = {
        .budget = SOLVER_BUDGET, .accepts = is_not_zero, .context = &distance};
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++) {
        const int64_t last = last_along(job, axis);
        if (!kgen_is_kept(job, axis) || !last)
            continue;
        if (!result->strides[axis]) {
            distance.along[axis] = 1;
            return refuse_collision(job, result, &distance);
        }
        equation.terms[equation.count++] =
            (kgen_term){.coefficient = result->strides[axis], -last, last, &distance.along[axis]};
    }
    const char *name = job->kernel->arrays[result->array].name;
    if (!kgen_prepare_equation(&equation))
        return KGEN_FAIL(KGEN_ERROR_RANGE,
                         "the results in '%s' would span 2^60 bytes or more; check the ranges and "
                         "the pitches in its subscript",
                         name);
    /* The usual case: each stride is larger than the span of all the smaller ones together. */
    bool is_nested = true;
    for (int n = 0; n < equation.count; n++)
        is_nested &= llabs(equation.terms[n].coefficient) > equation.terms[n + 1].greatest;
    if (is_nested)
        return KGEN_OK;
    if (kgen_solve(&equation, 0))
        return refuse_collision(job, result, &distance);
    /* With more terms, the solver tries only some values. */
    if (equation.count <= 2)
        return KGEN_OK;
    return KGEN_FAIL(
        KGEN_ERROR_RACE,
        "the rows of results in '%s' are interleaved, so two results may share an element; make "
        "each pitch larger than the span of the indices with smaller pitches",
        name);
}

/* A call that touches a byte of some result. */
typedef struct overlap {
    const kgen_job *job;
    const strided_byte *result, *other;
    call_offsets call, target;
    int64_t inside; /* the result's element */
} overlap;

static uint64_t address_of(const kgen_job *job, const strided_byte *of, int64_t byte)
{
    return kgen_array_address(job, &job->kernel->arrays[of->array]) + (uint64_t)byte;
}

static bool is_confirmed(void *context)
{
    const overlap *found = context;
    const kgen_job *job = found->job;
    int64_t own = 0;
    int64_t other = 0;
    return find_byte(job, found->result, &found->target, &own) &&
           find_byte(job, found->other, &found->call, &other) &&
           address_of(job, found->other, other) - address_of(job, found->result, own) <
               job->kernel->arrays[found->result->array].element_size;
}

/* If the equation has no room for an axis's term, that index keeps its first value. */
static void add_terms(const kgen_job *job, const strided_byte *of, int sign, call_offsets *solution,
                      kgen_equation *equation)
{
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++)
        if (of->strides[axis] && equation->count < KGEN_MAX_TERMS)
            equation->terms[equation->count++] =
                (kgen_term){.coefficient = sign * of->strides[axis],
                            0,
                            last_along(job, axis),
                            &solution->along[axis]};
}

static bool find_overlap(overlap *found)
{
    const kgen_job *job = found->job;
    const int64_t size = job->kernel->arrays[found->result->array].element_size;
    kgen_equation equation = {.terms = {{.coefficient = 1, 0, size - 1, &found->inside}},
                              .count = 1,
                              .budget = SOLVER_BUDGET,
                              .accepts = is_confirmed,
                              .context = found};
    add_terms(job, found->result, 1, &found->target, &equation);
    add_terms(job, found->other, -1, &found->call, &equation);
    return kgen_prepare_equation(&equation) &&
           kgen_solve(&equation, (int64_t)(address_of(job, found->other, found->other->first) -
                                           address_of(job, found->result, found->result->first)));
}

static kgen_status check_no_overlap(const kgen_job *job, const strided_byte *result, uint32_t array)
{
    const kgen_array *own = &job->kernel->arrays[result->array];
    const kgen_array *other = &job->kernel->arrays[array];
    if (!kgen_overlap(kgen_array_address(job, own), touched_by_all(job, result->array),
                      kgen_array_address(job, other), touched_by_all(job, array)))
        return KGEN_OK;
    for (int end = 0; end < 2; end++) {
        strided_byte bytes = {.array = array, .is_last_byte = end};
        overlap found = {.job = job, .result = result, .other = &bytes};
        char text[INDICES_TEXT_SIZE];
        if (find_strides(job, &bytes) && find_overlap(&found))
            return KGEN_FAIL(
                KGEN_ERROR_RACE,
                "the call for %s touches an element of '%s' that is also a result in '%s', and "
                "results are stored while calls still run; store the results in a separate array",
                indices_text(job, &found.call, UINT32_MAX, text), other->name, own->name);
    }
    return KGEN_OK;
}

static kgen_status check_reachable(const kgen_job *job, const strided_byte *result)
{
    const kgen_array *array = &job->kernel->arrays[result->array];
    const char *pointer = kgen_pointer_argument(job, array->argument);
    if (!pointer)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "the pointer to the results in '%s' is NULL",
                         array->name);
    const char *first = pointer + result->first;
    if (job->device->reaches_host_memory || kgen_backend_device_address(first) ||
        !kgen_backend_is_host_memory(job->device, (uintptr_t)first))
        return KGEN_OK;
    return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                     "'%s' is ordinary host memory, which this device cannot store results in; "
                     "allocate it with kgen_malloc, kgen_malloc_managed or kgen_malloc_host",
                     array->name);
}

static kgen_status check_result(const kgen_job *job, uint32_t array)
{
    strided_byte result = {.array = array};
    if (kgen_is_empty(touched_by_all(job, array)) || !find_strides(job, &result))
        return KGEN_FAIL(KGEN_ERROR_RANGE,
                         "on this range, the subscript of '%s' does not fit its type; compute it "
                         "in 'long', in the clause and in the function",
                         job->kernel->arrays[array].name);
    KGEN_TRY(check_reachable(job, &result));
    KGEN_TRY(check_distinct(job, &result));
    for (uint32_t other = job->box.indices ? 0 : first_result(job); other < array; other++)
        KGEN_TRY(check_no_overlap(job, &result, other));
    return KGEN_OK;
}

/* Results are stored even if a combined axis is empty, so the kept ones must fit their types. */
static kgen_status check_ranges(const kgen_job *job)
{
    uint64_t calls = 1;
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++) {
        const kgen_range range = kgen_range_along(job, axis);
        const kgen_index_limits limits = job->kernel->limits[axis];
        if (!job->box.indices && !kgen_is_kept(job, axis))
            continue;
        if (range.begin < limits.min || range.end - 1 > limits.max)
            return KGEN_FAIL(KGEN_ERROR_RANGE,
                             "the range of '%s' is [%" PRId64 ", %" PRId64
                             "), which does not fit its type; give it a wider type, such as 'long'",
                             job->kernel->index_names[axis], range.begin, range.end);
        if (__builtin_mul_overflow(calls, kgen_count_along(job, axis), &calls) || calls > max_calls)
            return KGEN_FAIL(KGEN_ERROR_RANGE,
                             "the ranges together have more than 2^60 indices; check their ends");
    }
    return KGEN_OK;
}

kgen_status kgen_check_axes(const kgen_job *job)
{
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++)
        if (kgen_is_kept(job, axis) && !kgen_count_along(job, axis))
            return kgen_check_stream(job->stream);
    KGEN_TRY(check_ranges(job));
    for (uint32_t array = first_result(job); array < job->kernel->array_count; array++)
        KGEN_TRY(check_result(job, array));
    return KGEN_OK;
}
