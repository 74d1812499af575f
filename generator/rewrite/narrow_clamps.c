#include "rewrite/narrow_clamps.h"

#include "support/text.h"

static void protect(Module *module, const TestedValue *value)
{
    /* nvcc only misses a loop's tests if its byte was cut from 16 bits. */
    if (!(value->widths & (value->ends_loop ? WIDTH_16 : WIDTH_8 | WIDTH_16)))
        return;
    /* The name tells apart two values that start, or end, at one place. */
    const char *name = format("%zu-%zu", value->start, value->end);
    if (value->declared) {
        const char *text = format(" KGEN_OPAQUE_CONDITION(%s)", value->declared);
        PUSH(module->edits, {EDIT_INSERT, value->end, .text = text, .name = name});
        return;
    }
    const char *opening = value->is_bit_field ? " KGEN_OPAQUE(+ " : " KGEN_OPAQUE(";
    PUSH(module->edits,
         {EDIT_INSERT, value->start, .text = opening, .name = name, .encloses = value->end});
    PUSH(module->edits, {EDIT_INSERT, value->end, .text = ")", .name = name});
}

void protect_narrow_clamps(Module *module)
{
    EACH(program, module->programs)
        EACH(function, program->functions)
            EACH(value, (*function)->tested_values)
                protect(module, value);
}
