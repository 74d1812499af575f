/* Constructors of abstract values, the regions of arrays and globals, and the join. */
#include "analyse/interpret/values.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/constraints.h"
#include "analyse/interpret/leaks.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/value_uses.h"

#include <inttypes.h>

enum { MOST_TARGETS = 8 };

const Value unknown_value = {.kind = VALUE_UNKNOWN};

static Value *new_value(Value model)
{
    Value *value = NEW(Value);
    *value = model;
    return value;
}

const Value *tagged(const Value *value, const Origin *origin, Running running)
{
    if (value->origin == origin && value->running.kind == running.kind &&
        value->running.reduction == running.reduction &&
        value->running.compared_with == running.compared_with &&
        value->running.is_address == running.is_address &&
        value->running.element == running.element &&
        value->running.may_be_dropped == running.may_be_dropped)
        return value;
    Value *copy = new_value(*value);
    copy->origin = origin;
    copy->running = running;
    return copy;
}

const Value *tagged_like(const Value *value, const Value *model)
{
    return tagged(value, origin_of(model), model->running);
}

/* Whether the polynomial is one symbol, all of whose values the type has. */
static bool always_fits(Polynomial number, Type type)
{
    const Symbol *symbol = only_symbol(number);
    if (!symbol)
        return false;
    const Type own = symbol->type;
    return (symbol->kind <= SYMBOL_UNKNOWN || symbol->kind == SYMBOL_WRAPPED) &&
           (own.kind == type.kind ? own.size <= type.size
                                  : own.kind != TYPE_SIGNED && own.size < type.size);
}

const Value *integer_value(Machine *machine, Type type, Polynomial number, bool is_exact)
{
    int64_t constant = 0;
    if (is_number(number, &constant) && !fits_type(constant, type) && type.size < OFFSET_TYPE.size)
        number = make_operation(&machine->symbols, SYMBOL_WRAPPED, type, number, ZERO);
    if (number.is_lost)
        number = make_unknown(&machine->symbols, type);
    is_exact = is_number(number, &constant) ? fits_type(constant, type)
                                            : is_exact || always_fits(number, type);
    return new_value(
        (Value){.kind = VALUE_INTEGER, .type = type, .number = number, .is_exact = is_exact});
}

const Value *pointer_value(Region *region, Polynomial offset)
{
    Value *pointer = new_value((Value){.kind = VALUE_POINTER, .type = POINTER_TYPE});
    PUSH(pointer->targets, {region, offset, NULL});
    return pointer;
}

const Value *null_pointer(void)
{
    static Region nothing = {.kind = REGION_NOTHING};
    return pointer_value(&nothing, ZERO);
}

const Value *any_value(Machine *machine, Type type)
{
    return is_integer_type(type) ? integer_value(machine, type, LOST, true) : &unknown_value;
}

static Region *outer_region(Machine *machine, Region wanted)
{
    EACH(known, machine->outer)
        if ((*known)->variable == wanted.variable && (*known)->parameter == wanted.parameter &&
            (*known)->member_offset == wanted.member_offset)
            return *known;
    Region *region = NEW(Region);
    *region = wanted;
    PUSH(machine->outer, region);
    return region;
}

Region *global_region(Machine *machine, const Variable *variable)
{
    return outer_region(machine, (Region){.kind = REGION_GLOBAL, .variable = variable});
}

const Member *member_at(const Parameter *parameter, int64_t offset)
{
    EACH(member, parameter->members)
        if (member->offset == offset)
            return member;
    return NULL;
}

Array array_of_region(const Kernel *kernel, const Region *region)
{
    if (region->kind == REGION_GLOBAL)
        return (Array){.name = region->variable->name};
    const Parameter *parameter = &kernel->parameters.items[region->parameter];
    Array array = {.name = parameter->name,
                   .parameter = region->parameter,
                   .is_member = !parameter->is_pointer,
                   .member_offset = region->member_offset,
                   .element_size = (int64_t)parameter->element_size,
                   .element_padding = parameter->element_padding,
                   .is_restrict = parameter->is_restrict,
                   .is_const = parameter->has_const_elements};
    const Member *member = member_at(parameter, region->member_offset);
    if (member) {
        array.name = member->name;
        array.element_size = member->element_size;
        array.element_padding = member->element_padding;
        array.is_restrict = member->is_restrict;
        array.is_const = member->is_const;
    } else if (array.is_member) {
        array.name = format("(%s+%" PRId64 ")", parameter->name, region->member_offset);
    }
    return array;
}

const Value *argument_value(Machine *machine, int parameter, int64_t offset, Type type)
{
    if (type.kind != TYPE_OBJECT && type.kind != TYPE_ARRAY)
        note_argument_read(machine, parameter, offset, type);
    if (is_same_type(type, POINTER_TYPE))
        return pointer_value(outer_region(machine, (Region){.kind = REGION_ARRAY,
                                                            .parameter = parameter,
                                                            .member_offset = offset}),
                             ZERO);
    if (type.kind == TYPE_OBJECT || type.kind == TYPE_ARRAY)
        return new_value((Value){
            .kind = VALUE_ARGUMENT, .type = type, .parameter = parameter, .offset = offset});
    if (!is_integer_type(type))
        return tagged(&unknown_value, &constant_origin, (Running){0});
    const Parameter *holder = &machine->kernel->parameters.items[parameter];
    const Member *member = member_at(holder, offset);
    const char *name = member   ? member->name
                       : offset ? format("(%s+%" PRId64 ")", holder->name, offset)
                                : holder->name;
    const Symbol model = {.kind = SYMBOL_ARGUMENT,
                          .type = type,
                          .name = name,
                          .position = parameter,
                          .offset = offset};
    return integer_value(machine, type, make_symbol(&machine->symbols, model), true);
}

Polynomial exact_number(Machine *machine, const Value *integer)
{
    if (integer->is_exact)
        return integer->number;
    const Polynomial wrapped =
        make_operation(&machine->symbols, SYMBOL_WRAPPED, integer->type, integer->number, ZERO);
    if (!wrapped.is_lost)
        return wrapped;
    use_as_value(machine, integer);
    return make_unknown(&machine->symbols, integer->type);
}

bool is_constant_value(const Value *value, int64_t *number)
{
    return value->kind == VALUE_INTEGER && is_number(value->number, number);
}

static const Target *target_in(const Value *pointer, const Region *region)
{
    EACH(target, pointer->targets)
        if (target->region == region)
            return target;
    return NULL;
}

bool is_same_value(const Value *a, const Value *b)
{
    if (a == b || a->kind != b->kind || a->targets.count != b->targets.count)
        return a == b;
    EACH(target, a->targets) {
        const Target *other = target_in(b, target->region);
        if (!other || !is_same_polynomial(target->offset, other->offset) ||
            target->constraints != other->constraints)
            return false;
    }
    return is_same_type(a->type, b->type) && is_same_polynomial(a->number, b->number) &&
           a->is_exact == b->is_exact && a->if_true == b->if_true && a->if_false == b->if_false &&
           a->region == b->region && a->writes == b->writes && a->parameter == b->parameter &&
           a->offset == b->offset;
}

static Polynomial either(Machine *machine, Type type, Polynomial a, const Constraint *a_constraints,
                         Polynomial b, const Constraint *b_constraints)
{
    if (is_same_polynomial(a, b))
        return a;
    Symbols *symbols = &machine->symbols;
    const Polynomial one =
        make_operation(symbols, SYMBOL_EITHER, type, narrow(symbols, a, a_constraints),
                       narrow(symbols, b, b_constraints));
    return one.is_lost ? make_unknown(symbols, type) : one;
}

/* What holds if the joined value is true, or false: what holds on each side that can be so. */
static const Constraint *constraints_if(bool truth, const Value *const sides[2],
                                        const Constraint *const paths[2])
{
    const Constraint *constraints[2];
    bool can_be[2];
    for (size_t n = 0; n < 2; n++) {
        int64_t constant = 0;
        can_be[n] = !is_constant_value(sides[n], &constant) || (constant != 0) == truth;
        constraints[n] = with_constraints(paths[n], truth ? sides[n]->if_true : sides[n]->if_false);
    }
    return can_be[0] && can_be[1] ? common_constraints(constraints[0], constraints[1])
                                  : constraints[can_be[1]];
}

static const Value *join_integers(Machine *machine, const Value *a, const Constraint *a_constraints,
                                  const Value *b, const Constraint *b_constraints)
{
    const bool is_same = is_same_polynomial(a->number, b->number);
    const Polynomial number = is_same
                                  ? a->number
                                  : either(machine, a->type, exact_number(machine, a),
                                           a_constraints, exact_number(machine, b), b_constraints);
    Value *joined = new_value(
        *integer_value(machine, a->type, number, !is_same || (a->is_exact && b->is_exact)));
    joined->if_true = constraints_if(true, (const Value *[]){a, b},
                                     (const Constraint *[]){a_constraints, b_constraints});
    joined->if_false = constraints_if(false, (const Value *[]){a, b},
                                      (const Constraint *[]){a_constraints, b_constraints});
    return joined;
}

static const Value *join_pointers(Machine *machine, const Value *a, const Constraint *a_constraints,
                                  const Value *b, const Constraint *b_constraints)
{
    Value *joined = new_value((Value){.kind = VALUE_POINTER, .type = POINTER_TYPE});

    EACH(target, a->targets) {
        Target kept = {target->region, target->offset,
                       with_constraints(a_constraints, target->constraints)};
        const Target *other = target_in(b, target->region);
        if (other) {
            const Constraint *constraints = with_constraints(b_constraints, other->constraints);
            kept.offset = either(machine, OFFSET_TYPE, kept.offset, kept.constraints, other->offset,
                                 constraints);
            kept.constraints = common_constraints(kept.constraints, constraints);
        }
        PUSH(joined->targets, kept);
    }
    EACH(target, b->targets)
        if (!target_in(a, target->region))
            PUSH(joined->targets, {target->region, target->offset,
                                   with_constraints(b_constraints, target->constraints)});
    return joined->targets.count <= MOST_TARGETS ? joined : &unknown_value;
}

/* Whether the joined pointer still has each place that `a` and `b` have, so that no use of them is
 * lost. A `max` that returns a reference chooses so. */
static bool keeps_targets(const Value *a, const Value *b)
{
    if (a->kind != VALUE_POINTER || b->kind != VALUE_POINTER ||
        a->targets.count + b->targets.count > MOST_TARGETS)
        return false;
    EACH(target, a->targets) {
        const Target *other = target_in(b, target->region);
        if (other && !is_same_polynomial(target->offset, other->offset))
            return false;
    }
    return true;
}

static const Value *join_untagged(Machine *machine, const Value *a, const Constraint *a_constraints,
                                  const Value *b, const Constraint *b_constraints)
{
    if (is_same_value(a, b))
        return a;
    if (!keeps_targets(a, b)) {
        use_as_value(machine, a);
        use_as_value(machine, b);
    }
    if (a->kind == VALUE_INTEGER && b->kind == VALUE_INTEGER && is_same_type(a->type, b->type))
        return join_integers(machine, a, a_constraints, b, b_constraints);
    if (a->kind == VALUE_POINTER && b->kind == VALUE_POINTER)
        return join_pointers(machine, a, a_constraints, b, b_constraints);
    return &unknown_value;
}

const Value *join_values(Machine *machine, const Value *a, const Constraint *a_constraints,
                         const Value *b, const Constraint *b_constraints)
{
    if (a == b)
        return a;
    const Value *joined = join_untagged(machine, a, a_constraints, b, b_constraints);
    return tagged(joined, common_origin(origin_of(a), origin_of(b)),
                  running_of_join(machine, joined, a, b));
}

const Value *join_on_paths(Machine *machine, const Value *a, const State *a_state, const Value *b,
                           const State *b_state)
{
    const size_t mark = machine->symbols.count;
    const Value *joined = join_values(machine, a, a_state->constraints, b, b_state->constraints);
    if (a == b || (a->kind != VALUE_UNKNOWN && is_same_value(a, b)))
        return joined;
    note_choice(machine, joined->number, mark, a_state->path);
    EACH(target, joined->targets)
        note_choice(machine, target->offset, mark, a_state->path);
    const Value *const ways[] = {a, b};
    const Path *const paths[] = {a_state->path, b_state->path};
    const Running chosen = running_of_choice(machine, ways, paths);
    return tagged(joined, chosen_origin(ways, paths), chosen.kind ? chosen : joined->running);
}
