/* The memory of a trial: the call's own variables, and made-up data everywhere else.
 *
 * Made-up data follows from its address and a seed, so each load of it gives the same value. It has
 * no type until a number is loaded from it, which may be after it was copied as part of a struct.
 *
 * The bytes of the accumulator under test are "watched", and so are copies of them. The trace lists
 * the loads and stores of watched bytes. */
#ifndef KGEN_TRIAL_WORLD_H
#define KGEN_TRIAL_WORLD_H

#include "analyse/trial/numbers.h"

typedef struct {
    enum { BYTE_UNDEFINED, BYTE_KNOWN, BYTE_MADE_UP, BYTE_OF_HALF } kind;
    uint16_t value; /* the two bytes of a half hold the bits of a float */
    bool is_watched;
    int64_t home; /* the address that it was copied from, if it is made up or watched */
} Byte;

/* The value of an expression: a number, or else the bytes of an object. */
typedef struct {
    Number number;
    const Byte *bytes;
    int64_t size;
} Datum;

typedef struct {
    Byte *bytes;
    int64_t size;
} Block;

typedef struct {
    int64_t address;
    Type type;
} Place;

typedef LIST(Place) Places;

/* The constants that the code compares with. Made-up data takes them now and then, so that those
 * tests can hold. */
enum { MOST_CONSTANTS = 32 };

typedef struct {
    struct {
        double value;
        int64_t array; /* that was loaded from just before the test */
    } items[MOST_CONSTANTS];
    size_t count;
    bool has_sentinel; /* what is watched is compared with 0 or less */
    int64_t period;    /* a multiple of the constants that the code takes remainders by, or 0 */
} Constants;

/* What a call has done. */
typedef struct {
    Places watched_loads; /* of numbers, by their homes */
    Places watched_stores;
    Places made_up_loads;
    bool may_invent; /* no watched byte has been loaded yet, so results may be made up */
    LIST(uint64_t) invented;
} Trace;

typedef struct {
    uint64_t seed;
    bool has_negatives;
    Constants constants; /* from earlier trials */
    Constants tested;    /* with those of this one */
    LIST(Block) blocks;  /* the variables */
    LIST(Byte) stored;   /* outside them */
    LIST(int64_t) stored_at;
    int64_t latest_array; /* 0 after a load of what is watched */
    Trace trace;
    Location latest_update; /* of what is watched */
    double scale;           /* the largest finite result of a floating-point sum */
    int64_t steps;
    bool is_abandoned;
} World;

/* For whatever is undefined, or cannot be run: the trial then shows nothing. */
Datum abandon(World *world);
/* Also once it has taken too long. */
bool is_abandoned(const World *world);
/* Abandons the trial if the number is undefined. */
Datum datum_of(World *world, Number number);

/* A hash of the key, which serves as a random number. */
uint64_t scrambled(uint64_t key);
void note_constant(World *world, double value);
void note_period(World *world, int64_t divisor);
/* The result of what kgen cannot compute; `key` stands for that and its operands. */
Datum invented_datum(World *world, uint64_t key, Type type);
/* The address of a made-up array outside the call. */
int64_t made_up_address(uint64_t key);
/* The address of a new variable, whose bytes are undefined. */
int64_t new_block(World *world, int64_t size);
/* NULL, and the trial is abandoned, unless they lie in one variable. */
Byte *bytes_at(World *world, int64_t address, int64_t size);
bool is_watched(const World *world, Number pointer);

/* A conversion, which may be from or to the class of a half. */
Datum converted_datum(World *world, Datum datum, Type type);
Datum load_datum(World *world, int64_t address, Type type);
void store_datum(World *world, int64_t address, Type type, Datum datum);

#endif
