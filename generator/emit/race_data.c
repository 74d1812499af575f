#include "emit/race_data.h"

#include "emit/device_text.h"
#include "emit/intervals.h"

#include <inttypes.h>

static const char *number_text(int64_t number)
{
    return number == INT64_MIN ? "INT64_MIN" : format("%" PRId64, number);
}

static const char *place_text(kgen_place place)
{
    return format("{%d, %d, %s}", place.base, place.offset, number_text(place.more));
}

static void use_place(uint8_t *uses, kgen_place place)
{
    uses[place.base] |= KGEN_USE_AS_BASE;
    uses[place.offset] |= KGEN_USE_AS_NUMBER;
}

/* For each value, whether the table uses it as an array's base, as a number, or both. */
static const uint8_t *find_uses(const RaceTable *table)
{
    uint8_t *uses = arena_alloc(KGEN_MAX_VALUES);
    EACH(step, table->steps) {
        const uint16_t operands[] = {step->a, step->b, step->c};
        for (size_t n = 0; n < COUNT_OF(operands) && step->operation != KGEN_STEP_ARGUMENT; n++)
            uses[operands[n]] |= KGEN_USE_AS_NUMBER;
    }
    EACH(access, table->accesses) {
        use_place(uses, access->address);
        for (int n = 0; n < access->source_count; n++)
            use_place(uses, access->sources[n]);
        for (size_t n = 0; n < COUNT_OF(access->last_round); n++)
            uses[access->last_round[n]] |= KGEN_USE_AS_NUMBER;
        uses[access->condition] |= KGEN_USE_AS_NUMBER;
    }
    return uses;
}

static void add_step(json_t *data, const Kernel *kernel, const kgen_step *step, ptrdiff_t value,
                     const uint8_t *uses)
{
    static const char *const names[] = {
        "ARGUMENT",  "SUM",          "PRODUCT",      "QUOTIENT", "FLOOR_QUOTIENT",
        "REMAINDER", "POWER_OF_TWO", "AND",          "OR",       "XOR",
        "WRAP",      "CHECK",        "NOT_NEGATIVE", "CHOICE",   "INDEX"};
    const bool is_argument = step->operation == KGEN_STEP_ARGUMENT;
    json_t *item = add_item(data, "steps", new_data());
    set_text(item, "operation", names[step->operation]);
    set_number(item, "bits", step->bits);
    set_number(item, "a", is_argument ? argument_number(kernel, step->a) : step->a);
    set_number(item, "b", is_argument ? uses[value] : step->b);
    set_number(item, "c", step->c);
    set_text(item, "number", number_text(step->number));
    set_number(item, "value", value);
}

static void add_steps(json_t *data, const Kernel *kernel, const RaceTable *table)
{
    const uint8_t *uses = find_uses(table);
    long long arguments = 0;
    EACH(step, table->steps) {
        add_step(data, kernel, step, KGEN_FIRST_STEP + (step - table->steps.items), uses);
        arguments += step->operation == KGEN_STEP_ARGUMENT;
    }
    set_text(data, "name", kernel->name);
    set_number(data, "argument_count", arguments);
    set_number(data, "step_count", (long long)table->steps.count);
}

static void add_access(json_t *data, const kgen_access *access)
{
#define FLAG(name)                                                                                 \
    {                                                                                              \
        KGEN_ACCESS_##name, "KGEN_ACCESS_" #name                                                   \
    }
    static const FlagName flags[] = {FLAG(STORE), FLAG(WHOLE),    FLAG(COMPLETE), FLAG(EXACT),
                                     FLAG(COPY),  FLAG(MAY_KEEP), FLAG(ADDS),     {0, NULL}};
#undef FLAG
    json_t *item = add_item(data, "accesses", new_data());
    Strings sources = {0};
    for (int n = 0; n < access->source_count; n++)
        PUSH(sources, place_text(access->sources[n]));
    set_text(item, "array", c_escaped(access->array));
    set_text(item, "where", c_escaped(access->where));
    set_number(item, "element_size", access->element_size);
    set_number(item, "size", access->size);
    set_text(item, "address", place_text(access->address));
    set_number(item, "condition", access->condition);
    set_text(
        item, "last_rounds",
        format("%d, %d, %d", access->last_round[0], access->last_round[1], access->last_round[2]));
    set_text(item, "flags", flags_text(access->flags, flags));
    set_number(item, "source_count", access->source_count);
    set_strings(item, "sources", sources);
}

/* The data is many times the size of the text, so it lives in an arena of its own. */
static const char *render_races(const Kernel *kernel)
{
    Arena *lasting = arena_switch(NULL);
    json_t *data = new_data();
    add_steps(data, kernel, &kernel->races);
    EACH(access, kernel->races.accesses)
        add_access(data, access);
    set_number(data, "access_count", (long long)kernel->races.accesses.count);
    /* The identity is a hash of the table's own text. */
    set_text(data, "identity", "0");
    set_text(data, "identity",
             format("0x%016" PRIx64 "U", hash_text(render("descriptor/races", data))));
    const char *text = render("descriptor/races", data);
    Arena *scratch = arena_switch(lasting);
    text = format("%s", text);
    arena_free(scratch);
    return text;
}

static const char *render_tail(const Kernel *kernel)
{
    json_t *data = new_data();
    add_steps(data, kernel, &kernel->tail.table);
    set_number(data, "condition", kernel->tail.condition);
    set_number(data, "lanes", kernel->tail.lanes);
    return render("descriptor/tail", data);
}

void add_race_data(json_t *data, const Kernel *kernel)
{
    const bool has_tail = kernel->tail.is_known && kernel->tail.condition;
    set_text(data, "tail_text", has_tail ? render_tail(kernel) : "");
    set_text(data, "races_text", kernel->races.accesses.count ? render_races(kernel) : "");
}
