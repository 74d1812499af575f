/* What values are computed from, as far as that can differ between calls.
 *
 * Two calls that store to one element race only if they may store different values. `2 * x[j]` has
 * the one source x[j], so calls with the same j store the same. A source is listed only if the
 * value depends on it whichever way the call went. */
#ifndef KGEN_ORIGINS_H
#define KGEN_ORIGINS_H

#include "analyse/interpret/machine.h"

/* Of any value: an integer that a launch can compute is its own source. NULL if not known. */
const Origin *origin_of(const Value *value);
const Origin *literal_origin(double literal);
const Origin *loaded_origin(const Target *target);
/* Of the bytes from `offset` on. */
const Origin *partial_origin(const Origin *whole, int64_t offset);
/* Of what is computed from values of the two origins. */
const Origin *combined_origin(const Origin *a, const Origin *b);
/* Of what is one of the two. */
const Origin *common_origin(const Origin *a, const Origin *b);
const Origin *converted_origin(const Value *value, Type type);

extern const Origin constant_origin;

#endif
