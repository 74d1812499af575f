#include "emit/axes_data.h"

#include "emit/subscript_text.h"
#include "emit/window_data.h"

static const char *text_of(const json_t *item, const char *key)
{
    return json_string_value(json_object_get(item, key));
}

/* The items of "totals" that have a subscript, or those that have none. */
static json_t *totals_of(const json_t *data, bool are_subscripted)
{
    json_t *selection = new_data();
    json_t *selected = json_array();
    const json_t *totals = json_object_get(data, "totals");
    for (size_t n = 0; n < json_array_size(totals); n++)
        if ((text_of(json_array_get(totals, n), "subscript") != NULL) == are_subscripted)
            json_array_append(selected, json_array_get(totals, n));
    json_object_set(selection, "totals", selected);
    return selection;
}

/* See <kgen/wrapper/loans.h>. A host loop hides its accumulators itself, but a half is a copy. */
static const char *lent_text(const Parameter *total, const Variant *variant)
{
    if (variant->walker == WALK_LOOP && !is_same_type(total->element_type, HALF_TYPE))
        return total->name;
    return format("kgen::in_%s(%s).lent()", variant->lends_registers ? "registers" : "memory",
                  total->name);
}

/* `call` has the lists that call.tmpl reads, in which a parameter may have a stand-in's name. */
static void move_accumulators(json_t *call, const Kernel *kernel, const Variant *variant)
{
    const json_t *objects = json_object_get(call, "objects");
    const json_t *passed = json_object_get(call, "passed");
    json_t *items = json_array();
    json_array_extend(items, (json_t *)objects);
    json_array_extend(items, (json_t *)passed);
    Kernel renamed = {.rank = kernel->rank};
    EACH(parameter, kernel->parameters) {
        Parameter copy = *parameter;
        copy.name = text_of(json_array_get(items, renamed.parameters.count), "parameter");
        PUSH(renamed.parameters, copy);
    }
    json_t *moved = json_array();
    for (size_t n = json_array_size(objects); n < kernel->parameters.count; n++) {
        const Parameter *parameter = &kernel->parameters.items[n];
        json_t *item = json_copy(json_array_get(items, n));
        if (parameter->subscript)
            set_text(item, "parameter",
                     format("%s - %s", lent_text(parameter, variant),
                            subscript_text(&renamed, parameter->subscript)));
        json_array_append(moved, item);
    }
    json_object_set(call, "passed", moved);
}

static const char *body_text(const json_t *of_kernel, const json_t *of_variant,
                             const Kernel *kernel, const Variant *variant)
{
    json_t *data =
        variant->window ? window_data(of_kernel, variant->window) : json_copy((json_t *)of_kernel);
    json_object_update_missing(data, (json_t *)of_variant);
    /* The function's accumulators come in this order. */
    json_t *totals = json_array();
    json_array_extend(totals, json_object_get(totals_of(of_kernel, true), "totals"));
    json_array_extend(totals, json_object_get(totals_of(of_kernel, false), "totals"));
    json_object_set(data, "totals", totals);
    if (variant->window)
        move_accumulators(json_array_get(json_object_get(data, "with_stand_ins"), 0), kernel,
                          variant);
    move_accumulators(data, kernel, variant);
    return render("axes_body", data);
}

void add_axes_data(json_t *data, const Plan *plan)
{
    const Kernel *kernel = plan->kernel;
    size_t position = 0;
    long long results = 0;
    EACH(parameter, kernel->parameters) {
        if (parameter->subscript)
            set_text(json_array_get(json_object_get(data, "totals"), position), "subscript",
                     subscript_text(kernel, parameter->subscript));
        position += parameter->role == ROLE_REDUCE;
        results += parameter->subscript != NULL;
    }
    const json_t *subscripted = add_item(data, "subscripted", totals_of(data, true));
    set_text(data, "subscripted_totals", format("%s::totals", render("results", subscripted)));
    add_item(data, "scalars", totals_of(data, false));
    set_number(data, "kept_axes", first_subscripted(kernel)->subscript->kept);
    set_number(data, "result_count", results);
    set_number(data, "has_scalars", (size_t)results < position);
    set_text(data, "axes_text", render("axes", data));
    EACH(variant, plan->variants) {
        json_t *item = json_array_get(json_object_get(data, "variants"),
                                      (size_t)(variant - plan->variants.items));
        set_text(item, "body_text", body_text(data, item, kernel, variant));
        /* Its items lie along whichever axis is combined. */
        set_flag(item, "has_sweep", false);
    }
}
