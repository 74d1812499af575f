/* Builds a tail's condition from the paths that lead to its warp collectives, or to its repeated
 * stores. */
#include "analyse/tails.h"

#include "analyse/formulas.h"
#include "analyse/interpret/values.h"
#include "analyse/races.h"
#include "analyse/warps.h"

enum { ALL_LANES = 63 };

static const Value *argument_of(const Collective *call, size_t position)
{
    position += ends_with(call->node->function->name, "_sync");
    return position < call->node->operands.count ? call->arguments[position] : &unknown_value;
}

static bool is_shuffle(const Collective *call, const char *kind)
{
    return is_one_of(call->node->function->name,
                     format("kgen_shfl%s __shfl%s __shfl%s_sync", kind, kind, kind));
}

/* One less than the shuffle's width. It is 0 for the width `team.lanes`, since the lanes of one
 * index return together. */
static Formula lanes_of_segment(Formulas *formulas, const Collective *call)
{
    const Value *width = argument_of(call, 2);
    if (width->kind == VALUE_INTEGER && formulas->machine->lanes &&
        is_same_polynomial(width->number, formulas->machine->lanes->number))
        return KGEN_VALUE_ZERO;
    const Formula lanes = width->kind == VALUE_INTEGER && !varies(width->number)
                              ? formula_of(formulas, plus_number(width->number, -1))
                              : NO_FORMULA;
    return lanes == NO_FORMULA ? formula_of(formulas, from_number(ALL_LANES)) : lanes;
}

/* The bits in which the number of a lane that the call needs may differ from the caller's. */
static Formula lanes_needed(Formulas *formulas, const Collective *call, bool picks_voters)
{
    const Kernel *kernel = formulas->machine->kernel;
    const char *name = call->node->function->name;
    const bool is_plain = is_shuffle(call, "") || is_shuffle(call, "_up") ||
                          is_shuffle(call, "_down") || is_shuffle(call, "_xor");
    const Formula all = formula_of(formulas, from_number(ALL_LANES));
    /* See needs_whole_warps. kgen's own shuffles name only their segment. */
    if (count_role(kernel, ROLE_REDUCE))
        return starts_with(name, "kgen_shfl") ? lanes_of_segment(formulas, call) : all;
    int64_t operand = 0;
    const bool is_constant = is_constant_value(argument_of(call, 1), &operand);
    /* With one index, the lanes below a real one are real. */
    const bool looks_down = is_shuffle(call, "_up") || equal(name, "kgen_warp_scan") ||
                            (is_shuffle(call, "") && is_constant && !operand);
    if (counts_real_lanes(name) || (looks_down && kernel->rank == 1) ||
        (is_shuffle(call, "") && !is_constant && picks_voters))
        return KGEN_VALUE_ZERO;
    const Formula segment = is_plain ? lanes_of_segment(formulas, call) : all;
    return is_shuffle(call, "_xor") && is_constant && segment != KGEN_VALUE_ZERO
               ? formula_of(formulas, from_number(operand & ALL_LANES))
               : segment;
}

/* Whether the load may use a value from past the last index: `if (i + delta < n)` bounds that. */
static Formula may_use_missing(Formulas *formulas, const LocalSite *load, Polynomial source)
{
    for (const Constraint *known = load->constraints; known; known = known->next) {
        const Polynomial limit = plus(known->value, source);
        if (!known->is_not_zero && !limit.is_lost && !varies(limit))
            return formula_of_past_last(formulas, limit);
    }
    return KGEN_VALUE_ONE;
}

/* The condition under which a call uses a value from a missing lane. kgen follows a shuffle's
 * result only if it goes straight into a variable. */
static Formula may_use_result(Formulas *formulas, const Collective *call)
{
    const Machine *machine = formulas->machine;
    const Value *delta = argument_of(call, 1);
    if (!call->holder || !is_shuffle(call, "_down") || delta->kind != VALUE_INTEGER ||
        machine->kernel->rank > 1 || has_several_lanes(machine->kernel) ||
        count_role(machine->kernel, ROLE_REDUCE))
        return KGEN_VALUE_ONE;
    const Polynomial source = plus(from_symbol(machine->found.indices[0]), delta->number);
    const LocalSite *store = &call->holder->sites.items[call->store];
    Formula uses = KGEN_VALUE_ZERO;
    EACH(site, call->holder->sites) {
        if (site < store && site->loop && !site->is_store)
            return KGEN_VALUE_ONE;
        if (site > store && site->is_store && site->path == store->path && !site->loop &&
            site->size == call->holder->variable->type.size)
            break;
        if (site > store && !site->is_store)
            uses = formula_of_either(formulas, uses, may_use_missing(formulas, site, source));
    }
    return uses;
}

static void add_collectives(Formulas *formulas, Tail *tail)
{
    const bool picks = picks_voters(formulas->machine->kernel);
    EACH(call, formulas->machine->collectives) {
        const Formula lanes = lanes_needed(formulas, call, picks);
        if (lanes == KGEN_VALUE_ZERO)
            continue;
        const Formula is_made = formula_of_possible_path(formulas, call->path);
        const Formula matters = formula_of_both(formulas, is_made, may_use_result(formulas, call));
        tail->condition = formula_of_either(formulas, tail->condition, matters);
        tail->lanes = formula_of_union(formulas, tail->lanes, lanes);
    }
}

static Formula may_store_at(Formulas *formulas, Location where)
{
    Formula is_made = KGEN_VALUE_ZERO;
    EACH(site, formulas->machine->sites)
        if (site->stored && site->where.line == where.line && site->where.column == where.column)
            is_made = formula_of_either(formulas, is_made,
                                        formula_of_possible_path(formulas, site->path));
    return is_made == KGEN_VALUE_ZERO ? KGEN_VALUE_ONE : is_made;
}

Tail find_tail(const Machine *machine)
{
    const Kernel *kernel = machine->kernel;
    const Reasons stores = kernel->thread_uses.clamped_stores;
    if (machine->has_lost_sites ||
        (stores.count ? machine->found.unknown.text != NULL || machine->sites.count == MOST_SITES
                      : !kernel->needs_whole_warps))
        return (Tail){0};
    Tail tail = {0};
    Formulas formulas = new_formulas(machine, &tail.table);
    if (!stores.count)
        add_collectives(&formulas, &tail);
    EACH(store, stores)
        tail.condition =
            formula_of_either(&formulas, tail.condition, may_store_at(&formulas, store->where));
    tail.is_known = tail.condition != NO_FORMULA && tail.lanes != NO_FORMULA;
    return tail;
}

Tail copy_tail(const Tail *tail)
{
    Tail copy = *tail;
    copy.table = copy_race_table(&tail->table, &(Accesses){0});
    return copy;
}

bool is_same_tail(const Tail *a, const Tail *b)
{
    return a->is_known == b->is_known && a->condition == b->condition && a->lanes == b->lanes &&
           is_same_race_table(&a->table, &b->table);
}
