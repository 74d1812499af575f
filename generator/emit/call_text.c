#include "emit/call_text.h"

#include "emit/device_text.h"

#include <inttypes.h>

enum { LONGEST_TEXT = 2000 }; /* of a subscript; inlining its helpers could make it huge */

/* A function whose expression is being written: the subscript's own, or a helper. */
typedef struct {
    const Kernel *kernel;
    const Function *function;
    const Strings *arguments; /* of a helper */
} Frame;

/* The statement inside any blocks that hold nothing else. */
static const Ir *only_statement(const Ir *node)
{
    while ((node->kind == IR_SEQUENCE || node->kind == IR_SCOPE) && node->operands.count == 1)
        node = node->operands.items[0];
    return node;
}

/* This and the next three functions give NULL for anything but plain integer arithmetic. */
static const char *expression_text(const Frame *frame, const Ir *node);

static const char *load_text(const Frame *frame, const Ir *load)
{
    const Ir *address = load->operands.items[0];
    int64_t offset = 0;
    for (; address->kind == IR_ADDRESS && address->operands.count == 1;
         address = address->operands.items[0])
        offset += address->number;
    const bool is_indirect = address->kind == IR_LOAD;
    address = is_indirect ? address->operands.items[0] : address;
    for (size_t n = 0; address->kind == IR_VARIABLE && n < frame->function->parameters.count; n++) {
        if (frame->function->parameters.items[n] != address->variable)
            continue;
        if (frame->arguments)
            return is_indirect || offset ? NULL : frame->arguments->items[n];
        const Parameter *parameter = &frame->kernel->parameters.items[n];
        const bool is_built = parameter->role == ROLE_INDEX && parameter->wrapped_in;
        if (is_built ? !parameter->holds_index : parameter->is_pointer)
            return NULL;
        return argument_text(frame->kernel, (ArgumentPart){(int)n, offset, load->type});
    }
    return NULL;
}

static const char *inlined_text(const Frame *frame, const Ir *call, Strings arguments)
{
    const Function *helper = call->function;
    const Ir *body = only_statement(helper->body);
    if (helper->kind != FUNCTION_WRITTEN || body->kind != IR_RETURN || !body->operands.count ||
        helper->parameters.count != arguments.count)
        return NULL;
    return expression_text(&(Frame){frame->kernel, helper, &arguments}, body->operands.items[0]);
}

static const char *computed_text(const Frame *frame, const Ir *node)
{
    Strings operands = {0};
    EACH(operand, node->operands) {
        const char *text = expression_text(frame, *operand);
        if (!text)
            return NULL;
        PUSH(operands, text);
    }
    if (node->kind == IR_CALL)
        return inlined_text(frame, node, operands);
    if (node->kind == IR_CONVERT)
        return join(operands, "");
    const bool is_plain =
        (node->operation >= OPERATOR_ADD && node->operation <= OPERATOR_MULTIPLY) ||
        node->operation == OPERATOR_SHIFT_LEFT;
    return node->kind == IR_OPERATOR && is_plain
               ? join(operands, format(" %s ", operator_spelling(node->operation)))
               : NULL;
}

static const char *expression_text(const Frame *frame, const Ir *node)
{
    if (node->type.kind != TYPE_SIGNED && node->type.kind != TYPE_UNSIGNED)
        return NULL;
    const char *text = node->kind == IR_CONSTANT ? format("%" PRId64, node->number)
                       : node->kind == IR_LOAD   ? load_text(frame, node)
                                                 : computed_text(frame, node);
    return text && strlen(text) < LONGEST_TEXT && node->type.size <= OFFSET_TYPE.size
               ? format("%s(%s)", integer_type(node->type), text)
               : NULL;
}

/* A wrapper subtracts the subscript from the accumulator's address, and the function adds it again.
 * Compilers cancel the two most surely if they have the same operations in the same types. So the
 * text follows the IR where that is plain arithmetic, and is otherwise the polynomial. */
const char *subscript_text(const Kernel *kernel, const Subscript *subscript)
{
    const Ir *store = only_statement(subscript->function->body);
    const Ir *address = store->kind == IR_STORE ? store->operands.items[0] : store;
    const char *text = address->kind == IR_ADDRESS && address->operands.count == 2
                           ? expression_text(&(Frame){kernel, subscript->function, NULL},
                                             address->operands.items[1])
                           : NULL;
    return format("int64_t(%s)",
                  text ? text : device_text(kernel, subscript->elements.value, true));
}

/* See <kgen/wrapper/loans.h>. A host loop hides its accumulators itself, unless they are halves,
 * which the function gets as copies. */
static const char *accumulator_text(const Parameter *reduction, const Variant *variant)
{
    if (variant->walker == WALK_LOOP && !is_same_type(reduction->element_type, HALF_TYPE))
        return reduction->name;
    return format("kgen::in_%s(%s).lent()", variant->lends_registers ? "registers" : "memory",
                  reduction->name);
}

static const char *object_text(const Parameter *object, const Variant *variant)
{
    if (variant->hides_pointers)
        return format("kgen::as_lvalue(kgen::untraceable_copy(%s))", object->name);
    if (object->wrapped_in)
        return format("kgen::as_lvalue(static_cast<%s>(%s))", object->wrapped_in, object->name);
    return object->name;
}

static const char *value_text(const Parameter *value, const Variant *variant)
{
    if (variant->hides_pointers)
        return format("kgen::untraceable_copy(%s)", value->name);
    /* A reference cannot bind to the wrapper's own pointer if that is restrict. */
    if (value->is_pointer && value->is_reference)
        return format("static_cast<%s%s>(%s)", value->type.before, value->type.after, value->name);
    return value->name;
}

static const char *passed_text(const Kernel *kernel, const Parameter *parameter,
                               const Variant *variant)
{
    const char *name = parameter->name;
    switch (parameter->role) {
    case ROLE_OBJECT:
        return object_text(parameter, variant);
    case ROLE_INDEX:
        return parameter->wrapped_in ? format("%s{%s}", parameter->wrapped_in, name) : name;
    case ROLE_REDUCE:
        if (parameter->subscript)
            return format("%s - %s", accumulator_text(parameter, variant),
                          subscript_text(kernel, parameter->subscript));
        return parameter->is_reference ? format("*%s", name) : name;
    case ROLE_ACTIVE:
        return "kgen_at.is_real";
    case ROLE_TEAM:
        return "kgen_at.team";
    case ROLE_FINAL:
        return format("static_cast<%s>(%s)", parameter->type.before, name);
    case ROLE_VALUE:
        break;
    }
    return value_text(parameter, variant);
}

const char *call_text(const Kernel *kernel, const Variant *variant, Strings replaced)
{
    Kernel renamed = {.rank = kernel->rank};
    EACH(parameter, kernel->parameters) {
        Parameter copy = *parameter;
        if (strings_contain(replaced, copy.name))
            copy.name = format("kgen_with_%s", copy.name);
        PUSH(renamed.parameters, copy);
    }
    const char *callee = kernel->callee;
    Strings arguments = {0};
    /* With lane loops, the wrapper calls the function's copy: see emit/lane_data.h. */
    if (variant->shared_loops) {
        const LaneCode *code = lane_code_of(kernel);
        callee = format("%s%s_kgen_shared%s", code->scope, kernel->name, code->template_arguments);
        PUSH(arguments, variant->walker == WALK_LOOP ? "kgen::one_thread()" : "kgen_lanes");
    }
    EACH(parameter, renamed.parameters) {
        const char *text = passed_text(&renamed, parameter, variant);
        if (parameter->role == ROLE_OBJECT)
            callee = text;
        else
            PUSH(arguments,
                 parameter->needs_copy ? format("kgen::as_lvalue(kgen::copied(%s))", text) : text);
    }
    return format("%s(%s)", callee, join(arguments, ", "));
}
