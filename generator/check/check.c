#include "check/check.h"

#include "check/guards.h"
#include "check/witness.h"

static void refuse_host_code(const Kernel *kernel)
{
    const Step *last = source_of(kernel, EFFECT_HOST_CODE);
    error_at(kernel->where,
             "'%s' reaches %s, which only the host has, by way of a constexpr function; nvcc would "
             "drop that code with no error",
             kernel->function, shown_callee(last));
    show_witness(kernel, EFFECT_HOST_CODE);
    note_at(kernel->where, "mark a function KGEN_FUNCTION and a variable __device__; for complex "
                           "numbers, use cuda::std::complex");
}

/* A reduction's pointer leads to one private accumulator, so any other element is an overrun. */
static void refuse_overrun(const Kernel *kernel, const Parameter *total)
{
    error_at(total->overrun, "the reduction's '%s' is one value, not an array", total->name);
    note_at(kernel->clause_at[CLAUSE_REDUCE],
            "give each value a parameter of its own, or put them in a struct and write "
            "reduce(combine, init: %s)",
            total->name);
}

void check_module(const Module *module)
{
    EACH(kernel, module->kernels) {
        if (has_effect(kernel, EFFECT_HOST_CODE))
            refuse_host_code(kernel);
        EACH(parameter, kernel->parameters)
            if (parameter->overrun.file)
                refuse_overrun(kernel, parameter);
        if (kernel->kind == KERNEL_RANGE)
            check_guard(kernel);
    }
}
