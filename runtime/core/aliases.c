/* Checks a loop under `#pragma kgen for` for pointers that alias its variables.
 *
 * The loop's kernel gets copies of the variables, and the bounds are evaluated once. The serial
 * loop behaves differently if it writes to one of those through a pointer:
 *
 *   int *alias = &n;
 *   for (int i = 0; i < n; i++) *alias = 0;
 *
 * So each variable whose address may be in a pointer is compared with the kernel's footprints and
 * with the other pointers. An overlap in which either side is written is refused. */
#include "aliases.h"

#include "footprints.h"

#include <string.h>

/* Memory that the loop uses under one name. */
typedef struct used_memory {
    const char *name;
    uint64_t pointer;
    kgen_interval bytes;
    bool is_written;
    bool is_some_struct; /* it points to a struct, and its footprint is unknown */
    bool is_member;
} used_memory;

static kgen_status check_pair(used_memory variable, used_memory other)
{
    /* A pointer to a struct has the address of its first member, but need not access that
     * member. */
    if (variable.is_member && other.is_some_struct)
        return KGEN_OK;
    if (!other.pointer || !(variable.is_written || other.is_written) ||
        !kgen_overlap(variable.pointer, variable.bytes, other.pointer, other.bytes))
        return KGEN_OK;
    return KGEN_FAIL(KGEN_ERROR_RACE,
                     "'%s' reaches the memory of '%s', and the loop writes to it through one of "
                     "the two names; copy '%s' to a local variable before the loop",
                     other.name, variable.name, variable.name);
}

static used_memory memory_of(const kgen_loop *loop, const volatile void *const *values, uint32_t n)
{
    const kgen_loop_variable *variable = &loop->variables[n];
    return (used_memory){variable->name,
                         (uintptr_t)values[n],
                         {0, variable->size ? variable->size - 1 : 0},
                         variable->flags & KGEN_VARIABLE_WRITTEN,
                         variable->flags & KGEN_VARIABLE_RECORDS,
                         variable->flags & KGEN_VARIABLE_MEMBER};
}

static void list_arrays(const kgen_loop *loop, const kgen_range *ranges,
                        const volatile void *const *values, used_memory *arrays)
{
    const kgen_kernel *kernel = loop->kernel;
    void *arguments[loop->variable_count + 1];
    for (uint32_t n = 0; n < loop->variable_count; n++) {
        const volatile void *address =
            loop->variables[n].flags & KGEN_VARIABLE_POINTER ? &values[n] : values[n];
        memcpy(&arguments[n + 1], &address, sizeof address);
    }
    kgen_interval indices[KGEN_MAX_INDICES];
    for (uint32_t n = 0; n < kernel->rank; n++)
        indices[kernel->rank - 1 - n] = (kgen_interval){ranges[n].begin, ranges[n].end - 1};
    kgen_footprint footprints[kernel->array_count];
    kgen_clear_footprints(kernel, footprints);
    kernel->footprints(indices, arguments, footprints);
    for (uint32_t n = 0; n < kernel->array_count; n++) {
        const kgen_array *array = &kernel->arrays[n];
        const kgen_interval bytes = footprints[n].possible;
        arrays[n] =
            (used_memory){array->name,
                          0,
                          kgen_is_bounded(bytes) ? bytes : (kgen_interval){0, 0},
                          array->flags & KGEN_ARRAY_WRITTEN,
                          !kgen_is_bounded(bytes) &&
                              (loop->variables[array->argument - 1].flags & KGEN_VARIABLE_RECORDS),
                          false};
        memcpy(&arrays[n].pointer, (const char *)arguments[array->argument] + array->offset,
               sizeof(void *));
    }
}

kgen_status kgen_check_aliases(const kgen_loop *loop, const kgen_range *ranges,
                               const volatile void *const *values)
{
    used_memory arrays[KGEN_MAX_ARRAYS];
    bool has_arrays = false;
    for (uint32_t n = 0; n < loop->variable_count; n++) {
        if (!(loop->variables[n].flags & KGEN_VARIABLE_EXPOSED))
            continue;
        if (!has_arrays && loop->kernel->array_count)
            list_arrays(loop, ranges, values, arrays);
        has_arrays = true;
        const used_memory variable = memory_of(loop, values, n);
        for (uint32_t array = 0; array < loop->kernel->array_count; array++)
            KGEN_TRY(check_pair(variable, arrays[array]));
        for (uint32_t other = 0; other < loop->variable_count; other++)
            if (other != n &&
                (loop->variables[other].flags & (KGEN_VARIABLE_EXPOSED | KGEN_VARIABLE_UNLISTED)))
                KGEN_TRY(check_pair(variable, memory_of(loop, values, other)));
    }
    return KGEN_OK;
}
