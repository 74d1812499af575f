/* The call's own memory: its variables and temporaries, as a list of the writes to them. A path
 * that forks shares the list, so joining two paths takes only the writes since they parted. */
#ifndef KGEN_INTERPRET_LOCALS_H
#define KGEN_INTERPRET_LOCALS_H

#include "analyse/interpret/machine.h"

Region *new_local(Machine *machine, const Variable *variable);
/* Ends all but the oldest `kept` of the machine's locals. Writes after `start` may be dropped. */
void end_locals(Machine *machine, size_t kept, const Write *start);

const Write *with_write(const Write *writes, const Region *region, int64_t offset, Type type,
                        const Value *value);
const Value *read_local(Machine *machine, const Write *writes, const Region *region, int64_t offset,
                        Type type);

/* A run of an object's bytes that one write has left. */
typedef struct {
    int64_t offset;
    Type type;
    const Value *value;
} Part;

typedef LIST(Part) Parts;

/* Bytes that were never written are left out. Any other value than a local object is one part. */
Parts parts_of(Machine *machine, const Value *value, Type type);

State join_states(Machine *machine, State a, State b);
Outcome join_outcomes(Machine *machine, Outcome a, Outcome b);
/* The state on the way that a condition takes if it is true, or false. */
State assume(Machine *machine, State state, const Value *condition, bool truth);

#endif
