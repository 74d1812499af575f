/* A wrapper subtracts the subscript from the accumulator's address, and the function adds it again.
 * Compilers cancel the two most surely if they have the same operations in the same types. So the
 * text follows the IR where that is plain arithmetic, and is otherwise the polynomial. */
#include "emit/subscript_text.h"

#include "emit/device_text.h"

#include <inttypes.h>

enum { LONGEST_TEXT = 2000 };

/* A function whose expression is being written: the subscript's own, or a helper. */
typedef struct {
    const Kernel *kernel;
    const Function *function;
    const Strings *arguments; /* of a helper */
} Frame;

static const Ir *only_step(const Ir *node)
{
    while ((node->kind == IR_SEQUENCE || node->kind == IR_SCOPE) && node->operands.count == 1)
        node = node->operands.items[0];
    return node;
}

/* Each of these gives NULL for what is not plain arithmetic. */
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

static const char *call_text(const Frame *frame, const Ir *call, Strings arguments)
{
    const Function *helper = call->function;
    const Ir *body = only_step(helper->body);
    if (helper->kind != FUNCTION_WRITTEN || body->kind != IR_RETURN || !body->operands.count ||
        helper->parameters.count != arguments.count)
        return NULL;
    return expression_text(&(Frame){frame->kernel, helper, &arguments}, body->operands.items[0]);
}

static const char *operation_text(const Frame *frame, const Ir *node)
{
    Strings operands = {0};
    EACH(operand, node->operands) {
        const char *text = expression_text(frame, *operand);
        if (!text)
            return NULL;
        PUSH(operands, text);
    }
    if (node->kind == IR_CALL)
        return call_text(frame, node, operands);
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
                                                 : operation_text(frame, node);
    return text && strlen(text) < LONGEST_TEXT && node->type.size <= OFFSET_TYPE.size
               ? format("%s(%s)", integer_type(node->type), text)
               : NULL;
}

const char *subscript_text(const Kernel *kernel, const Subscript *subscript)
{
    const Ir *store = only_step(subscript->function->body);
    const Ir *address = store->kind == IR_STORE ? store->operands.items[0] : store;
    const char *text = address->kind == IR_ADDRESS && address->operands.count == 2
                           ? expression_text(&(Frame){kernel, subscript->function, NULL},
                                             address->operands.items[1])
                           : NULL;
    return format("int64_t(%s)",
                  text ? text : device_text(kernel, subscript->elements.value, true));
}
