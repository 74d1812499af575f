/* Adds steps to the table, and reuses any equal step. The formulas of symbols and paths are
 * memoised until the loop changes or steps are dropped. */
#include "analyse/formulas.h"

#include "analyse/interpret/sites.h"

enum { MOST_WORK = 20000, LOOP_DEPTHS = KGEN_FIRST_STEP - KGEN_VALUE_ROUND };

struct Memo {
    size_t generation;
    Formula formula;
};

static int8_t bits_of(Type type)
{
    return (int8_t)(type.kind == TYPE_SIGNED ? -8 * type.size : 8 * type.size);
}

static Formula add_step(Formulas *formulas, kgen_step step)
{
    RaceTable *table = formulas->table;
    if (step.a == NO_FORMULA || step.b == NO_FORMULA || step.c == NO_FORMULA ||
        ++formulas->work > MOST_WORK)
        return NO_FORMULA;
    EACH(known, table->steps)
        if (known->operation == step.operation && known->bits == step.bits && known->a == step.a &&
            known->b == step.b && known->c == step.c && known->number == step.number)
            return (Formula)(KGEN_FIRST_STEP + (known - table->steps.items));
    if (KGEN_FIRST_STEP + table->steps.count == KGEN_MAX_VALUES)
        return NO_FORMULA;
    PUSH(table->steps, step);
    return (Formula)(KGEN_FIRST_STEP + table->steps.count - 1);
}

static Formula operation(Formulas *formulas, kgen_operation kind, Formula a, Formula b)
{
    return add_step(formulas, (kgen_step){.operation = kind, .a = a, .b = b});
}

static Formula sum(Formulas *formulas, Formula a, Formula b, int64_t factor)
{
    return a == KGEN_VALUE_ZERO && factor == 1
               ? b
               : add_step(formulas, (kgen_step){KGEN_STEP_SUM, .a = a, .b = b, .number = factor});
}

static Formula choice(Formulas *formulas, Formula test, Formula yes, Formula no)
{
    return test == KGEN_VALUE_ONE
               ? yes
               : add_step(formulas, (kgen_step){KGEN_STEP_CHOICE, .a = test, .b = yes, .c = no});
}

static Formula argument(Formulas *formulas, int parameter, int64_t offset, Type type)
{
    return add_step(formulas, (kgen_step){KGEN_STEP_ARGUMENT, bits_of(type), (uint16_t)parameter,
                                          .number = offset});
}

/* The runtime finds a launch's arguments at the head of the steps. */
Formulas new_formulas(const Machine *machine, RaceTable *table)
{
    const size_t symbols = machine->symbols.count + 1;
    Formulas formulas = {.table = table,
                         .machine = machine,
                         .definitions = arena_alloc(symbols * sizeof(Definition *)),
                         .of_symbols = arena_alloc(symbols * sizeof(Memo)),
                         .of_paths = arena_alloc((machine->path_count + 1) * sizeof(Memo)),
                         .of_possible_paths = arena_alloc((machine->path_count + 1) * sizeof(Memo)),
                         .generation = 1};
    EACH(definition, machine->definitions)
        formulas.definitions[definition->symbol->number] = definition;
    EACH(region, machine->outer)
        if ((*region)->kind == REGION_ARRAY)
            formula_of_region(&formulas, *region);
    EACH(symbol, machine->symbols.shared)
        if ((*symbol)->kind == SYMBOL_ARGUMENT)
            formula_of(&formulas, from_symbol(*symbol));
    return formulas;
}

void enter_loop(Formulas *formulas, const Loop *loop)
{
    formulas->generation += loop != formulas->loop;
    formulas->loop = loop;
}

void drop_steps(Formulas *formulas, size_t count)
{
    formulas->generation += count != formulas->table->steps.count;
    formulas->table->steps.count = count;
}

static int depth_of(const Loop *loop)
{
    return loop->outer ? 1 + depth_of(loop->outer) : 0;
}

/* A loop that is nested too deeply to have a variable stays in its first iteration. */
static Formula iteration_of(const Formulas *formulas, const Symbol *symbol)
{
    for (const Loop *loop = formulas->loop; loop; loop = loop->outer)
        if (loop->iteration == symbol)
            return (Formula)(loop->is_counted && depth_of(loop) < LOOP_DEPTHS
                                 ? KGEN_VALUE_ROUND + depth_of(loop)
                                 : KGEN_VALUE_ZERO);
    return NO_FORMULA;
}

static Formula open_symbol(Formulas *formulas, const Symbol *symbol)
{
    const Formula iteration = iteration_of(formulas, symbol);
    const Definition *definition = formulas->definitions[symbol->number];
    if (iteration != NO_FORMULA || !definition)
        return iteration;
    if (symbol->kind == SYMBOL_EITHER) {
        const Formula test = formula_of_path(formulas, definition->path);
        const Formula yes = formula_of(formulas, symbol->operands[0]);
        return choice(formulas, test, yes, formula_of(formulas, symbol->operands[1]));
    }
    const Formula tested = formula_of(formulas, definition->test.value);
    return definition->test.is_not_zero
               ? choice(formulas, tested, KGEN_VALUE_ONE, KGEN_VALUE_ZERO)
               : operation(formulas, KGEN_STEP_NOT_NEGATIVE, tested, KGEN_VALUE_ZERO);
}

static Formula new_symbol(Formulas *formulas, const Symbol *symbol)
{
    static const kgen_operation operations[SYMBOL_KIND_COUNT] = {
        [SYMBOL_QUOTIENT] = KGEN_STEP_QUOTIENT,
        [SYMBOL_FLOOR_QUOTIENT] = KGEN_STEP_FLOOR_QUOTIENT,
        [SYMBOL_REMAINDER] = KGEN_STEP_REMAINDER,
        [SYMBOL_POWER_OF_TWO] = KGEN_STEP_POWER_OF_TWO,
        [SYMBOL_BIT_AND] = KGEN_STEP_AND,
        [SYMBOL_BIT_OR] = KGEN_STEP_OR,
        [SYMBOL_BIT_XOR] = KGEN_STEP_XOR,
        [SYMBOL_WRAPPED] = KGEN_STEP_WRAP,
        [SYMBOL_CHECKED] = KGEN_STEP_CHECK};
    if (symbol->type.size > OFFSET_TYPE.size)
        return NO_FORMULA;
    if (symbol->kind == SYMBOL_INDEX)
        return KGEN_VALUE_INDEX + symbol->position < KGEN_VALUE_ROUND
                   ? (Formula)(KGEN_VALUE_INDEX + symbol->position)
                   : add_step(formulas, (kgen_step){KGEN_STEP_INDEX, .number = symbol->position});
    if (symbol->kind == SYMBOL_ARGUMENT)
        return argument(formulas, symbol->position, symbol->offset, symbol->type);
    if (symbol->kind < SYMBOL_QUOTIENT)
        return open_symbol(formulas, symbol);
    const Formula a = formula_of(formulas, symbol->operands[0]);
    if (symbol->kind == SYMBOL_NOT_NEGATIVE || symbol->kind == SYMBOL_NOT_ZERO)
        return a;
    return add_step(formulas, (kgen_step){operations[symbol->kind], bits_of(symbol->type), a,
                                          .b = formula_of(formulas, symbol->operands[1])});
}

static Formula formula_of_symbol(Formulas *formulas, const Symbol *symbol)
{
    Memo *memo = &formulas->of_symbols[symbol->number];
    if (memo->generation != formulas->generation)
        *memo = (Memo){formulas->generation,
                       ++formulas->work > MOST_WORK ? NO_FORMULA : new_symbol(formulas, symbol)};
    return memo->formula;
}

/* What varies comes first, so that neighbours in a stencil share most of their steps. */
Formula formula_of(Formulas *formulas, Polynomial value)
{
    Formula total = value.is_lost ? NO_FORMULA : KGEN_VALUE_ZERO;
    for (int pass = 0; pass < 2; pass++) {
        EACH(term, value) {
            if (term_varies(term) == pass || total == NO_FORMULA)
                continue;
            Formula product = KGEN_VALUE_ONE;
            for (int n = 0; n < term->degree; n++) {
                const Formula factor = formula_of_symbol(formulas, term->factors[n]);
                product = n ? operation(formulas, KGEN_STEP_PRODUCT, product, factor) : factor;
            }
            total = sum(formulas, total, product, term->coefficient);
        }
    }
    return total;
}

/* With `assumes_unknown_holds`, a condition that a launch cannot compute is taken to hold. */
static Formula remembered_path(Formulas *formulas, const Path *path, bool assumes_unknown_holds);

static Formula new_path(Formulas *formulas, const Path *path, bool assumes_unknown_holds)
{
    const Value *condition = path->condition;
    const bool is_exact = condition && condition->kind == VALUE_INTEGER && condition->is_exact;
    if (!path->other && !is_exact && !assumes_unknown_holds)
        return NO_FORMULA;
    const Formula before = remembered_path(formulas, path->before, assumes_unknown_holds);
    if (before == NO_FORMULA)
        return NO_FORMULA;
    if (path->other)
        return formula_of_either(formulas, before,
                                 remembered_path(formulas, path->other, assumes_unknown_holds));
    const Formula test = is_exact ? formula_of(formulas, condition->number) : NO_FORMULA;
    if (test == NO_FORMULA && assumes_unknown_holds)
        return before;
    return path->truth ? choice(formulas, test, before, KGEN_VALUE_ZERO)
                       : choice(formulas, test, KGEN_VALUE_ZERO, before);
}

static Formula remembered_path(Formulas *formulas, const Path *path, bool assumes_unknown_holds)
{
    if (!path)
        return KGEN_VALUE_ONE;
    Memo *memo =
        &(assumes_unknown_holds ? formulas->of_possible_paths : formulas->of_paths)[path->number];
    if (memo->generation != formulas->generation)
        *memo = (Memo){formulas->generation, ++formulas->work > MOST_WORK
                                                 ? NO_FORMULA
                                                 : new_path(formulas, path, assumes_unknown_holds)};
    return memo->formula;
}

Formula formula_of_path(Formulas *formulas, const Path *path)
{
    return remembered_path(formulas, path, false);
}

Formula formula_of_possible_path(Formulas *formulas, const Path *path)
{
    return remembered_path(formulas, path, true);
}

Formula formula_of_both(Formulas *formulas, Formula a, Formula b)
{
    return b == KGEN_VALUE_ONE || a == b ? a : choice(formulas, a, b, KGEN_VALUE_ZERO);
}

Formula formula_of_either(Formulas *formulas, Formula a, Formula b)
{
    if (a == KGEN_VALUE_ZERO || b == KGEN_VALUE_ONE || a == b)
        return b;
    return b == KGEN_VALUE_ZERO ? a : choice(formulas, a, KGEN_VALUE_ONE, b);
}

Formula formula_of_opposite(Formulas *formulas, Formula a)
{
    return choice(formulas, a, KGEN_VALUE_ZERO, KGEN_VALUE_ONE);
}

Formula formula_of_union(Formulas *formulas, Formula a, Formula b)
{
    return a == KGEN_VALUE_ZERO || a == b ? b : operation(formulas, KGEN_STEP_OR, a, b);
}

Formula formula_of_past_last(Formulas *formulas, Polynomial value)
{
    const Formula before = formula_of(formulas, plus_number(value, -1));
    return operation(formulas, KGEN_STEP_NOT_NEGATIVE, sum(formulas, before, KGEN_VALUE_LAST, -1),
                     KGEN_VALUE_ZERO);
}

Formula formula_of_region(Formulas *formulas, const Region *region)
{
    if (region->kind == REGION_ARRAY)
        return argument(formulas, region->parameter, region->member_offset, OFFSET_TYPE);
    int64_t number = 1;
    while (formulas->machine->outer.items[number - 1] != region)
        number++;
    return sum(formulas, KGEN_VALUE_ZERO, KGEN_VALUE_ONE, -(number << 40));
}

Formula formula_of_last_iteration(Formulas *formulas, int depth)
{
    const Loop *loop = formulas->loop;
    while (loop && depth_of(loop) != depth)
        loop = loop->outer;
    if (!loop || !loop->is_counted || loop->iteration->kind != SYMBOL_ITERATION)
        return KGEN_VALUE_ZERO;
    const Formula reach = formula_of(formulas, loop->iteration->operands[0]);
    const Formula step = formula_of(formulas, loop->iteration->operands[1]);
    Formula last = reach;
    if (step != KGEN_VALUE_ONE) {
        const Formula rises = operation(formulas, KGEN_STEP_NOT_NEGATIVE, step, KGEN_VALUE_ZERO);
        last = choice(formulas, rises, operation(formulas, KGEN_STEP_FLOOR_QUOTIENT, reach, step),
                      KGEN_VALUE_ZERO);
    }
    return last == NO_FORMULA ? KGEN_VALUE_ZERO : last;
}

Formula formula_of_choice(Formulas *formulas, const Value *value)
{
    return is_chosen(value) ? formula_of_path(formulas, value->origin->path) : NO_FORMULA;
}
