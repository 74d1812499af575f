/* Makes the calls of a generated Python module; <kgen/python.h> says how they arrive.
 *
 * Unlike a C pointer, an array comes with its device, layout and size. So a call is refused if an
 * array does not suit its parameter, or if the footprints show that it is too short. */
#include "dlpack.h"
#include "footprints.h"
#include "preconditions.h"

#include <inttypes.h>
#include <kgen/axes.h>
#include <kgen/python.h>
#include <string.h>

#define REFUSE(...) KGEN_FAIL(false, __VA_ARGS__)

typedef struct python_call {
    const kgen_python_function *function;
    const kgen_kernel *kernel; /* NULL for a symbol's copy */
    kgen_python_launcher *launcher;
    kgen_python_copier *copier;
    kgen_stream stream;
    kgen_range ranges[KGEN_MAX_INDICES];
    kgen_grid grid;
    void **arguments;
    kgen_python_array *arrays; /* for each argument, its memory; the size is -1 for a value */
    const char *first_on_gpu;  /* the name of the array that has set `device`, or NULL */
    int device;
    bool returns_result;
} python_call;

static const char *take(const char *packed, void *into, size_t bytes)
{
    memcpy(into, packed, bytes);
    return packed + bytes;
}

static const char *device_name(int type)
{
    return type == KGEN_DLPACK_CPU    ? "the CPU"
           : type == KGEN_DLPACK_CUDA ? "an NVIDIA GPU"
           : type == KGEN_DLPACK_ROCM ? "an AMD GPU"
                                      : "an unknown device";
}

static bool check_device(python_call *call, const char *name, const kgen_array_view *view)
{
    const int wanted = call->function->device_type;
    if (view->device_type == KGEN_DLPACK_CPU && (wanted == KGEN_DLPACK_CPU || call->copier))
        return true;
    if (view->device_type != wanted)
        return REFUSE("'%s' is on %s, but the kernels were built for %s; move the array, or build "
                      "with another KGEN_BACKEND",
                      name, device_name(view->device_type), device_name(wanted));
    if (call->first_on_gpu && view->device != call->device)
        return REFUSE("'%s' is on GPU %d, but '%s' is on GPU %d; move one of them", name,
                      view->device, call->first_on_gpu, call->device);
    if (!call->first_on_gpu)
        call->first_on_gpu = name;
    call->device = view->device;
    return true;
}

static bool check_memory(const kgen_python_parameter *parameter, const kgen_array_view *view)
{
    const char *name = parameter->name;
    if (!view->is_contiguous)
        return REFUSE("'%s' is not contiguous in row-major order; pass a contiguous copy", name);
    if (view->is_read_only && parameter->is_written)
        return REFUSE("'%s' is read-only, but this call writes it; pass a copy", name);
    if (view->size && !view->address)
        return REFUSE("'%s' has no memory behind it; pass an ordinary array", name);
    if (view->size && (uintptr_t)view->address % parameter->alignment)
        return REFUSE("'%s' must start at a multiple of %u bytes; pass a copy", name,
                      parameter->alignment);
    if (view->size < parameter->least_size)
        return REFUSE("'%s' is too short: the result takes %u bytes, but it has %" PRId64, name,
                      parameter->least_size, view->size);
    return true;
}

/* Replaces a tensor by its memory. */
static bool open_array(python_call *call, const kgen_python_parameter *parameter,
                       kgen_python_array *array)
{
    if (array->size >= 0) {
        call->returns_result |= parameter->least_size > 0;
        return true;
    }
    const kgen_array_view view =
        kgen_view_tensor(array->address, array->size == KGEN_PYTHON_VERSIONED_TENSOR);
    *array = (kgen_python_array){view.address, view.size};
    return check_device(call, parameter->name, &view) && check_memory(parameter, &view);
}

static bool unpack_launch(python_call *call, const char *packed)
{
    const kgen_kernel *kernel = call->kernel;
    packed = take(packed, &call->stream, sizeof call->stream);
    packed = kernel->rank ? take(packed, call->ranges, kernel->rank * sizeof(kgen_range))
                          : take(packed, &call->grid, sizeof call->grid);
    for (uint32_t n = 0; n < call->function->parameter_count; n++) {
        const kgen_python_parameter *parameter = &call->function->parameters[n];
        const uint32_t argument = n + (kernel->rank > 0);
        kgen_python_array *array = &call->arrays[argument];
        if (parameter->name) {
            packed = take(packed, array, sizeof *array);
            call->arguments[argument] = &array->address;
            if (!open_array(call, parameter, array))
                return false;
        } else {
            array->size = -1;
            call->arguments[argument] = (void *)packed;
            packed += kernel->arguments[argument].size;
        }
    }
    return true;
}

static bool check_length(const python_call *call, const kgen_array *array, kgen_interval needed)
{
    const int64_t size = call->arrays[array->argument].size;
    if (size < 0 || kgen_is_empty(needed) || !kgen_is_bounded(needed))
        return true;
    const char *name = call->function->parameters[array->argument - 1].name;
    const int64_t element = array->element_size;
    if (needed.low < 0)
        return REFUSE("this call accesses element %" PRId64 " of '%s', before its start; start the "
                      "range later",
                      (needed.low + 1) / element - 1, name);
    if (needed.high >= size)
        return REFUSE("'%s' is too short: this call needs %" PRId64 " elements of %" PRId64
                      " bytes, but it has %" PRId64,
                      name, needed.high / element + 1, element, size / element);
    return true;
}

static bool check_lengths(const python_call *call)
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
    kgen_clear_footprints(kernel, footprints);
    kernel->footprints(indices, call->arguments, footprints);
    for (uint32_t n = first_checked; n < kernel->array_count; n++)
        if (!check_length(call, &kernel->arrays[n], footprints[n].certain))
            return false;
    return true;
}

/* Python may use or free an array on the host right after the call, even if it is pinned. */
static kgen_status copy(const python_call *call)
{
    if (!call->first_on_gpu)
        KGEN_TRY(kgen_refuse_capture(call->stream, "copy between a symbol and the host",
                                     "pass an array on the GPU"));
    KGEN_TRY(call->copier(call->stream, call->arrays->address, (size_t)call->arrays->size));
    return call->first_on_gpu ? KGEN_OK : kgen_sync(call->stream);
}

static kgen_status run(const python_call *call)
{
    if (!call->kernel)
        return copy(call);
    /* The launcher would refuse this capture too, but with advice for C. */
    if (call->returns_result)
        KGEN_TRY(
            kgen_prefixed(call->kernel->name, kgen_refuse_capture(call->stream, "return a result",
                                                                  "pass an array for it")));
    return call->launcher(call->stream, call->ranges, &call->grid, call->arguments);
}

static kgen_status run_on_device(const python_call *call)
{
    int current = 0;
    KGEN_TRY(kgen_device_get(&current));
    if (!call->first_on_gpu || call->device == current)
        return run(call);
    KGEN_TRY(kgen_device_set(call->device));
    const kgen_status status = run(call);
    KGEN_TRY(kgen_device_set(current));
    return status;
}

int kgen_python_launch(const kgen_python_function *function, const char *packed,
                       const kgen_kernel *kernel, kgen_python_launcher *launcher)
{
    KGEN_TRY(kgen_check_kernel(kernel));
    void *arguments[function->parameter_count + 1];
    kgen_python_array arrays[function->parameter_count + 1];
    python_call call = {.function = function,
                        .kernel = kernel,
                        .launcher = launcher,
                        .arguments = arguments,
                        .arrays = arrays};
    if (unpack_launch(&call, packed) && check_lengths(&call))
        return run_on_device(&call);
    kgen_prefix_message(kernel->name);
    return KGEN_PYTHON_BAD_ARRAY;
}

int kgen_python_copy(const kgen_python_function *function, const char *packed,
                     kgen_python_copier *copier)
{
    kgen_python_array array;
    python_call call = {.function = function, .copier = copier, .arrays = &array};
    take(take(packed, &call.stream, sizeof call.stream), &array, sizeof array);
    if (!open_array(&call, function->parameters, &array))
        return KGEN_PYTHON_BAD_ARRAY;
    return run_on_device(&call);
}
