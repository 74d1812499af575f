/* The messages for long double, GNU types and _Complex in device code. */
#include "check/type_faults.h"

#include "check/call_chain.h"

static void refuse_host_type(const Kernel *kernel, const Backend *backend)
{
    const Step *use = source_of(kernel, EFFECT_HOST_TYPE);
    error_at(use->where, "'%s' uses %s, which the %s backend's devices do not have",
             kernel->function, use->callee, backend->name);
    if (kernel->effects[EFFECT_HOST_TYPE].count > 1)
        show_call_chain(kernel, EFFECT_HOST_TYPE);
    note_at(use->where, "%s",
            starts_with(use->callee, "long double")
                ? "a GPU would take it for a double, which has another size; use double here, and "
                  "cast a constant, as in (double)M_PIl"
                : "use __half for _Float16, and a type such as float4 for a vector");
}

static void refuse_built_in_complex(const Kernel *kernel)
{
    error_at(kernel->where,
             "'%s' reaches arithmetic on _Complex, which nvcc would drop with no error",
             kernel->function);
    show_call_chain(kernel, EFFECT_C_COMPLEX);
    note_at(kernel->where, "kgen supports the type only where your own files spell it on one line, "
                           "as in 'double _Complex'; also write 2.0 * I instead of 2.0i, and "
                           "cuda::std::complex instead of std::complex");
}

void check_types(const Kernel *kernel, const Backend *backend)
{
    if (has_effect(kernel, EFFECT_HOST_TYPE))
        refuse_host_type(kernel, backend);
    if (has_effect(kernel, EFFECT_C_COMPLEX) && backend->lacks_gnu_types)
        refuse_built_in_complex(kernel);
}
