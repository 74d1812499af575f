#include "rewrite/narrow_clamps.h"

#include "support/text.h"

static void protect(Module *module, const TestedValue *value)
{
    /* Arithmetic on bytes cuts every result, and nvcc simplifies the tests after such cuts. */
    if (!(value->widths & (value->is_compared ? WIDTH_8 | WIDTH_16 : WIDTH_16)))
        return;
    /* The name tells apart two values that start, or end, at one place. */
    const char *name = format("%zu-%zu", value->start, value->end);
    PUSH(module->edits, {.kind = EDIT_BEGIN_OPAQUE, .offset = value->start, .name = name});
    PUSH(module->edits, {.kind = EDIT_END_OPAQUE, .offset = value->end, .name = name});
}

void protect_narrow_clamps(Module *module)
{
    EACH(program, module->programs)
        EACH(function, program->functions)
            EACH(value, (*function)->tested_values)
                protect(module, value);
}
