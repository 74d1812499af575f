/* A path is a graph of branch conditions. Joining the two ways of one branch gives back the path
 * before it. */
#include "analyse/interpret/paths.h"

#include "analyse/interpret/values.h"

static const Path *new_path(Machine *machine, Path model, Running added)
{
    Path *path = NEW(Path);
    *path = model;
    path->running = added.kind || !model.before ? added : model.before->running;
    path->number = machine->path_count++;
    return path;
}

const Path *extend_path(Machine *machine, const Path *path, const Value *condition, bool truth)
{
    return new_path(machine, (Path){.before = path, .condition = condition, .truth = truth},
                    condition ? condition->running : (Running){0});
}

bool are_opposite(const Path *a, const Path *b)
{
    return a && b && a->condition && a->condition == b->condition && a->before == b->before &&
           a->truth != b->truth;
}

const Path *join_paths(Machine *machine, const Path *a, const Path *b)
{
    if (!a || !b || a == b)
        return a == b ? a : NULL;
    return are_opposite(a, b) ? a->before
                              : new_path(machine, (Path){.before = a, .other = b}, b->running);
}

bool has_same_paths(State before, State now)
{
    return before.is_reachable == now.is_reachable && before.path == now.path;
}

const Value *test_value(Machine *machine, Polynomial value, bool is_not_zero)
{
    const Value *truth = any_value(machine, BOOL_TYPE);
    PUSH(machine->definitions, {truth->number.items[0].factors[0], .test = {value, is_not_zero}});
    return truth;
}

void note_choice(Machine *machine, Polynomial joined, size_t symbol_mark, const Path *path)
{
    const Symbol *symbol = joined.count == 1 ? joined.items[0].factors[0] : NULL;
    if (symbol && symbol->kind == SYMBOL_EITHER && symbol->number > symbol_mark)
        PUSH(machine->definitions, {symbol, .path = path});
}
