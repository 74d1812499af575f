/* Finds the indices and arguments in a value that is used, and lists each once. */
#include "analyse/interpret/value_uses.h"

/* It has a budget of its own, so that it cannot cost a kernel its footprints. */
enum { MOST_VALUE_USE_WORK = 1000000 };

static bool tracks_value_uses(Machine *machine)
{
    if (++machine->value_use_work > MOST_VALUE_USE_WORK)
        note_reason(machine, &machine->found.unknown_uses, "it is too large to follow");
    return !machine->found.unknown_uses.text && !machine->is_dry_run && machine->kernel->rank;
}

static void add_use(Machine *machine, ArgumentUses *uses, ArgumentPart part)
{
    machine->value_use_work += uses->count;
    EACH(use, *uses)
        if (is_same_part(use->part, part))
            return;
    PUSH(*uses, {part, machine->where});
}

static void use_part_as_value(Machine *machine, ArgumentPart part)
{
    add_use(machine, &machine->found.value_uses, part);
}

/* The operands of a SYMBOL_EITHER were counted as used where the paths joined. */
void use_number_as_value(Machine *machine, Polynomial number)
{
    EACH(term, number) {
        for (int n = 0; n < term->degree && tracks_value_uses(machine); n++) {
            const Symbol *factor = term->factors[n];
            if (factor->kind <= SYMBOL_ARGUMENT) {
                use_part_as_value(machine, part_of_symbol(machine->kernel, factor));
            } else if (factor->kind >= SYMBOL_QUOTIENT) {
                use_number_as_value(machine, factor->operands[0]);
                use_number_as_value(machine, factor->operands[1]);
            }
        }
    }
}

void use_region_as_value(Machine *machine, const Write *writes, const Region *region)
{
    for (; writes && tracks_value_uses(machine); writes = writes->older)
        if (writes->region == region)
            use_as_value(machine, writes->value);
}

void use_as_value(Machine *machine, const Value *value)
{
    if (!tracks_value_uses(machine))
        return;
    use_number_as_value(machine, value->number);
    if (value->kind == VALUE_OBJECT)
        use_region_as_value(machine, value->writes, value->region);
    if (value->kind == VALUE_ARGUMENT)
        use_part_as_value(machine, (ArgumentPart){value->parameter, value->offset, value->type});
    EACH(target, value->targets) {
        const Region *region = target->region;
        use_number_as_value(machine, target->offset);
        if (region->kind == REGION_ARRAY)
            use_part_as_value(
                machine, (ArgumentPart){region->parameter, region->member_offset, POINTER_TYPE});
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
        use_number_as_value(machine, divisor);
    else if (tracks_value_uses(machine))
        add_use(machine, &machine->found.divisors, part_of_symbol(machine->kernel, symbol));
}

void note_argument_read(Machine *machine, int parameter, int64_t offset, Type type)
{
    const ArgumentPart part = {parameter, offset, type};
    if (!tracks_value_uses(machine))
        return;
    EACH(read, machine->argument_reads)
        if (parts_overlap(read->part, part) && !is_same_part(read->part, part)) {
            use_part_as_value(machine, read->part);
            use_part_as_value(machine, part);
        }
    add_use(machine, &machine->argument_reads, part);
}
