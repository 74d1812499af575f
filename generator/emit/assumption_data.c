#include "emit/assumption_data.h"

#include "emit/kernel_data.h"
#include "plan/fallback.h"

static const char fix[] = "Give kgen the compiler's flags after '--', or -DNAME or -UNAME for each "
                          "macro that the compiler sets by itself";

/* The check of an assumption. Kernels with the same assumption share one. */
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
                              assumption->subject, kernel->function, obstacle,
                              assumption->fix ? assumption->fix : fix)));
}

static const char *fallback_text(const Kernel *kernel, const Options *options)
{
    const Plan plan = plan_fallback(kernel, options);
    json_t *data = kernel_data(&plan);
    set_number(data, "abi_version", KGEN_ABI_VERSION);
    return render("source/kernel", data);
}

static const char *declared_type(const Parameter *parameter)
{
    const char *type = parameter->role == ROLE_TEAM ? "kgen_team"
                       : parameter->wrapped_in
                           ? parameter->wrapped_in
                           : format("%s%s", parameter->type.before, parameter->type.after);
    return !parameter->is_reference         ? type
           : parameter->role == ROLE_REDUCE ? format("kgen::reference_for<%s>", type)
                                            : format("kgen::const_reference<%s>", type);
}

static const char *mismatch(const Kernel *kernel, const char *what)
{
    return c_escaped(format("kgen and this compiler differ on %s of the kernel '%s'. %s", what,
                            kernel->function, fix));
}

/* Whichever code the compiler reads, the launcher is right only if the function's parameters and
 * the clauses' values are those that kgen saw. */
static void add_signature_checks(json_t *item, const Kernel *kernel)
{
    Strings types = {0};
    const char *function = kernel->global.name ? kernel->global.name : kernel->callee;
    EACH(parameter, kernel->parameters) {
        if (parameter->role == ROLE_OBJECT)
            function = format("%s::operator()", parameter->canonical_type);
        else
            PUSH(types, declared_type(parameter));
    }
    set_text(item, "checked_function", function);
    set_text(item, "parameter_types", join(types, ", "));
    set_text(item, "mismatch", mismatch(kernel, "the parameters' types"));
    set_text(item, "namespaces", kernel->namespaces);
    EACH(clause, kernel->clause_values) {
        if (!kernel->checks_clause_values || equal(clause->expression, format("%d", clause->value)))
            continue;
        json_t *check = add_item(item, "clause_values", new_data());
        set_text(check, "number", format("%td", clause - kernel->clause_values.items));
        set_text(check, "expression", clause->expression);
        set_text(check, "value", format("%d", clause->value));
        set_text(check, "template_head", clause->template_head);
        set_text(check, "template_arguments", clause->template_arguments);
        set_text(check, "base", clause->base);
        set_text(check, "mismatch", mismatch(kernel, format("the clause '%s'", clause->clause)));
    }
}

/* Adds the checks of one kernel's assumptions. Returns the #if condition under which it takes its
 * fallback, or NULL if it has none. */
static const char *add_checks(json_t *data, Map *checks, json_t *of_kernel, const Kernel *kernel)
{
    Strings tests = {0};
    Strings subjects = {0};
    EACH(assumption, kernel->assumptions) {
        const char *obstacle = why_no_fallback(kernel, assumption);
        if (assumption->is_unchecked && !obstacle)
            continue;
        json_t *check = check_data(data, checks, assumption);
        if (obstacle) {
            add_refusal(check, kernel, assumption, obstacle);
        } else {
            const char *number = json_string_value(json_object_get(check, "number"));
            strings_add_once(&tests, format("defined(KGEN_MISREAD_%s)", number));
            strings_add_once(&subjects, assumption->subject);
        }
    }
    set_strings(of_kernel, "assumed", subjects);
    return tests.count ? join(tests, " || ") : NULL;
}

bool add_assumption_data(json_t *data, Plans plans, const Options *options)
{
    Map checks = {0};
    bool checks_signatures = false;
    for (size_t n = 0; n < plans.count; n++) {
        const Kernel *kernel = plans.items[n].kernel;
        json_t *item = json_array_get(json_object_get(data, "kernels"), n);
        const char *condition = add_checks(data, &checks, item, kernel);
        if (condition || kernel->is_distrusted) {
            set_text(item, "misread_condition", kernel->is_distrusted ? "1" : condition);
            add_signature_checks(item, kernel);
            checks_signatures = true;
        }
        if (condition) {
            set_text(item, "fallback_condition", condition);
            set_text(item, "fallback_text", fallback_text(kernel, options));
        }
    }
    return checks_signatures;
}
