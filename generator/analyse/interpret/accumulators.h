/* Finds misuse of a reduction's accumulator. model.h defines the terms.
 *
 * A serial loop hands each call the running value, but a wrapper hands it the identity. The results
 * agree if the call only combines its own contribution into the accumulator, by the reduction's
 * operator. So each value is tagged with how it depends on the running value (see Running in
 * machine.h). It is a misuse if a tagged value decides anything else, as in `out[(*count)++] =
 * x[i]`.
 *
 * Whether a choice by the running value takes the right value is left to trial/reductions.h. */
#ifndef KGEN_ACCUMULATORS_H
#define KGEN_ACCUMULATORS_H

#include "analyse/interpret/machine.h"

/* Whether it is 0 or 1. */
bool is_truth(Polynomial number);

/* Each running_of_... gives the tag of a result. `right` is NULL for a unary operator. */
Running running_of_operator(Machine *machine, Operator operation, const Value *left,
                            const Value *right);
Running running_of_conversion(Machine *machine, const Value *value, Type type);
Running running_of_primitive(Machine *machine, const Function *primitive,
                             const Value *const *arguments, size_t count, Running modelled);
/* The tag of a value that is computed from both, or is one of the two. */
Running merge_running(Machine *machine, Running a, Running b);
/* For a struct, the merged tags of all its members. */
Running running_of_whole(Machine *machine, const Value *value, Type type);
/* The tag of a value that differs between two paths. */
Running running_of_choice(Machine *machine, const Value *const values[2],
                          const Path *const paths[2]);
Running mixed_running(const Machine *machine, Running running);
/* A half type's function is followed in floats if it gets a running value. The arguments end with
 * NULL. */
const Function *callee_to_follow(Machine *machine, const Function *function,
                                 const Value *const *arguments);

/* Only the first misuse of each reduction is kept. */
void note_misuse(const Machine *machine, Parameter *reduction, MisuseKind kind, Location where);
/* For what leaves the call: a stored value, an address, or the condition of a store. */
void note_escape(const Machine *machine, Running running);
/* For what goes where kgen cannot see its use. */
void note_lost(const Machine *machine, Running running);
void note_loop_condition(const Machine *machine, Running running);
/* For a store to the accumulator of `reduction`, which may be NULL. Sets its `assigned_at`. */
void note_accumulator_store(Machine *machine, Parameter *reduction, const Value *value, Type type);
/* For an access to an accumulator that may lie outside it. */
void note_stray_access(const Machine *machine, const Target *target, Type type);
/* For what an accumulator is left with. */
void check_stored(const Machine *machine, Parameter *reduction, Running running);
/* When the call has ended. */
void check_result(Machine *machine, const Region *accumulator);

#endif
