/* Launches a kernel for a generated Python module. Python knows each array's size, as C does not,
 * so the launch is refused if the footprints show that an array is too short. */
#include "entry.h"
#include "footprints.h"

#include <inttypes.h>
#include <kgen/axes.h>
#include <kgen/python.h>
#include <string.h>

typedef struct python_call {
    const kgen_kernel *kernel;
    kgen_stream stream;
    int64_t device;
    kgen_range ranges[KGEN_MAX_INDICES];
    kgen_grid grid;
    void **arguments;
    int64_t *sizes; /* for each argument: the bytes of its array, or -1 if it has none */
} python_call;

static const char *take(const char *packed, void *into, size_t bytes)
{
    memcpy(into, packed, bytes);
    return packed + bytes;
}

static void unpack(python_call *call, const char *kinds, const char *packed)
{
    const kgen_kernel *kernel = call->kernel;
    packed = take(packed, &call->stream, sizeof call->stream);
    packed = take(packed, &call->device, sizeof call->device);
    packed = kernel->rank ? take(packed, call->ranges, kernel->rank * sizeof(kgen_range))
                          : take(packed, &call->grid, sizeof call->grid);
    for (uint32_t n = kernel->rank ? 1 : 0; *kinds; n++, kinds++) {
        call->arguments[n] = (void *)packed;
        packed += kernel->arguments[n].size;
        call->sizes[n] = -1;
        if (*kinds == 'p')
            packed = take(packed, &call->sizes[n], sizeof(int64_t));
    }
}

static bool holds(const kgen_array *array, int64_t size, kgen_interval needed)
{
    if (size < 0 || kgen_is_empty(needed) || !kgen_is_bounded(needed) ||
        (needed.low >= 0 && needed.high < size))
        return true;
    const int64_t element = array->element_size;
    if (needed.low < 0)
        kgen_set_message("this call accesses element %" PRId64 " of '%s', before its start; "
                         "start the range later",
                         (needed.low + 1) / element - 1, array->name);
    else
        kgen_set_message("'%s' is too short: this call needs %" PRId64 " elements of %" PRId64
                         " bytes, but it has %" PRId64,
                         array->name, needed.high / element + 1, element, size / element);
    return false;
}

static bool are_long_enough(const python_call *call)
{
    const kgen_kernel *kernel = call->kernel;
    if (!kernel->array_count)
        return true;
    uint32_t first_checked = 0;
    kgen_interval indices[KGEN_MAX_INDICES];
    for (uint32_t axis = 0; axis < kernel->rank; axis++) {
        const kgen_range range = call->ranges[kernel->rank - 1 - axis];
        if (range.begin < range.end) {
            indices[axis] = (kgen_interval){range.begin, range.end - 1};
        } else if (kernel->axes && !(kernel->axes->kept >> axis & 1)) {
            /* No call is made, but each result still gets the identity. */
            indices[axis] = (kgen_interval){0, 0};
            first_checked = kernel->array_count - kernel->axes->result_count;
        } else {
            return true;
        }
    }
    kgen_footprint footprints[KGEN_MAX_ARRAYS];
    const kgen_interval empty = {INT64_MAX, INT64_MIN};
    for (uint32_t n = 0; n < kernel->array_count; n++)
        footprints[n] = (kgen_footprint){.possible = empty, .certain = empty};
    kernel->footprints(indices, call->arguments, footprints);
    for (uint32_t n = first_checked; n < kernel->array_count; n++) {
        const kgen_array *array = &kernel->arrays[n];
        if (!holds(array, call->sizes[array->argument], footprints[n].certain))
            return false;
    }
    return true;
}

static bool returns_result(const python_call *call)
{
    for (uint32_t n = 0; n < call->kernel->argument_count; n++)
        if (call->kernel->arguments[n].kind == KGEN_ARGUMENT_RESULT && call->sizes[n] < 0)
            return true;
    return false;
}

/* The launcher would refuse the capture too, but with advice for C. */
static kgen_status launch(const python_call *call, kgen_python_launcher *launcher)
{
    if (returns_result(call))
        KGEN_TRY(kgen_about(
            call->kernel->name,
            kgen_refuse_capture(call->stream, "return a result (pass an array for it)")));
    return launcher(call->stream, call->ranges, &call->grid, call->arguments);
}

static kgen_status launch_on_device(const python_call *call, kgen_python_launcher *launcher)
{
    int current = 0;
    KGEN_TRY(kgen_device_get(&current));
    const bool switches = call->device >= 0 && call->device != current;
    if (switches)
        KGEN_TRY(kgen_device_set((int)call->device));
    const kgen_status status = launch(call, launcher);
    if (switches)
        KGEN_TRY(kgen_device_set(current));
    return status;
}

int kgen_python_launch(const kgen_kernel *kernel, const char *kinds, const char *packed,
                       kgen_python_launcher *launcher)
{
    KGEN_TRY(kgen_check_kernel(kernel));
    void *arguments[kernel->argument_count + 1];
    int64_t sizes[kernel->argument_count + 1];
    python_call call = {.kernel = kernel, .arguments = arguments, .sizes = sizes};
    unpack(&call, kinds, packed);
    if (!are_long_enough(&call)) {
        kgen_prefix_message(kernel->name);
        return KGEN_PYTHON_TOO_SHORT;
    }
    return launch_on_device(&call, launcher);
}
