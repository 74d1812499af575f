/* Prints what the analyses found, after each program's IR. The tests of the analyses read this
 * text. */
#include "analyse/dump.h"

#include "ir/access_text.h"
#include "ir/polynomial_text.h"
#include "ir/print.h"

#include <inttypes.h>

static void dump_reason(Text *text, const char *title, Reason reason)
{
    if (reason.text)
        text_put(text, format("  %s: %s\n", title, reason.text));
}

static const char *flag(bool is_set, const char *name)
{
    return is_set ? format(" %s", name) : "";
}

static void dump_array(Text *text, const Array *array)
{
    text_put(text,
             format("  array %s:%s%s%s%s\n", array->name, flag(array->is_restrict, "restrict"),
                    flag(array->is_optional, "optional"), flag(array->is_read_first, "read-first"),
                    flag(!array->has_bounds, "unbounded")));
    EACH(access, array->accesses)
        text_put(text, format("    %s %s %s\n",
                              access->is_certain               ? "certain"
                              : access->is_certain_unless_null ? "unless-null"
                                                               : "possible",
                              access->is_store ? "store" : "load", access_text(array, access)));
    EACH(extent, array->extents)
        text_put(text,
                 format("    extent%s%s: %s + [%" PRId64 ", %" PRId64 "]\n",
                        flag(extent->is_possible, "possible"), flag(extent->is_certain, "certain"),
                        polynomial_text(extent->start, true), extent->first, extent->last));
}

const char *dump_accesses(const Accesses *accesses)
{
    Text text = {0};
    const Dependences *found = &accesses->dependences;
    dump_reason(&text, "unknown", accesses->unknown);
    dump_reason(&text, "other memory", accesses->other_memory);
    text_put(&text, format("  dependences:%s%s%s%s%s\n", flag(found->reads_back, "reads-back"),
                           flag(found->reads_back_overlap, "reads-back-overlap"),
                           flag(found->has_unknown_distance, "unknown-distance"),
                           flag(found->depends_on_overlap, "overlap"),
                           flag(accesses->reads_global, "reads-global")));
    EACH(array, accesses->arrays)
        dump_array(&text, array);
    return text_string(&text);
}

static void dump_kernel(Text *text, const Kernel *kernel)
{
    const Cost cost = kernel->cost;
    text_put(text, format("kernel %s (%s:%u)\n", kernel->name, c_escaped(kernel->where.file),
                          kernel->where.line));
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        if (has_effect(kernel, effect))
            text_put(text, format("  effect %s: %s\n", effect_name(effect),
                                  source_of(kernel, effect)->callee));
    text_put(text,
             format("  cost: %g operations, %g loads, %g stores%s%s%s\n", cost.arithmetic,
                    cost.loads, cost.stores, flag(cost.has_long_loop, "long-loop"),
                    flag(cost.recurses, "recursion"), flag(kernel->accesses.has_choice, "choice")));
    dump_reason(text, "unknown uses", kernel->accesses.unknown_uses);
    EACH(use, kernel->accesses.value_uses)
        text_put(text, format("  used as a value: %s\n", name_of_part(kernel, use->part)));
    EACH(parameter, kernel->parameters)
        if (parameter->assigned_at.line)
            text_put(text, format("  assigned: %s\n", parameter->name));
    dump_reason(text, "local memory", kernel->accesses.local_memory);
    text_put(text, dump_accesses(&kernel->accesses));
}

const char *dump_module(const Module *module)
{
    Text text = {0};
    EACH(program, module->programs) {
        text_put(&text, format("architecture %s\n", program->architecture));
        EACH(function, program->functions)
            print_function(&text, *function);
    }
    EACH(kernel, module->kernels)
        dump_kernel(&text, kernel);
    return text_string(&text);
}
