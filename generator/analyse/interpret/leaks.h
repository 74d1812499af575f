/* Keeps track of an accumulator's running value where the interpreter loses sight of it: behind a
 * pointer that it cannot trace, in a construct that it does not follow, or in a destructor. What
 * may come from there is tagged as the running value; see accumulators.h. */
#ifndef KGEN_INTERPRET_LEAKS_H
#define KGEN_INTERPRET_LEAKS_H

#include "analyse/interpret/machine.h"

/* The tag for what takes the place of a value that is lost: its own, or else that of an address
 * that leads to a running value. */
Running running_behind(Machine *machine, const Value *value, Type type);
/* The tag of `joined`, which takes the place of both values. */
Running running_of_join(Machine *machine, const Value *joined, const Value *a, const Value *b);
/* The tag of what is loaded through a pointer with this tag. */
Running running_through(Running pointer, Type type);
/* The tag of a construct that is not followed, given that of its operands. */
Running running_of_unfollowed(Machine *machine, const Ir *node, Running operands);

/* A destructor is run without its object, so it may use whatever any object holds. */
void note_member_store(Machine *machine, const Region *region, const Value *value);
void note_untraced_access(Machine *machine, bool is_store);
/* When the call has ended. */
void check_destructors(Machine *machine);

#endif
