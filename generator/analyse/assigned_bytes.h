/* The state of analyse/private_variables.c at one point of a function: which bytes of the local
 * variables are sure to be assigned, and the constants or addresses that they hold.
 *
 * These functions also record the first store, the first early load and the first use of the
 * address in each OuterVariable. */
#ifndef KGEN_ASSIGNED_BYTES_H
#define KGEN_ASSIGNED_BYTES_H

#include "ir/outlined_loop.h"

/* A local variable in one call. */
typedef struct {
    OuterVariable *outer; /* if it stands for one */
    int64_t size;
    bool has_escaped; /* its address has reached code that is not followed */
} Local;

typedef struct {
    Local *local;  /* that it points into; NULL if it is no such address */
    bool is_known; /* its number, or its offset there */
    int64_t number;
} KnownValue;

/* Bytes of a local that are sure to be assigned. */
typedef struct {
    Local *local;
    int64_t offset, size;
    KnownValue value;
} Cell;

typedef struct {
    bool is_live; /* some path leads here */
    LIST(Cell) cells;
} Assigned;

Assigned copy_of_assigned(const Assigned *state);
KnownValue load_known(Assigned *state, KnownValue address, Type type, Location where);
/* `is_sure` is false if a jump may pass it. */
void store_known(Assigned *state, KnownValue address, Type type, KnownValue value, bool is_sure,
                 Location where);
/* The address is kept, compared or made a number. */
void note_address_use(const Assigned *state, KnownValue address, Location where);
/* Code that is not followed gets the value. If it is an address, its variable escapes. */
void escape_value(Assigned *state, KnownValue value, Location where);
/* Drops the values, and keeps which bytes are assigned. */
void forget_values(Assigned *state, Location where);
/* Leaves in `into` what holds on both paths. True if that is less than before. */
bool join_assigned(Assigned *into, Assigned *other, Location where);

#endif
