#include "emit/operation_text.h"

#include "plan/sections.h"

static const char *text_for_one(const Kernel *kernel, const Parameter *reduction)
{
    if (reduction->combine)
        return format("%s_kgen_reduce_%s", kernel->name, reduction->name);
    if (is_same_type(reduction->element_type, HALF_TYPE))
        return format("kgen::in_float<kgen::%s, %s>", reduction->operation, reduction->element);
    return format("kgen::%s<%s>", reduction->operation, reduction->element);
}

const char *operation_text(const Kernel *kernel, const Parameter *reduction)
{
    const char *one = text_for_one(kernel, reduction);
    return reduction->length
               ? format("kgen::section<%s, %d, /*in place*/ %s>", one, reduction->length,
                        why_not_in_place(kernel, reduction) ? "false" : "true")
               : one;
}
