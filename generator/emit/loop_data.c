#include "emit/loop_data.h"

#include "emit/kernel_data.h"

static unsigned flags_of(const Kernel *kernel, const Parameter *parameter,
                         const OuterVariable *outer)
{
    const unsigned exposed = outer->is_exposed ? KGEN_VARIABLE_EXPOSED : 0;
    const unsigned pointer = (outer->passing == PASSED_POINTER ? KGEN_VARIABLE_POINTER : 0) |
                             (outer->leads_to_records ? KGEN_VARIABLE_RECORDS : 0);
    if (parameter->role == ROLE_REDUCE)
        return KGEN_VARIABLE_WRITTEN | KGEN_VARIABLE_POINTER |
               (pointer && !parameter->subscript ? KGEN_VARIABLE_EXPOSED : exposed);
    if (!pointer)
        return exposed;
    if (!kernel->accesses.unknown.text)
        return pointer;
    return pointer | KGEN_VARIABLE_UNLISTED |
           (outer->may_store && !parameter->has_const_elements ? KGEN_VARIABLE_WRITTEN : 0);
}

/* The function of <kgen/wrapper/in_place.h> that tests a reduction's first value. NULL if any value
 * will do. */
static const char *test_of_start(const Parameter *parameter, const OuterVariable *outer)
{
    if (outer->passing != PASSED_RESULT || !parameter->operation)
        return NULL;
    return is_one_of(parameter->operation, "minimum maximum") ? "is_number"
           : starts_with(parameter->operation, "logical_")    ? "is_truth_value"
                                                              : NULL;
}

/* Returns whether a launch must check any of the variables. */
static bool add_variables(json_t *data, const Kernel *kernel)
{
    bool needs_check = kernel->loop->watched.count > 0;
    long long count = 0;
    EACH(outer, kernel->loop->variables) {
        if (outer->passing == PASSED_NOT)
            continue;
        const Parameter *parameter = &kernel->parameters.items[kernel->rank + count];
        const unsigned flags = flags_of(kernel, parameter, outer);
        const char *can_start = test_of_start(parameter, outer);
        json_t *item = add_item(data, "variables", new_data());
        set_number(item, "number", count++);
        set_text(item, "variable", outer->name);
        set_number(item, "size", outer->size);
        set_number(item, "exposed_size",
                   parameter->role == ROLE_REDUCE     ? (int64_t)reduced_bytes(parameter)
                   : outer->passing == PASSED_POINTER ? 0
                                                      : outer->size);
        set_number(item, "flags", flags);
        set_text(item, "before", parameter->type.before);
        set_text(item, "after", parameter->type.after);
        set_flag(item, "is_address", outer->passing != PASSED_BY_VALUE);
        set_text(item, "can_start", can_start);
        set_text(item, "element", parameter->element);
        needs_check |= (flags & (KGEN_VARIABLE_EXPOSED | KGEN_VARIABLE_UNLISTED)) || can_start;
    }
    EACH(watched, kernel->loop->watched) {
        json_t *item = add_item(data, "watched", new_data());
        set_text(item, "variable", c_escaped(watched->text));
        set_number(item, "size", watched->size);
        set_number(item, "flags",
                   KGEN_VARIABLE_EXPOSED | (watched->is_kept_member ? KGEN_VARIABLE_MEMBER : 0));
    }
    set_number(data, "variable_count", count + (long long)kernel->loop->watched.count);
    return needs_check;
}

void add_loop_data(json_t *data, const Kernel *kernel)
{
    const OutlinedLoop *loop = kernel->loop;
    json_t *own = add_object(data, "in_place");
    set_text(own, "file", c_escaped(loop->where.file));
    const bool needs_check = add_variables(own, kernel);
    set_number(own, "flags",
               (needs_check ? KGEN_LOOP_CHECKS_VARIABLES : 0) |
                   (loop->has_stream ? KGEN_LOOP_HAS_STREAM : 0) |
                   (loop->has_status ? KGEN_LOOP_HAS_STATUS : 0));
    EACH(level, loop->levels) {
        json_t *item = add_item(own, "levels", new_data());
        set_number(item, "number", level - loop->levels.items);
        set_text(item, "counter", level->counter);
        set_text(item, "min", limit_text(level->limits.min));
        set_text(item, "max", limit_text(level->limits.max));
        set_number(item, "flags", level->flags);
    }
}
