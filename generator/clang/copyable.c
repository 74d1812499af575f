#include "clang/copyable.h"

#include "clang/types.h"

bool check_copyable(KernelReading *reading, const Parameter *parameter, CXType type)
{
    const char *text = plain_type_text(type);
    if (clang_Type_getSizeOf(type) < 0) {
        error_at(parameter->where, "parameter '%s' has the incomplete type '%s'", parameter->name,
                 text);
        return false;
    }
    /* The vendors' own small vectors have a copy constructor, and are meant to be passed. */
    if (type.kind != CXType_Record || clang_isPODType(type) ||
        is_one_of(text, "__half2 __nv_bfloat162 __hip_bfloat162 HIP_vector_type<*"))
        return true;
    Unit *unit = reading->reader->unit;
    long long is_copyable = 0;
    const Answer answer = ask_integer(unit, end_of_input(unit),
                                      format("__is_trivially_copyable(%s)", text), &is_copyable);
    if (answer.error || (answer.body && !is_copyable)) {
        error_at(parameter->where,
                 "'%s' cannot be passed to a kernel: '%s' is not trivially copyable",
                 parameter->role == ROLE_OBJECT ? reading->kernel.function : parameter->name, text);
        note_at(parameter->where, "a launch copies its arguments byte by byte; pass a pointer to "
                                  "device memory, or a struct of pointers and numbers");
    }
    return is_copyable;
}
