#include "analyse/interpret/value_uses.h"

/* It has a budget of its own, so that it cannot cost a kernel its footprints. */
enum { MOST_OBSERVATIONS = 1000000 };

static bool is_watching(Machine *machine)
{
    if (++machine->observations > MOST_OBSERVATIONS)
        note_reason(machine, &machine->found.unknown_uses, "it is too large to follow");
    return !machine->found.unknown_uses.text && !machine->is_rehearsing && machine->kernel->rank;
}

static void add_use(Machine *machine, ArgumentUses *uses, ArgumentPart part)
{
    machine->observations += uses->count;
    EACH(use, *uses)
        if (is_same_part(use->part, part))
            return;
    PUSH(*uses, {part, machine->where});
}

static void observe_part(Machine *machine, ArgumentPart part)
{
    add_use(machine, &machine->found.value_uses, part);
}

/* What a branch has chosen was observed there. */
void observe_number(Machine *machine, Polynomial number)
{
    EACH(term, number) {
        for (int n = 0; n < term->degree && is_watching(machine); n++) {
            const Symbol *factor = term->factors[n];
            if (factor->kind <= SYMBOL_ARGUMENT) {
                observe_part(machine, part_of_symbol(machine->kernel, factor));
            } else if (factor->kind >= SYMBOL_QUOTIENT) {
                observe_number(machine, factor->operands[0]);
                observe_number(machine, factor->operands[1]);
            }
        }
    }
}

void observe_region(Machine *machine, const Write *writes, const Region *region)
{
    for (; writes && is_watching(machine); writes = writes->older)
        if (writes->region == region)
            observe(machine, writes->value);
}

void observe(Machine *machine, const Value *value)
{
    if (!is_watching(machine))
        return;
    observe_number(machine, value->number);
    if (value->kind == VALUE_OBJECT)
        observe_region(machine, value->writes, value->region);
    if (value->kind == VALUE_ARGUMENT)
        observe_part(machine, (ArgumentPart){value->parameter, value->offset, value->type});
    EACH(target, value->targets) {
        const Region *region = target->region;
        observe_number(machine, target->offset);
        if (region->kind == REGION_ARRAY)
            observe_part(machine,
                         (ArgumentPart){region->parameter, region->member_offset, POINTER_TYPE});
    }
}

void note_divisor(Machine *machine, Polynomial divisor)
{
    const Symbol *symbol = only_symbol(divisor);
    if (symbol && symbol->kind == SYMBOL_WRAPPED && symbol->operands[0].count) {
        const Symbol *converted = only_symbol(symbol->operands[0]);
        symbol = converted && converted->type.size <= symbol->type.size ? converted : NULL;
    }
    if (!symbol || symbol->kind != SYMBOL_ARGUMENT)
        observe_number(machine, divisor);
    else if (is_watching(machine))
        add_use(machine, &machine->found.divisors, part_of_symbol(machine->kernel, symbol));
}

void note_argument_read(Machine *machine, int parameter, int64_t offset, Type type)
{
    const ArgumentPart part = {parameter, offset, type};
    if (!is_watching(machine))
        return;
    EACH(read, machine->argument_reads)
        if (parts_overlap(read->part, part) && !is_same_part(read->part, part)) {
            observe_part(machine, read->part);
            observe_part(machine, part);
        }
    add_use(machine, &machine->argument_reads, part);
}
