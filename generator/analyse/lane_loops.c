/* There is one copy of the function for the lanes, so every architecture must need the same edits
 * in it. */
#include "analyse/lane_loops.h"

static bool is_same_part_of_text(const LanePart *a, const LanePart *b)
{
    bool is_same = a->kind == b->kind && a->text.start == b->text.start &&
                   a->has_effect == b->has_effect && a->changed_count == b->changed_count;
    for (int n = 0; is_same && n < a->changed_count; n++)
        is_same = equal(a->changed[n]->name, b->changed[n]->name);
    return is_same && a->has_private_change == b->has_private_change;
}

/* The next part from `at` on that the lanes' copy changes, or NULL. */
static const LanePart *next_edited(const LaneCode *code, size_t *at)
{
    while (*at < code->parts.count) {
        const LanePart *part = &code->parts.items[(*at)++];
        if (part->kind == PART_LOOP || part->has_effect)
            return part;
    }
    return NULL;
}

static bool has_same_edits(const LaneCode *code, const LaneCode *other)
{
    if (!other || other->obstacle.text || other->stray_store.part)
        return false;
    for (size_t at = 0, other_at = 0;;) {
        const LanePart *a = next_edited(code, &at);
        const LanePart *b = next_edited(other, &other_at);
        if (!a || !b || !is_same_part_of_text(a, b))
            return a == b;
    }
}

static Reason find_obstacle(const Kernel *kernel, const LaneCode *code)
{
    EACH(body, kernel->bodies)
        if (body->lanes != code && !has_same_edits(code, body->lanes))
            return (Reason){"what it stores depends on the architecture", code->where};
    EACH(part, code->parts)
        if (part->has_effect && part->has_private_change)
            return (Reason){
                "one expression both has a side effect and changes a variable that is not "
                "a plain number or pointer",
                part->where};
    EACH(parameter, kernel->parameters)
        if (parameter->brackets.subscript)
            return (Reason){"it reduces along an axis", kernel->clause_at[CLAUSE_REDUCE]};
    return (Reason){0};
}

void settle_lane_code(Kernel *kernel)
{
    LaneCode *code = kernel->bodies.items[0].lanes;
    if (code && !code->obstacle.text)
        code->obstacle = find_obstacle(kernel, code);
}
