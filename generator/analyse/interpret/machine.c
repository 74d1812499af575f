#include "analyse/interpret/machine.h"

void note_reason(const Machine *machine, Reason *reason, const char *text)
{
    if (!reason->text && !machine->is_rehearsing)
        *reason = (Reason){text, machine->where};
}

/* What fails in a rehearsal may yet be followed if the loop is unrolled. */
void give_up(Machine *machine, const char *text)
{
    machine->has_lost_sites = true;
    if (machine->is_rehearsing && !machine->rehearsal_failure.text)
        machine->rehearsal_failure = (Reason){text, machine->where};
    note_reason(machine, &machine->found.unknown, text);
}

bool set_has(const TouchSet *set, size_t touch)
{
    return set->words[touch / 64] >> touch % 64 & 1;
}

void set_add(TouchSet *set, size_t touch)
{
    set->words[touch / 64] |= (uint64_t)1 << touch % 64;
}

void set_unite(TouchSet *set, const TouchSet *other)
{
    for (size_t n = 0; n < COUNT_OF(set->words); n++)
        set->words[n] |= other->words[n];
}

void set_intersect(TouchSet *set, const TouchSet *other)
{
    for (size_t n = 0; n < COUNT_OF(set->words); n++)
        set->words[n] &= other->words[n];
}
