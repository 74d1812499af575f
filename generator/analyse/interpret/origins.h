/* The origin of a value: the loads and the integers that it is computed from, as far as those can
 * differ between calls. Each is a "source".
 *
 * Two calls that store to one element race only if they may store different values. `2 * x[j]` has
 * the one source x[j], so calls with the same j store the same value. A source is listed only if
 * the value depends on it on every path. */
#ifndef KGEN_ORIGINS_H
#define KGEN_ORIGINS_H

#include "analyse/interpret/machine.h"

/* An integer that a launch can compute is its own source. NULL if the origin is not known. */
const Origin *origin_of(const Value *value);
const Origin *literal_origin(double literal);
const Origin *loaded_origin(const Target *target);
/* Of the bytes from `offset` on. */
const Origin *partial_origin(const Origin *whole, int64_t offset);
/* Of what is computed from values of the two origins. */
const Origin *combined_origin(const Origin *a, const Origin *b);
/* Of what is one of the two. */
const Origin *common_origin(const Origin *a, const Origin *b);
/* The same, where the two paths meet. */
const Origin *chosen_origin(const Value *const ways[2], const Path *const paths[2]);
const Origin *converted_origin(const Value *value, Type type);
/* The same origin, of a floating-point number that has no fraction. */
const Origin *whole_origin(const Origin *origin);
/* Of what a counted loop has gathered, given that of one iteration. */
const Origin *first_iteration_origin(Symbols *symbols, const Origin *origin,
                                     const Symbol *iteration);

/* Whether a pointer comes from memory outside the call, and so leads to none of its variables. */
bool is_outer_address(const Value *pointer);
/* Whether it is sure to have no fraction. */
bool is_whole(const Value *value);
/* False if they are computed from different arrays. */
bool may_be_same_value(const Value *a, const Value *b);

extern const Origin constant_origin;
/* The origin of a value from memory outside the call, if no more is known. */
extern const Origin outer_origin;

#endif
