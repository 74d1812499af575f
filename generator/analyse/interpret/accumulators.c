/* The rules by which tags pass through operators, conversions, vendors' functions and branches. A
 * tag stays RUNNING_COMBINED through the reduction's own operator, and otherwise becomes
 * RUNNING_MIXED. Under `+`, `*sum + x[i]` keeps its tag and `2 * *sum` is mixed. */
#include "analyse/interpret/accumulators.h"

#include "analyse/interpret/elements.h"
#include "analyse/interpret/leaks.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/subscripted.h"
#include "analyse/interpret/values.h"

#include <string.h>

void note_misuse(const Machine *machine, Parameter *reduction, MisuseKind kind, Location where)
{
    if (!reduction->misuse.kind && !machine->is_dry_run)
        reduction->misuse = (Misuse){kind, where};
}

static Running retagged(const Machine *machine, Running running, RunningKind kind)
{
    if (!running.kind || running.kind == kind || running.kind == RUNNING_MIXED)
        return running;
    Location *where = NEW(Location);
    *where = machine->where;
    running.kind = kind;
    running.where = where;
    return running;
}

Running mixed_running(const Machine *machine, Running running)
{
    return retagged(machine, running, RUNNING_MIXED);
}

Running merge_running(Machine *machine, Running a, Running b)
{
    if (!a.kind || !b.kind)
        return a.kind ? a : b;
    if (a.reduction != b.reduction)
        note_escape(machine, b);
    a.is_address = b.is_address = a.is_address && b.is_address;
    a.may_be_dropped = b.may_be_dropped = a.may_be_dropped || b.may_be_dropped;
    a.element = b.element = common_element(a.element, b.element);
    return a.kind >= b.kind ? a : b;
}

Running running_of_whole(Machine *machine, const Value *value, Type type)
{
    if (value->kind != VALUE_OBJECT || !count_role(machine->kernel, ROLE_REDUCE))
        return value->running;
    const Parts parts = parts_of(machine, value, type);
    Running running = {0};
    EACH(part, parts)
        running = merge_running(machine, running, part->value->running);
    return running;
}

static bool reduces_by(Running running, const char *operations)
{
    return running.reduction->operation && is_one_of(running.reduction->operation, operations);
}

static bool is_bool(Running running)
{
    return equal(running.reduction->element, "bool");
}

/* Whether the reduction keeps the greater of two values. For bools, | and + are the maximum, and &
 * and * are the minimum. */
static bool keeps_greater(Running running)
{
    return reduces_by(running, "maximum bit_or logical_or") ||
           (is_bool(running) && reduces_by(running, "add"));
}

static bool keeps_lesser(Running running)
{
    return reduces_by(running, "minimum bit_and logical_and") ||
           (is_bool(running) && reduces_by(running, "multiply"));
}

static Running kept_if(const Machine *machine, Running running, bool is_kept)
{
    return is_kept ? running : mixed_running(machine, running);
}

bool is_truth(Polynomial number)
{
    if (equals_number(number, 0) || equals_number(number, 1))
        return true;
    if (constant_term(number) == 1)
        number = minus(from_number(1), number);
    const Term *term = number.items;
    if (number.count != 1 || term->degree != 1 || term->coefficient != 1)
        return false;
    const Symbol *symbol = term->factors[0];
    if (symbol->kind == SYMBOL_EITHER)
        return is_truth(symbol->operands[0]) && is_truth(symbol->operands[1]);
    return symbol->type.kind == TYPE_BOOL ||
           (symbol->kind >= SYMBOL_WRAPPED && is_truth(symbol->operands[0]));
}

/* Whether the reduction acts like the operator `own`. Another one does only if the contribution is
 * 0 or 1. */
static bool chooses_like(Running running, const char *own, const Value *contribution)
{
    return reduces_by(running, own) || is_bool(running) ||
           (contribution->kind == VALUE_INTEGER && is_truth(contribution->number));
}

static Running compared(const Machine *machine, Running running, bool is_above,
                        const Value *compared_with)
{
    if (reduces_by(running, "bit_or bit_and logical_*") &&
        !chooses_like(running, "", compared_with))
        return mixed_running(machine, running);
    running.compared_with = compared_with;
    return retagged(machine, running, is_above ? RUNNING_ABOVE : RUNNING_BELOW);
}

Running running_of_operator(Machine *machine, Operator operation, const Value *left,
                            const Value *right)
{
    const Running none = {0};
    const Running running = merge_running(machine, left->running, right ? right->running : none);
    const bool compares = is_comparison(operation);
    if (running.is_address && compares)
        return none;
    if (!running.kind || running.is_address || operation == OPERATOR_UNKNOWN)
        return running;
    const bool chooses = keeps_greater(running) || keeps_lesser(running);
    if (operation == OPERATOR_NOT && running.kind > RUNNING_COMBINED)
        return retagged(machine, running,
                        running.kind == RUNNING_ABOVE ? RUNNING_BELOW : RUNNING_ABOVE);
    /* As in a determinant's sign, or a parity. */
    if (operation == OPERATOR_NEGATE)
        return kept_if(machine, running, reduces_by(running, "multiply"));
    if (operation == OPERATOR_COMPLEMENT)
        return kept_if(machine, running, reduces_by(running, "bit_xor"));
    /* As in tests for a NaN, or for a result that can no longer change. */
    if (operation == OPERATOR_NOT || operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL)
        return kept_if(machine, running,
                       chooses || (is_bool(running) && reduces_by(running, "bit_xor")));
    const bool is_left = left->running.kind;
    if (running.kind != RUNNING_COMBINED || !right)
        return mixed_running(machine, running);
    /* The greater of two running maxima is one too. */
    if (is_left && right->running.kind)
        return kept_if(machine, running, compares && reduces_by(running, "minimum maximum"));
    const Value *contribution = is_left ? right : left;
    switch (operation) {
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
        return compared(machine, running, !is_left, contribution);
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
        return compared(machine, running, is_left, contribution);
    case OPERATOR_ADD:
        return kept_if(machine, running, reduces_by(running, "add"));
    case OPERATOR_SUBTRACT:
        return kept_if(machine, running, is_left && reduces_by(running, "add"));
    case OPERATOR_MULTIPLY:
        return kept_if(
            machine, running,
            reduces_by(running, "multiply") ||
                (reduces_by(running, "logical_and") && chooses_like(running, "", contribution)));
    case OPERATOR_DIVIDE:
        return kept_if(machine, running,
                       is_left && left->kind != VALUE_INTEGER && reduces_by(running, "multiply"));
    case OPERATOR_SHIFT_LEFT:
        return kept_if(machine, running, is_left && reduces_by(running, "multiply"));
    case OPERATOR_AND:
        return kept_if(machine, running,
                       keeps_lesser(running) && chooses_like(running, "bit_and", contribution));
    case OPERATOR_OR:
        return kept_if(machine, running,
                       keeps_greater(running) && chooses_like(running, "bit_or", contribution));
    case OPERATOR_XOR:
        return kept_if(machine, running, reduces_by(running, "bit_xor"));
    default:
        return mixed_running(machine, running);
    }
}

/* A conversion that cuts off a fraction mixes the tag: `*count += -0.5` takes 1 from a running
 * count of 5, but nothing from 0. */
Running running_of_conversion(Machine *machine, const Value *value, Type type)
{
    Running running = value->running;
    if (type.kind == TYPE_BOOL)
        return running.is_address ? (Running){0} : running;
    if (value->kind == VALUE_POINTER || value->kind == VALUE_OBJECT)
        return running_behind(machine, value, value->type);
    if (running.kind != RUNNING_COMBINED || running.is_address || !is_integer_type(type))
        return running;
    if (value->kind != VALUE_UNKNOWN)
        return kept_if(machine, running,
                       type.size >= value->type.size ||
                           type.size >= (int64_t)running.reduction->element_size);
    const bool is_cut = reduces_by(running, "add multiply") && !is_whole(value);
    running.is_truncated = is_cut && is_integer_type(running.reduction->element_type);
    return kept_if(machine, running,
                   !reduces_by(running, "add multiply") ||
                       (!is_cut && is_integer_type(running.reduction->element_type)));
}

/* Vendors spell an operation in many ways, such as __fadd_rn and __hadd, so a part of the name
 * decides. The first row that matches counts. */
static bool is_kept_by(const Function *primitive, Running running, size_t argument)
{
    enum { ANY = -1 };
    static const struct {
        const char *part, *operations;
        int argument;
    } known[] = {{"max", "maximum bit_or logical_or", ANY},
                 {"min", "minimum bit_and logical_and", ANY},
                 {"fma", "add", 2},
                 {"sad", "add", 2},
                 {"dp4a", "add", 2},
                 {"dp2a", "add", 2},
                 {"add", "add", ANY},
                 {"sub", "add", 0},
                 {"mul", "multiply", ANY},
                 {"div", "multiply", 0},
                 {"ldexp", "multiply", 0}};
    /* These convert, test for a NaN, or pass the value on. */
    const char *const neutral[] = {"half",      "bfloat", "2float",   "2double", "make_",
                                   "isnan",     "isinf",  "isfinite", "move",    "forward",
                                   "addressof", "expect", "operator"};
    if (primitive->reductions)
        return reduces_by(running, primitive->reductions) || is_bool(running);
    for (size_t n = 0; n < COUNT_OF(neutral); n++)
        if (strstr(primitive->name, neutral[n]))
            return true;
    for (size_t n = 0; n < COUNT_OF(known); n++)
        if (strstr(primitive->name, known[n].part))
            return reduces_by(running, known[n].operations) &&
                   (known[n].argument == ANY || known[n].argument == (int)argument);
    return primitive->effects;
}

/* `size` is the last argument of memcpy or memset. A struct may be filled in part. */
static bool fits_accumulator(const Target *target, const Value *size)
{
    const Parameter *reduction = target->region->reduction;
    int64_t bytes = 0;
    return is_constant_value(size, &bytes)
               ? constant_term(target->offset) + bytes <= (int64_t)reduced_bytes(reduction)
               : !reduction->operation || reduction->length;
}

static bool leads_to_accumulator(const Value *pointer)
{
    return pointer->targets.count == 1 && pointer->targets.items[0].region->reduction;
}

const Function *callee_to_follow(Machine *machine, const Function *function,
                                 const Value *const *arguments)
{
    for (; function->in_floats && *arguments; arguments++)
        if (running_behind(machine, *arguments, (*arguments)->type).kind)
            return function->in_floats;
    return function;
}

/* kgen cannot follow a running value through a half type's function that has no float version.
 * Those saturate, round off, or take pairs. */
static void check_half_argument(Machine *machine, const Function *primitive, const Value *argument)
{
    const char *name = primitive->name;
    if (!is_one_of(name, "__h* operator*") && !strstr(name, "half") && !strstr(name, "bfloat"))
        return;
    const Running running = running_behind(machine, argument, argument->type);
    if (running.kind && running.reduction->operation &&
        is_same_type(running.reduction->element_type, HALF_TYPE))
        note_lost(machine, running);
}

Running running_of_primitive(Machine *machine, const Function *primitive,
                             const Value *const *arguments, size_t count, Running modelled)
{
    const bool is_ordered = primitive->effects & EFFECT(ORDERED);
    const bool takes_size = strstr(primitive->name, "memcpy") || strstr(primitive->name, "memset");
    for (size_t n = 0; n < count; n++) {
        const Running running = arguments[n]->running;
        if (is_ordered)
            note_escape(machine, running);
        check_half_argument(machine, primitive, arguments[n]);
        EACH(target, arguments[n]->targets) {
            Parameter *reduction = target->region->reduction;
            if (reduction && is_ordered && strstr(primitive->name, "tomic"))
                note_misuse(machine, reduction, MISUSE_ATOMIC, machine->where);
            if (reduction && takes_size && !fits_accumulator(target, arguments[count - 1]))
                note_misuse(machine, reduction, reduction->length ? MISUSE_OUTSIDE : MISUSE_OVERRUN,
                            machine->where);
        }
        /* Of such a copy, the model shows neither what is loaded nor where it goes. */
        if (n == 1 && count == 3 && takes_size && !leads_to_accumulator(arguments[0]))
            note_lost(machine, running_behind(machine, arguments[n], POINTER_TYPE));
        if (running.kind && !running.is_address && !is_kept_by(primitive, running, n))
            return mixed_running(machine, running);
    }
    return modelled;
}

/* The address of an accumulator counts too, because std::max chooses between references. */
static bool is_running_value(const Value *value)
{
    return value->running.kind || leads_to_accumulator(value);
}

/* Whether combining it with any running value gives itself. */
static bool is_absorbing(Parameter *reduction, const Value *value)
{
    const Running running = {.reduction = reduction};
    const Origin *origin = value->origin;
    int64_t integer = 0;
    const bool is_integer = is_constant_value(value, &integer);
    if (!is_integer && !(origin && origin->is_literal))
        return false;
    const double constant = is_integer ? (double)integer : origin->literal;
    if (is_bool(running))
        return constant ? keeps_greater(running) : keeps_lesser(running);
    return constant ? constant == 1 && reduces_by(running, "logical_or")
                    : reduces_by(running, "logical_and bit_and");
}

/* The tag after a branch whose condition does not depend on the running value. */
static Running running_of_independent_choice(Running own, const Value *const values[2])
{
    for (size_t n = 0; own.kind && n < 2; n++)
        own.may_be_dropped |= !values[n]->running.kind && !is_absorbing(own.reduction, values[n]);
    return own;
}

/* The latest point on a path whose condition depends on a running value. `budget` limits the
 * search. */
static const Path *latest_test(const Path *path, int *budget)
{
    for (; path && --*budget > 0; path = path->before)
        if (path->other ? latest_test(path->before, budget) != latest_test(path->other, budget)
                        : path->condition && path->condition->running.kind)
            break;
    return path;
}

/* Whether both ways lie on one side of each test of the running value, as the ways of `abs` do in
 * `*ok && abs(k) < 5`. The cpu backend's halves choose so in each operation. */
static bool is_inner_choice(Running test, const Path *const paths[2])
{
    enum { LONGEST_SEARCH = 1000 };
    int budget = LONGEST_SEARCH;
    return (reduces_by(test, "logical_*") ||
            is_same_type(test.reduction->element_type, HALF_TYPE)) &&
           latest_test(paths[0], &budget) == latest_test(paths[1], &budget);
}

/* Only min, max and the logical operators may branch on the running value. If one comparison
 * decides the branch, this also checks that it takes the right one of the two values. */
Running running_of_choice(Machine *machine, const Value *const values[2],
                          const Path *const paths[2])
{
    const Running own = merge_running(machine, values[0]->running, values[1]->running);
    const Path *path = paths[0] && paths[0]->running.kind ? paths[0] : paths[1];
    if (!path || !path->running.kind)
        return running_of_independent_choice(own, values);
    const Running test = path->running;
    if (is_inner_choice(test, paths))
        return own;
    const Running chosen = merge_running(
        machine, own,
        (Running){RUNNING_COMBINED, test.reduction, test.where, .element = test.element});
    const bool is_logical = values[0]->type.kind == TYPE_BOOL;
    if (test.kind == RUNNING_MIXED || (!keeps_greater(test) && !keeps_lesser(test) &&
                                       !(is_logical && reduces_by(test, "multiply"))))
        return mixed_running(machine, chosen);
    const RunningKind kind = path->condition ? path->condition->running.kind : RUNNING_NONE;
    const Value *here = values[path != paths[0]];
    const Value *there = values[path == paths[0]];
    if ((kind != RUNNING_ABOVE && kind != RUNNING_BELOW) || !are_opposite(paths[0], paths[1]) ||
        is_running_value(here) == is_running_value(there) || is_logical)
        return chosen;
    const Value *taken = is_running_value(here) ? there : here;
    const Value *compared_with = path->condition->running.compared_with;
    /* As in a test for a sentinel. */
    int64_t constant = 0;
    if (compared_with && (is_constant_value(compared_with, &constant) ||
                          (compared_with->origin && compared_with->origin->is_literal)))
        return chosen;
    if (compared_with && !may_be_same_value(taken, compared_with))
        return mixed_running(machine, chosen);
    const bool takes_greater = ((kind == RUNNING_ABOVE) == path->truth) == is_running_value(here);
    return kept_if(machine, chosen, takes_greater ? keeps_greater(test) : keeps_lesser(test));
}

void note_escape(const Machine *machine, Running running)
{
    if (running.kind)
        note_misuse(machine, running.reduction, MISUSE_ESCAPE, machine->where);
}

void note_lost(const Machine *machine, Running running)
{
    if (running.kind)
        note_misuse(machine, running.reduction, MISUSE_LOST, machine->where);
}

/* A loop may test the running value in a search that stops once its result cannot change, or in a
 * user's combiner that walks through its own struct. */
void note_loop_condition(const Machine *machine, Running running)
{
    if (running.kind && running.reduction->operation && !keeps_greater(running) &&
        !keeps_lesser(running) && !reduces_by(running, "multiply"))
        note_escape(machine, running);
}

/* A store under a test of the running value is left to the trials. */
void note_accumulator_store(Machine *machine, Parameter *reduction, const Value *value, Type type)
{
    const Path *path = machine->state.path;
    if (!reduction || machine->is_dry_run || (path && path->running.reduction == reduction))
        return;
    const Running running = running_of_whole(machine, value, type);
    /* As in `*any = p && *any`. */
    if (running.may_be_dropped && reduces_by(running, "logical_*"))
        note_misuse(machine, reduction, MISUSE_OPERATOR, machine->where);
    if (!reduction->assigned_at.line &&
        (running.kind ? running.may_be_dropped : !is_absorbing(reduction, value)))
        reduction->assigned_at = machine->where;
}

/* A struct may hold an array, and any object may be used byte by byte. */
void note_stray_access(const Machine *machine, const Target *target, Type type)
{
    Parameter *reduction = target->region->reduction;
    int64_t offset = 0;
    if (reduction && (is_number(target->offset, &offset) || may_be_other_element(target) ||
                      (type.size >= (int64_t)reduction->element_size && type.kind != TYPE_OBJECT)))
        note_misuse(machine, reduction, MISUSE_OVERRUN, machine->where);
}

/* A combiner may do anything to its own accumulator. */
void check_stored(const Machine *machine, Parameter *reduction, Running running)
{
    if (running.kind && running.reduction != reduction)
        note_misuse(machine, running.reduction, MISUSE_ESCAPE, *running.where);
    else if (reduction->operation && running.kind > RUNNING_COMBINED)
        note_misuse(machine, reduction, running.is_truncated ? MISUSE_FRACTION : MISUSE_OPERATOR,
                    *running.where);
}

void check_result(Machine *machine, const Region *accumulator)
{
    for (const Write *write = machine->state.writes; write; write = write->older) {
        if (write->region != accumulator)
            continue;
        check_stored(machine, accumulator->reduction,
                     running_of_whole(machine, write->value, write->type));
        if (write->type.size == accumulator->variable->type.size)
            return;
    }
}
