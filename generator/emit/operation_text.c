#include "emit/operation_text.h"

const char *operation_text(const Kernel *kernel, const Parameter *reduction)
{
    if (reduction->combine)
        return format("%s_kgen_reduce_%s", kernel->name, reduction->name);
    if (is_same_type(reduction->element_type, HALF_TYPE))
        return format("kgen::in_float<kgen::%s, %s>", reduction->operation, reduction->element);
    return format("kgen::%s<%s>", reduction->operation, reduction->element);
}
