#include "emit/layout_data.h"

static json_t *layout_data(const Module *module, const SharedType *shared)
{
    json_t *data = new_data();
    set_text(data, "number", format("%td", shared - module->shared_types.items));
    set_text(data, "type", shared->name);
    set_text(data, "type_text", c_escaped(shared->name));
    set_number(data, "size", shared->size);
    set_number(data, "stack_alignment", shared->stack_alignment);
    set_flag(data, "is_parameter", shared->is_parameter);
    EACH(field, shared->fields) {
        json_t *item = add_item(data, "fields", new_data());
        set_text(item, "field", field->designator);
        set_text(item, "offset",
                 field->offset < 0 ? NULL : format("%lld", (long long)field->offset));
        set_number(item, "field_size", field->size);
    }
    EACH(link, shared->links) {
        if (module->shared_types.items[link->target].varies)
            continue;
        json_t *item = add_item(data, "links", new_data());
        set_text(item, "field", link->designator);
        set_number(item, "target", (long long)link->target);
    }
    return data;
}

/* How host code reaches a shared type: as a parameter, or through pointers from one. A type that is
 * only a member of others is not reached, and is checked as a part of them. */
typedef struct {
    bool is_reached, is_defined_in_c;
    /* Host code is sure to see it. Otherwise its tag may name another struct there. */
    bool is_exposed;
    Strings holders; /* the numbers of the structs that expose it where they are defined */
} Reach;

static Reach *reach_of(const Module *module)
{
    const SharedType *types = module->shared_types.items;
    Reach *reach = arena_alloc((module->shared_types.count + 1) * sizeof(Reach));
    /* Links lead to earlier types. */
    for (size_t n = module->shared_types.count; n-- > 0;) {
        reach[n].is_reached = (reach[n].is_reached || types[n].is_parameter) && !types[n].varies;
        reach[n].is_defined_in_c |= types[n].is_defined_in_c;
        reach[n].is_exposed |= types[n].is_parameter;
        if (!reach[n].is_reached)
            continue;
        EACH(link, types[n].links) {
            Reach *target = &reach[link->target];
            target->is_reached = true;
            target->is_exposed |= reach[n].is_defined_in_c;
            target->is_defined_in_c |=
                reach[n].is_defined_in_c && types[link->target].is_always_defined;
            if (types[n].has_c_tag)
                PUSH(target->holders, format("%zu", n));
        }
    }
    return reach;
}

void add_layouts(json_t *data, const Module *module)
{
    const Reach *reach = reach_of(module);
    for (size_t n = 0; n < module->shared_types.count; n++) {
        if (!reach[n].is_reached)
            continue;
        const SharedType *shared = &module->shared_types.items[n];
        json_t *item = add_item(data, "layouts", layout_data(module, shared));
        set_flag(item, "is_defined_in_c", reach[n].is_defined_in_c);
        set_flag(item, "is_exposed", reach[n].is_exposed);
        if (!reach[n].is_exposed)
            set_strings(item, "holders", reach[n].holders);
        if (shared->has_c_tag)
            add_item(data, "tagged_layouts", json_incref(item));
    }
}

void add_chosen_types(json_t *data, const Kernel *kernel)
{
    EACH(chosen, kernel->chosen_types) {
        json_t *item = add_item(data, "chosen_types", new_data());
        set_text(item, "typedef", chosen->name);
        set_text(item, "type", chosen->type);
        set_number(item, "size", chosen->size);
    }
}
