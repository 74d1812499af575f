/* Abstract values: how they are made, compared, and joined where two paths meet. Values are
 * immutable. Two integers join into a SYMBOL_EITHER, two pointers into one with the targets of
 * both, and anything else into an unknown value. */
#ifndef KGEN_INTERPRET_VALUES_H
#define KGEN_INTERPRET_VALUES_H

#include "analyse/interpret/machine.h"

extern const Value unknown_value;

/* The same value, with what origins.h and accumulators.h know of it. */
const Value *tagged(const Value *value, const Origin *origin, Running running);
const Value *tagged_like(const Value *value, const Value *model);

/* If `number` is lost, this gives an unknown value of the type. */
const Value *integer_value(Machine *machine, Type type, Polynomial number, bool is_exact);
const Value *pointer_value(Region *region, Polynomial offset);
const Value *null_pointer(void);
/* An unknown integer gets a symbol, so that it is the same at each use. */
const Value *any_value(Machine *machine, Type type);
/* What the kernel's parameter holds at that offset. */
const Value *argument_value(Machine *machine, int parameter, int64_t offset, Type type);
Region *global_region(Machine *machine, const Variable *variable);
/* The member that starts there, or NULL. */
const Member *member_at(const Parameter *parameter, int64_t offset);
/* With its name and its elements, but no accesses. */
Array array_of_region(const Kernel *kernel, const Region *region);

/* The integer's polynomial, wrapped into its type if it may not fit. */
Polynomial exact_number(Machine *machine, const Value *integer);
bool is_constant_value(const Value *value, int64_t *number);
bool is_same_value(const Value *a, const Value *b);
/* One of the two, each with the constraints of its path. */
const Value *join_values(Machine *machine, const Value *a, const Constraint *a_constraints,
                         const Value *b, const Constraint *b_constraints);
/* The same, where the two states meet. */
const Value *join_on_paths(Machine *machine, const Value *a, const State *a_state, const Value *b,
                           const State *b_state);

#endif
