/* Giving up, and sets of raw accesses. */
#include "analyse/interpret/machine.h"

void note_reason(const Machine *machine, Reason *reason, const char *text)
{
    if (!reason->text && !machine->is_dry_run)
        *reason = (Reason){text, machine->where};
}

/* What fails in a dry run may yet be followed if the loop is unrolled. */
void give_up(Machine *machine, const char *text)
{
    machine->has_lost_sites = true;
    if (machine->is_dry_run && !machine->dry_run_failure.text)
        machine->dry_run_failure = (Reason){text, machine->where};
    note_reason(machine, &machine->found.unknown, text);
}

bool set_has(const AccessSet *set, size_t raw)
{
    return set->words[raw / 64] >> raw % 64 & 1;
}

void set_add(AccessSet *set, size_t raw)
{
    set->words[raw / 64] |= (uint64_t)1 << raw % 64;
}

void set_unite(AccessSet *set, const AccessSet *other)
{
    for (size_t n = 0; n < COUNT_OF(set->words); n++)
        set->words[n] |= other->words[n];
}

void set_intersect(AccessSet *set, const AccessSet *other)
{
    for (size_t n = 0; n < COUNT_OF(set->words); n++)
        set->words[n] &= other->words[n];
}
