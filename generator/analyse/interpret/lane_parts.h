/* Records, while the interpreter runs a function with lane loops, what each part of that function
 * stores and which variables it changes. ir/lane_code.h explains the parts. It also finds the
 * lengths of the loops that lanes share. */
#ifndef KGEN_INTERPRET_LANE_PARTS_H
#define KGEN_INTERPRET_LANE_PARTS_H

#include "analyse/interpret/machine.h"
#include "analyse/interpret/trip_count.h"

/* Around the evaluation of any node that has a `lane_part`. The first returns what the second
 * needs. */
OpenPart enter_lane_part(Machine *machine, const Ir *node);
void leave_lane_part(Machine *machine, OpenPart outer, const Value *value);

/* For a store to memory, an atomic, or anything else that must not be repeated. */
void note_lane_effect(Machine *machine);
void note_lane_change(Machine *machine, const Region *local, const Value *stored);
void note_lane_access(Machine *machine, Region *region, bool is_store);
void note_lane_subscript(Machine *machine, const Region *local);
/* For any loop that repeats. */
void note_lane_loop_length(Machine *machine, const Ir *loop, TripCount count);
/* When the call has ended. */
void finish_lane_parts(Machine *machine);

#endif
