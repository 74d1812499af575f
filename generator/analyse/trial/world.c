/* Loads and stores byte by byte, and makes up the numbers that a trial loads from its arrays. */
#include "analyse/trial/world.h"

#include <limits.h>
#include <math.h>

/* An address has the number of its block above its offset. Made-up arrays lie beyond all blocks. */
enum { OFFSET_BITS = 32, FIRST_MADE_UP = 1 << 24, LARGEST_BLOCK = 1 << 16, BYTES_IN_A_STEP = 16 };
enum { MOST_STEPS = 30000 };

Datum abandon(World *world)
{
    world->is_abandoned = true;
    return (Datum){0};
}

bool is_abandoned(const World *world)
{
    return world->is_abandoned || world->steps > MOST_STEPS;
}

Datum datum_of(World *world, Number number)
{
    return number.type.kind ? (Datum){.number = number} : abandon(world);
}

uint64_t scrambled(uint64_t key)
{
    enum { ROUNDS = 3, SHIFT = 29 };
    const uint64_t odd = 0x9e3779b97f4a7c15;
    for (int n = 0; n < ROUNDS; n++) {
        key = (key + 1) * odd;
        key ^= key >> SHIFT;
    }
    return key;
}

int64_t made_up_address(uint64_t key)
{
    return (int64_t)((uint64_t)2 * FIRST_MADE_UP + scrambled(key) % FIRST_MADE_UP) << OFFSET_BITS;
}

static bool is_made_up(int64_t address)
{
    return address >> OFFSET_BITS >= FIRST_MADE_UP && address < INT64_MAX - LARGEST_BLOCK;
}

void note_constant(World *world, double value)
{
    enum { LARGEST = 1 << 20 };
    Constants *tested = &world->tested;
    tested->has_sentinel |= !world->latest_array && world->trace.watched_loads.count && value <= 0;
    for (size_t n = 0; n < tested->count; n++)
        if (tested->items[n].value == value && tested->items[n].array == world->latest_array)
            return;
    if (fabs(value) <= LARGEST && tested->count < MOST_CONSTANTS) {
        tested->items[tested->count].value = value;
        tested->items[tested->count++].array = world->latest_array;
    }
}

void note_period(World *world, int64_t divisor)
{
    enum { LONGEST_PERIOD = 1 << 26 };
    const int64_t period = world->tested.period ? world->tested.period : 1;
    if (divisor > 1 && period % divisor && divisor <= LONGEST_PERIOD / period)
        world->tested.period = period * divisor;
}

/* Sometimes gives a tested constant or its neighbour, most often for the array that it was tested
 * with. Otherwise gives a NaN. */
static double near_constant(const World *world, uint64_t key)
{
    enum { OWN_ODDS = 2, OTHER_ODDS = 32 };
    static const int distances[] = {0, 0, 1, -1};
    const Constants *constants = &world->constants;
    for (size_t n = 0; n < constants->count; n++) {
        const size_t at = (world->seed / 2 + n) % constants->count;
        const bool is_own = constants->items[at].array == world->latest_array;
        key = scrambled(key);
        if ((is_own || !n) && key % (is_own ? OWN_ODDS : OTHER_ODDS) == 0)
            return constants->items[at].value + distances[scrambled(key) % COUNT_OF(distances)];
        if (is_own)
            break;
    }
    return NAN;
}

/* Small, so that ties happen, loops end and subscripts fit. */
static Number made_up_number(World *world, int64_t address, Type type)
{
    enum { VALUES = 8, QUARTERS = 4 };
    const uint64_t key = scrambled(world->seed ^ scrambled((uint64_t)address));
    const uint64_t other = scrambled(key);
    const bool is_negative = world->has_negatives && other % 2 && type.kind != TYPE_UNSIGNED;
    const int sign = is_negative ? -1 : 1;
    PUSH(world->trace.made_up_loads, {address, type});
    world->latest_array = address >> OFFSET_BITS;
    if (type.kind == TYPE_POINTER)
        return integer_number(type, made_up_address((uint64_t)address));
    if (type.kind == TYPE_BOOL)
        return integer_number(type, (int64_t)(key % 2));
    const Number constant = number_as(type, near_constant(world, other));
    if (constant.type.kind && (world->has_negatives || real_of(constant) >= 0))
        return constant;
    return type.kind == TYPE_FLOAT
               ? real_number(type, sign * (double)(key % ((uint64_t)2 * VALUES)) / QUARTERS)
               : integer_number(type, sign * (int64_t)(key % VALUES));
}

/* Any number will do for such a result, unless it may be computed from the running value. */
Datum invented_datum(World *world, uint64_t key, Type type)
{
    bool is_known = false;
    EACH(known, world->trace.invented)
        is_known |= *known == key;
    world->steps += (int64_t)world->trace.invented.count / BYTES_IN_A_STEP;
    if (!is_known && !world->trace.may_invent)
        return abandon(world);
    if (!is_known)
        PUSH(world->trace.invented, key);
    return type.kind ? load_datum(world, made_up_address(key), type) : (Datum){0};
}

static Byte *new_bytes(World *world, int64_t size)
{
    world->steps += size / BYTES_IN_A_STEP;
    if (size < 0 || size > LARGEST_BLOCK)
        abandon(world);
    return is_abandoned(world) ? NULL : arena_alloc((size_t)(size + 1) * sizeof(Byte));
}

int64_t new_block(World *world, int64_t size)
{
    PUSH(world->blocks, {new_bytes(world, size), size});
    return (int64_t)world->blocks.count << OFFSET_BITS;
}

Byte *bytes_at(World *world, int64_t address, int64_t size)
{
    const int64_t number = address >> OFFSET_BITS;
    const int64_t offset = (uint32_t)address;
    if (number < 1 || number > (int64_t)world->blocks.count ||
        size > world->blocks.items[number - 1].size - offset)
        abandon(world);
    return is_abandoned(world) ? NULL : world->blocks.items[number - 1].bytes + offset;
}

bool is_watched(const World *world, Number pointer)
{
    const int64_t number = pointer.integer >> OFFSET_BITS;
    if (pointer.type.kind != TYPE_POINTER || number < 1 || number > (int64_t)world->blocks.count)
        return false;
    const Block *block = &world->blocks.items[number - 1];
    const int64_t offset = (uint32_t)pointer.integer;
    return block->bytes && offset < block->size && block->bytes[offset].is_watched;
}

static Byte outer_byte(World *world, int64_t address)
{
    world->steps += (int64_t)world->stored.count / BYTES_IN_A_STEP / BYTES_IN_A_STEP;
    for (size_t n = world->stored.count; n-- && !is_abandoned(world);)
        if (world->stored_at.items[n] == address)
            return world->stored.items[n];
    return (Byte){.kind = BYTE_MADE_UP, .home = address};
}

static int bits_in_byte(Type type)
{
    return is_same_type(type, HALF_TYPE) ? 2 * CHAR_BIT : CHAR_BIT;
}

static Byte encoded(Number number, int64_t position)
{
    const int width = bits_in_byte(number.type);
    return (Byte){width == CHAR_BIT ? BYTE_KNOWN : BYTE_OF_HALF,
                  (uint16_t)(bits_of(number) >> position * width & ((1U << width) - 1)),
                  .home = number.integer};
}

static Number decoded(World *world, const Byte *bytes, Type type)
{
    if (bytes->is_watched) {
        PUSH(world->trace.watched_loads, {bytes->home, type});
        world->trace.may_invent = false;
        world->latest_array = 0;
    }
    const bool is_half = is_same_type(type, HALF_TYPE);
    if (bytes->kind != BYTE_MADE_UP && is_half != (bytes->kind == BYTE_OF_HALF))
        return (Number){0};
    uint64_t bits = 0;
    for (int64_t n = type.size; n--;) {
        if (!bytes[n].kind || bytes[n].kind != bytes->kind)
            return (Number){0};
        bits = bits << bits_in_byte(type) | bytes[n].value;
    }
    if (bytes->kind == BYTE_MADE_UP)
        return made_up_number(world, bytes->home, type);
    if (type.kind != TYPE_FLOAT)
        return integer_number(type, (int64_t)bits);
    const union {
        uint32_t bits;
        float real;
    } single = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double real;
    } wide = {bits};
    return real_number(type, type.size == sizeof(double) ? wide.real : single.real);
}

Datum converted_datum(World *world, Datum datum, Type type)
{
    const Number number = datum.bytes && datum.size == HALF_TYPE.size
                              ? decoded(world, datum.bytes, HALF_TYPE)
                              : datum.number;
    if (type.kind != TYPE_OBJECT || type.size != HALF_TYPE.size)
        return datum_of(world, converted_number(number, type));
    const Number half = datum_of(world, converted_number(number, HALF_TYPE)).number;
    Byte *bytes = new_bytes(world, type.size);
    for (int64_t n = 0; bytes && n < type.size; n++)
        bytes[n] = encoded(half, n);
    return (Datum){.bytes = bytes, .size = type.size};
}

/* A closure's first byte stands for a pointer. */
static bool is_link(Type type)
{
    return type.kind == TYPE_POINTER && type.size == 1;
}

Datum load_datum(World *world, int64_t address, Type type)
{
    const Byte *own = is_made_up(address) ? NULL : bytes_at(world, address, type.size);
    Byte *bytes = new_bytes(world, type.size);
    if (!bytes)
        return abandon(world);
    for (int64_t n = 0; n < type.size; n++)
        bytes[n] = own ? own[n] : outer_byte(world, address + n);
    if (type.kind >= TYPE_ARRAY)
        return (Datum){.bytes = bytes, .size = type.size};
    return datum_of(world, is_link(type) ? integer_number(type, bytes->home)
                                         : decoded(world, bytes, type));
}

void store_datum(World *world, int64_t address, Type type, Datum datum)
{
    Byte *own = is_made_up(address) ? NULL : bytes_at(world, address, type.size);
    const Type given = datum.number.type;
    if (own && own->is_watched)
        PUSH(world->trace.watched_stores, {(uint32_t)address, type});
    if (datum.bytes ? datum.size < type.size
                    : !given.kind || type.kind >= TYPE_ARRAY ||
                          (!is_same_type(given, type) && !is_link(type)))
        abandon(world);
    for (int64_t n = 0; n < type.size && !is_abandoned(world); n++) {
        const Byte byte = datum.bytes ? datum.bytes[n] : encoded(datum.number, n);
        if (own) {
            own[n] = byte;
        } else {
            PUSH(world->stored, byte);
            PUSH(world->stored_at, address + n);
        }
    }
}
