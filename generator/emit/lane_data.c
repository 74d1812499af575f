#include "emit/lane_data.h"

#include "emit/call_text.h"
#include "emit/device_text.h"
#include "emit/input_text.h"
#include "emit/kernel_data.h"
#include "emit/window_data.h"
#include "plan/lane_loops.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Module *module;
    const char *input; /* its path, escaped */
    const Kernel *kernel;
    bool is_on_host;
    const Map *macros; /* the user's */
} Copier;

static json_t *with_names(const Copier *copier, json_t *data)
{
    set_text(data, "input", copier->input);
    set_text(data, "name", copier->kernel->name);
    return data;
}

static const char *text_of(const Copier *copier, TextRange range)
{
    return edited_text(copier->module, range, true, copier->input);
}

/* Without the insertions at its two ends. */
static const char *text_within(const Copier *copier, TextRange range)
{
    return edited_text(copier->module, range, false, copier->input);
}

static const char *sweep_text(const Kernel *iteration, const Sweep *sweep)
{
    return format("{%s, %s, %lld}", bytes_into(iteration, sweep->array, sweep->start),
                  device_text(iteration, sweep->stride, false), (long long)sweep->size);
}

/* The pairs of accesses that the device compares, to learn whether iterations are independent. */
static void add_pairs(json_t *data, const SharedLoop *shared)
{
    const Kernel *iteration = shared->part->loop->iteration;
    EACH(pair, shared->pairs) {
        json_t *item = add_item(data, "pairs", new_data());
        set_text(item, "store", sweep_text(iteration, pair->store));
        set_text(item, "other", sweep_text(iteration, pair->other));
        /* If one iteration may reach an element through both arrays, it cannot run on copies. */
        set_flag(item, "must_be_apart",
                 pair->store->array != pair->other->array &&
                     iteration->accesses.dependences.depends_on_overlap);
    }
}

/* A lane loop's variables exist only on the device, so its window's conditions are tested there. */
static void add_conditions(json_t *data, const Window *window)
{
    const Kernel *iteration = window->kernel;
    const Polynomial counter = from_symbol(iteration->accesses.indices[0]);
    EACH(condition, window->conditions) {
        const Array *array = condition->array;
        const bool is_range = condition->kind == CONDITION_WITHIN;
        json_t *item = add_item(data, is_range ? "within" : "multiples", new_data());
        const Polynomial value = plus(condition->value, scaled(counter, condition->stride));
        set_text(item, "value", device_text(iteration, value, false));
        set_number(item, "low", condition->low);
        set_number(item, "high", condition->high);
        set_number(item, "unit", condition->unit);
        set_text(item, "pointer",
                 array ? argument_text(iteration, part_of_array(array)) : "nullptr");
        set_flag(item, "is_optional", array && array->is_optional);
    }
}

/* A held array stays in the lane's registers from one loop to the next. It is loaded into those and
 * copied from there to its buffer, so the window itself does not load it. */
static void add_lane_window(json_t *data, const Kernel *iteration, const LaneWindow *lanes)
{
    Window *window = NEW(Window);
    *window = *lanes->window;
    window->arrays.items = NULL;
    window->arrays.count = 0;
    EACH(copied, lanes->window->arrays) {
        WindowArray own = *copied;
        EACH(held, lanes->held)
            own.loads.count = held->copied == copied ? 0 : own.loads.count;
        PUSH(window->arrays, own);
    }
    add_window_data(data, iteration, &(Variant){.window = window});
    EACH(held, lanes->held) {
        const Copy *load = held->copied->loads.items;
        json_t *item = add_item(data, "held", new_data());
        set_number(item, "slot", held->slot);
        set_number(item, "buffer", held->copied - lanes->window->arrays.items);
        set_number(item, "position", load->position);
        set_number(item, "size", load->size);
        set_text(item, "address", bytes_into(window->kernel, held->copied->array, load->start));
    }
    set_number(data, "warp_group", lanes->warp_group);
    set_number(data, "block_group", lanes->block_group);
    add_conditions(data, window);
}

/* The reductions whose first value can force the loop to run serially: a minimum or a maximum that
 * starts as a NaN, and a flag that starts as neither 0 nor 1. */
static void add_starts(json_t *data, const Kernel *iteration)
{
    EACH(parameter, iteration->parameters) {
        const char *operation = parameter->operation ? parameter->operation : "";
        const bool is_flag = starts_with(operation, "logical_");
        const bool may_be_nan =
            is_one_of(operation, "minimum maximum") && !is_integer_type(parameter->element_type);
        if (!is_flag && !may_be_nan)
            continue;
        json_t *item = add_item(data, "starts", new_data());
        set_text(item, "kind", is_flag ? "flag" : "extreme");
        set_text(item, "parameter", parameter->name);
    }
}

/* A loop's body is a kernel of its own, whose parameters are the counter, the accumulators and then
 * the other variables that it uses. Those last are passed only if a window needs stand-ins for
 * them; otherwise the lambda captures them. */
static json_t *iteration_data(const SharedLoop *shared)
{
    Kernel iteration = *shared->part->loop->iteration;
    if (!shared->window.window)
        iteration.parameters.count = 1 + shared->part->loop->accumulators.count;
    json_t *data = call_data(&iteration);
    set_text(data, "call", call_text(&iteration, &(Variant){0}, (Strings){0}));
    EACH(parameter, iteration.parameters) {
        json_t *item = add_item(data, "declared", new_data());
        set_text(item, "parameter", parameter->name);
        set_flag(item, "is_total", parameter->role == ROLE_REDUCE);
    }
    add_starts(data, &iteration);
    if (shared->window.window)
        add_lane_window(data, &iteration, &shared->window);
    return data;
}

/* The user's macros that would change kgen's text for a loop. To find them, this renders the loop
 * with the user's parts left empty, and looks up each word. */
static Strings clashing_macros(const Copier *copier, json_t *data)
{
    static const char *const texts[] = {"start", "limit", "amount", "body"};
    for (size_t n = 0; n < COUNT_OF(texts); n++)
        set_text(data, texts[n], "");
    Strings names = {0};
    char *rest = format("%s", render("lanes/loop", data));
    for (const char *word; (word = strsep(&rest, " \n.,:;()[]{}<>&|!*/+-=?"));)
        if (map_get(copier->macros, word))
            strings_add_once(&names, word);
    return names;
}

/* Where a row is held, each conversion of a bfloat16 to float becomes a call of kgen_widened(). */
static const char *body_text(const Copier *copier, const SharedLoop *shared)
{
    const LaneLoop *loop = shared->part->loop;
    if (!shared->window.held.count)
        return text_of(copier, loop->form.body);
    Text text = {0};
    size_t copied = loop->form.body.start;
    EACH(widening, loop->widenings) {
        text_put(&text, text_of(copier, (TextRange){copied, widening->start}));
        const char *operand = text_within(copier, widening->operand);
        const bool is_call = widening->start != widening->operand.start;
        text_put(&text, " kgen_widened<::__nv_bfloat16>");
        text_put(&text, is_call ? operand : format("(%s)", operand));
        copied = widening->operand.end;
    }
    text_put(&text, text_of(copier, (TextRange){copied, loop->form.body.end}));
    return text_string(&text);
}

static const char *loop_text(const Copier *copier, const SharedLoop *shared)
{
    const LaneLoop *loop = shared->part->loop;
    json_t *data = with_names(copier, iteration_data(shared));
    set_text(data, "counter", loop->counter->name);
    const bool tests_equality = equal(loop->form.comparison, "!=");
    set_flag(data, "descends", loop->form.descends);
    set_text(data, "test",
             tests_equality             ? "not_equal"
             : loop->form.comparison[1] ? "inclusive"
                                        : "exclusive");
    set_flag(data, "subtracts", loop->form.subtracts);
    set_flag(data, "keeps_counter", loop->keeps_counter);
    set_flag(data, "stores_memory", shared->part->has_effect);
    set_flag(data, "is_on_host", copier->is_on_host);
    set_flag(data, "is_vectorised", shared->is_vectorised);
    set_number(data, "last_line", line_at(copier->module, shared->part->text.end));
    add_pairs(data, shared);
    set_number(data, "start_line", line_at(copier->module, loop->form.start.start));
    set_number(data, "limit_line", line_at(copier->module, loop->form.limit.start));
    const TextRange step = loop->form.amount.end ? loop->form.amount : loop->form.limit;
    set_number(data, "amount_line", line_at(copier->module, step.start));
    set_number(data, "body_line", line_at(copier->module, loop->form.body.start));
    if (copier->module->macros.count)
        set_strings(data, "hidden_macros", clashing_macros(copier, data));
    set_text(data, "start", text_of(copier, loop->form.start));
    set_text(data, "limit", text_of(copier, loop->form.limit));
    set_text(data, "body", body_text(copier, shared));
    set_text(data, "amount", loop->form.amount.end ? text_of(copier, loop->form.amount) : "1");
    return render("lanes/loop", data);
}

static const char *once_text(const Copier *copier, const LanePart *part)
{
    json_t *data = new_data();
    set_text(data, "expression", text_of(copier, part->text));
    set_flag(data, "has_value", part->kind == PART_VALUE);
    set_flag(data, "is_statement", part->kind == PART_STATEMENT);
    Strings changed = {0};
    for (int n = 0; n < part->changed_count; n++)
        PUSH(changed, part->changed[n]->name);
    set_strings(data, "changed", changed);
    return render_inline("lanes/once", data);
}

static const char *function_text(const Copier *copier, const SharedLoops *loops)
{
    const LaneCode *code = lane_code_of(copier->kernel);
    const SharedLoop *next = loops->loops.items;
    Text body = {0};
    size_t copied = code->body.start;
    EACH(part, code->parts) {
        if (part->kind != PART_LOOP &&
            (part->kind == PART_HEADER || !part->has_effect || copier->is_on_host))
            continue;
        for (size_t n = 0; part->loop && n < part->loop->pragmas.count; n++) {
            const TextRange pragma = part->loop->pragmas.items[n];
            text_put(&body, text_within(copier, (TextRange){copied, pragma.start}));
            copied = pragma.end;
        }
        text_put(&body, text_within(copier, (TextRange){copied, part->text.start}));
        text_put(&body,
                 part->kind == PART_LOOP ? loop_text(copier, next++) : once_text(copier, part));
        copied = part->text.end;
    }
    text_put(&body, text_within(copier, (TextRange){copied, code->body.end}));
    json_t *data = with_names(copier, new_data());
    set_text(data, "template_parameters", code->template_parameters);
    set_text(data, "parameters", text_of(copier, code->parameters));
    set_number(data, "parameters_line", line_at(copier->module, code->parameters.start));
    set_strings(data, "hidden_macros", code->changed_macros);
    set_text(data, "body", text_string(&body));
    set_number(data, "body_line", line_at(copier->module, code->body.start));
    set_number(data, "last_line", line_at(copier->module, code->body.end));
    return render("lanes/function", data);
}

static const char *saved_macros_text(const LaneCode *code)
{
    json_t *data = new_data();
    set_strings(data, "changed_macros", code->changed_macros);
    return render_inline("lanes/save_macros", data);
}

Edits lane_functions(const Module *module, Plans plans, const Options *options)
{
    Edits edits = {0};
    const char *input = c_escaped(options->input);
    Map macros = {0};
    EACH(name, module->macros)
        map_put(&macros, *name, &macros);
    EACH(plan, plans) {
        const SharedLoops *loops = NULL;
        EACH(variant, plan->variants)
            loops = loops ? loops : variant->shared_loops;
        const Copier copier = {module, input, plan->kernel, !options->backend->is_gpu, &macros};
        if (!loops)
            continue;
        const LaneCode *code = lane_code_of(plan->kernel);
        if (code->changed_macros.count)
            PUSH(edits, {EDIT_INSERT, code->body.start, .text = saved_macros_text(code),
                         .name = plan->kernel->name});
        PUSH(edits, {EDIT_INSERT, code->body.end, .text = function_text(&copier, loops),
                     .name = plan->kernel->name});
    }
    if (edits.count)
        qsort(edits.items, edits.count, sizeof(Edit), compare_edits);
    return edits;
}

void add_lane_variant_data(json_t *data, const Kernel *kernel, const Variant *variant)
{
    const SharedLoops *loops = variant->shared_loops;
    set_flag(data, "is_block_of_lanes", variant->flags & KGEN_VARIANT_BLOCK_OF_LANES);
    set_flag(data, "is_in_step", loops->are_in_step);
    const int batches = variant->flags & KGEN_VARIANT_DOUBLE_BATCH ? 2 : loops->tries_fitted;
    set_number(data, "tried_batch", (long long)batches * KGEN_LANE_BATCH);
    set_flag(data, "takes_windows", variant->vector > 1);
    EACH(row, loops->rows) {
        json_t *item = add_item(data, "prefetched_rows", new_data());
        set_text(item, "address", bytes_into(kernel, row->array, row->start));
        set_text(item, "bytes", device_text(kernel, row->bytes, false));
    }
}

bool drops_windows(const Variant *variant)
{
    EACH(shared, variant->shared_loops->loops)
        if (shared->window.window)
            return variant->vector == 1;
    return false;
}
