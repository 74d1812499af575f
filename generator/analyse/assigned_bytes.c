/* Keeps the assigned bytes as a short list of cells. Where two paths join, only the bytes that both
 * have assigned remain. */
#include "analyse/assigned_bytes.h"

Assigned copy_of_assigned(const Assigned *state)
{
    Assigned copy = {.is_live = state->is_live};
    EACH(cell, state->cells)
        PUSH(copy.cells, *cell);
    return copy;
}

static bool is_assigned(const Assigned *state, const Local *local, int64_t offset, int64_t size)
{
    const int64_t end = offset + size;
    for (bool has_moved = true; has_moved && offset < end;) {
        has_moved = false;
        EACH(cell, state->cells) {
            if (cell->local == local && cell->offset <= offset &&
                cell->offset + cell->size > offset) {
                offset = cell->offset + cell->size;
                has_moved = true;
            }
        }
    }
    return size > 0 && offset >= end;
}

static void note_load(const Assigned *state, const Local *local, int64_t offset, int64_t size,
                      Location where)
{
    if (local->outer && state->is_live && !local->outer->early_load.line &&
        !is_assigned(state, local, offset, size))
        local->outer->early_load = where;
}

static void note_store(const Assigned *state, const Local *local, Location where)
{
    if (local->outer && state->is_live && !local->outer->store.line)
        local->outer->store = where;
}

void note_address_use(const Assigned *state, KnownValue address, Location where)
{
    OuterVariable *outer = address.local ? address.local->outer : NULL;
    if (outer && state->is_live && !outer->address_use.line)
        outer->address_use = where;
}

/* An access outside the variable would reach other memory in the kernel than on the host. */
static void check_within(const Assigned *state, KnownValue address, Type type, Location where)
{
    const Local *local = address.local;
    if (local && local->outer &&
        (address.is_known ? address.number < 0 || address.number + type.size > local->size
                          : local->outer->is_scalar))
        note_address_use(state, address, where);
}

static void forget(Assigned *state, Cell *cell, Location where)
{
    const KnownValue value = cell->value;
    cell->value = (KnownValue){0};
    escape_value(state, value, where);
}

void escape_value(Assigned *state, KnownValue value, Location where)
{
    if (!value.local || !state->is_live)
        return;
    note_load(state, value.local, 0, value.local->size, where);
    if (value.local->outer && value.local->outer->may_change)
        note_store(state, value.local, where);
    value.local->has_escaped = true;
    EACH(cell, state->cells)
        if (cell->local == value.local)
            forget(state, cell, where);
}

void forget_values(Assigned *state, Location where)
{
    EACH(cell, state->cells)
        forget(state, cell, where);
}

static bool overlaps(const Cell *cell, KnownValue address, int64_t size)
{
    return cell->local == address.local &&
           (!address.is_known || size <= 0 ||
            (cell->offset < address.number + size && address.number < cell->offset + cell->size));
}

static bool is_exactly(const Cell *cell, KnownValue address, int64_t size)
{
    return cell->local == address.local && address.is_known && cell->offset == address.number &&
           cell->size == size;
}

KnownValue load_known(Assigned *state, KnownValue address, Type type, Location where)
{
    if (!address.local)
        return (KnownValue){0};
    check_within(state, address, type, where);
    note_load(state, address.local, address.is_known ? address.number : 0,
              address.is_known ? type.size : address.local->size, where);
    const bool is_scalar = is_integer_type(type) || type.kind == TYPE_POINTER;
    EACH(cell, state->cells) {
        if (is_scalar && is_exactly(cell, address, type.size) && !address.local->has_escaped &&
            (cell->value.local || cell->value.number >= 0 || type.kind == TYPE_SIGNED))
            return cell->value;
        if (overlaps(cell, address, type.size) && cell->value.local)
            forget(state, cell, where);
    }
    return (KnownValue){0};
}

void store_known(Assigned *state, KnownValue address, Type type, KnownValue value, bool is_sure,
                 Location where)
{
    const bool is_kept =
        address.local && address.is_known && !address.local->has_escaped && is_sure;
    check_within(state, address, type, where);
    if (!address.local)
        note_address_use(state, value, where);
    if (!is_kept) {
        escape_value(state, value, where);
        value = (KnownValue){0};
    }
    if (!address.local)
        return;
    note_store(state, address.local, where);
    Cell *same = NULL;
    EACH(cell, state->cells) {
        if (is_sure && is_exactly(cell, address, type.size))
            same = cell;
        else if (overlaps(cell, address, type.size))
            forget(state, cell, where);
    }
    if (same)
        same->value = value;
    else if (is_sure && address.is_known && (address.local->outer || value.local || value.is_known))
        PUSH(state->cells, {address.local, address.number, type.size, value});
}

static bool is_same_value(KnownValue a, KnownValue b)
{
    return a.local == b.local && a.is_known == b.is_known && a.number == b.number;
}

static Cell *twin_of(const Assigned *state, const Cell *cell)
{
    EACH(other, state->cells)
        if (other->local == cell->local && other->offset == cell->offset &&
            other->size == cell->size)
            return other;
    return NULL;
}

/* Two different addresses in one local join to an unknown address in it. */
static bool join_values(Assigned *state, const Assigned *other, Location where)
{
    bool is_less = false;
    EACH(cell, state->cells) {
        const Cell *twin = twin_of(other, cell);
        const KnownValue value = cell->value;
        if (twin && is_same_value(value, twin->value))
            continue;
        if (twin && value.local && value.local == twin->value.local)
            cell->value = (KnownValue){.local = value.local};
        else
            forget(state, cell, where);
        is_less |= !is_same_value(value, cell->value);
    }
    return is_less;
}

bool join_assigned(Assigned *into, Assigned *other, Location where)
{
    if (!other->is_live)
        return false;
    if (!into->is_live) {
        *into = copy_of_assigned(other);
        return true;
    }
    bool is_less = join_values(into, other, where);
    join_values(other, into, where);
    Assigned both = {.is_live = true};
    EACH(cell, into->cells) {
        if (is_assigned(other, cell->local, cell->offset, cell->size))
            PUSH(both.cells, *cell);
        else
            is_less = true;
    }
    EACH(cell, other->cells)
        if (!twin_of(into, cell) && is_assigned(into, cell->local, cell->offset, cell->size))
            PUSH(both.cells, *cell);
    *into = both;
    return is_less;
}
