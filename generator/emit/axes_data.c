#include "emit/axes_data.h"

#include "emit/call_text.h"

static json_t *totals_of(const json_t *data)
{
    return json_object_get(data, "totals");
}

void add_axes_data(json_t *data, const Kernel *kernel)
{
    json_t *subscripted = add_object(data, "subscripted");
    json_t *scalars = add_object(data, "scalars");
    /* Even if it stays empty, this list must hide the kernel's own. */
    json_object_set_new(scalars, "totals", json_array());
    size_t position = 0;
    EACH(parameter, kernel->parameters) {
        if (parameter->role != ROLE_REDUCE)
            continue;
        json_t *total = json_incref(json_array_get(totals_of(data), position++));
        add_item(parameter->subscript ? subscripted : scalars, "totals", total);
        if (parameter->subscript)
            set_text(total, "subscript", subscript_text(kernel, parameter->subscript));
    }
    set_text(data, "subscripted_totals",
             format("%s::totals", render_inline("wrapper/results", subscripted)));
    set_number(data, "kept_axes", first_subscripted(kernel)->subscript->kept);
    set_number(data, "result_count", (long long)json_array_size(totals_of(subscripted)));
    set_number(data, "has_scalars", json_array_size(totals_of(scalars)) > 0);
}

void put_subscripted_totals_first(json_t *data)
{
    json_t *totals = json_array();
    json_array_extend(totals, totals_of(json_object_get(data, "subscripted")));
    json_array_extend(totals, totals_of(json_object_get(data, "scalars")));
    json_object_set_new(data, "totals", totals);
}
