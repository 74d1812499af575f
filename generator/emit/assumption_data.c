#include "emit/assumption_data.h"

#include "emit/kernel_data.h"
#include "plan/fallback.h"

static const char fix[] = "Give kgen the compiler's flags after '--', or -DNAME or -UNAME for each "
                          "macro that the compiler sets by itself";

/* Kernels share a check. */
static json_t *check_data(json_t *data, Map *checks, const Assumption *assumption)
{
    const char *key = format("%d %s", assumption->is_early, assumption->test);
    json_t *check = map_get(checks, key);
    if (!check) {
        check = add_item(data, assumption->is_early ? "early_assumptions" : "late_assumptions",
                         new_data());
        map_put(checks, key, check);
        set_text(check, "number", format("%zu", checks->count));
        set_text(check, "guard", assumption->guard);
        set_text(check, "test", assumption->test);
    }
    if (assumption->call) {
        set_flag(data, "compares_tokens", true);
        set_text(check, "call", assumption->call);
        set_text(check, "expansion", assumption->expansion);
        set_strings(check, "hidden_macros", assumption->unexpanded);
        set_text(
            check, "mismatch",
            c_escaped(format("kgen was given another value for %s. %s", assumption->subject, fix)));
    }
    return check;
}

static void add_refusal(json_t *check, const Kernel *kernel, const Assumption *assumption,
                        const char *obstacle)
{
    if (json_object_get(check, "refusal"))
        return;
    set_text(check, "refusal_file", c_escaped(assumption->where.file));
    set_number(check, "refusal_line", assumption->where.line);
    set_text(check, "refusal",
             c_escaped(format("kgen and this compiler read %s differently. That matters to the "
                              "kernel '%s', because %s. %s",
                              assumption->subject, kernel->function, obstacle, fix)));
}

static const char *fallback_text(json_t *data, const Kernel *kernel, const Options *options)
{
    const Plan plan = plan_fallback(kernel, options);
    json_t *alone = json_copy(data);
    json_object_del(alone, "extern_shared");
    json_object_del(alone, "symbols");
    json_object_del(alone, "kernels");
    add_item(alone, "kernels", kernel_data(&plan));
    const char *text = render("kernels", alone);
    return slice(text, strlen(text) - 1);
}

void add_assumption_data(json_t *data, Plans plans, const Options *options)
{
    Map checks = {0};
    for (size_t n = 0; n < plans.count; n++) {
        const Kernel *kernel = plans.items[n].kernel;
        json_t *item = json_array_get(json_object_get(data, "kernels"), n);
        Strings numbers = {0};
        Strings subjects = {0};
        EACH(assumption, kernel->assumptions) {
            const char *obstacle = why_no_fallback(kernel, assumption);
            if (assumption->is_unchecked && !obstacle)
                continue;
            json_t *check = check_data(data, &checks, assumption);
            if (obstacle) {
                add_refusal(check, kernel, assumption, obstacle);
            } else {
                strings_add_once(&numbers, json_string_value(json_object_get(check, "number")));
                strings_add_once(&subjects, assumption->subject);
            }
        }
        if (!numbers.count)
            continue;
        set_strings(item, "broken_if", numbers);
        set_strings(item, "assumed", subjects);
        set_text(item, "fallback_text", fallback_text(data, kernel, options));
    }
}
