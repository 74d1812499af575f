/* Prints functions as trees, for --dump-ir. ir/ir.h has an example. */
#include "ir/print.h"

#include <inttypes.h>

const char *effect_name(Effect effect)
{
    static const char *const names[EFFECT_COUNT] = {
        "barrier",      "warp",          "lanes",     "thread-id",     "shared",    "ordered",
        "unseen",       "memory",        "loop",      "host-code",     "host-type", "c-complex",
        "grid-barrier", "group-barrier", "this-grid", "grid-as-group", "multi-grid"};
    return names[effect];
}

static const char *effect_list(Effects effects)
{
    Strings names = {0};
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        if (effects & 1U << effect)
            PUSH(names, effect_name(effect));
    return names.count ? format(" [%s]", join(names, " ")) : "";
}

static const char *describe_node(const Ir *node)
{
    static const char *const kinds[IR_KIND_COUNT] = {
        [IR_SEQUENCE] = "sequence", [IR_SCOPE] = "scope",       [IR_IF] = "if",
        [IR_LOOP] = "loop",         [IR_SWITCH] = "switch",     [IR_DEFAULT] = "default",
        [IR_BREAK] = "break",       [IR_CONTINUE] = "continue", [IR_RETURN] = "return"};
    static const char *const storages[] = {"parameter", "local",    "captures",
                                           "global",    "readonly", "shared"};
    static const char *const yields[] = {"", ", yields new", ", yields old"};
    const char *type = type_name(node->type);
    const char *operation = operator_spelling(node->operation);
    switch (node->kind) {
    case IR_CONSTANT:
        return is_integer_type(node->type) ? format("constant %s %" PRId64, type, node->number)
                                           : format("constant %s", type);
    case IR_VARIABLE:
        return format("%s %s", storages[node->variable->storage], node->variable->name);
    case IR_DECLARE:
        return format("declare %s %s", type_name(node->variable->type), node->variable->name);
    case IR_OPERATOR:
        return format("operator %s %s", operation, type);
    case IR_CONVERT:
        return format("convert %s", type);
    case IR_ADDRESS:
        return node->operands.count > 1 ? format("address * %" PRId64, node->stride)
                                        : format("address + %" PRId64, node->number);
    case IR_LOAD:
        return format("load %s", type);
    case IR_STORE:
        return format("store %s%s%s%s", operation, *operation ? " " : "", type,
                      yields[node->yields]);
    case IR_CALL:
        return format("call %s %s", type, node->function->name);
    case IR_CASE:
        return format("case %" PRId64, node->number);
    case IR_OPAQUE:
        return format("opaque %s%s: %s", type, effect_list(node->effects), node->reason);
    default:
        return kinds[node->kind];
    }
}

static void print_node(Text *text, const Ir *node, int depth)
{
    const SourceSpan span = node->span;
    text_put(text, format("%*s%s", 2 * depth, "", describe_node(node)));
    text_put(text, span.start.line ? format("  <%u:%u-%u:%u>\n", span.start.line, span.start.column,
                                            span.end_line, span.end_column)
                                   : "\n");
    EACH(operand, node->operands)
        print_node(text, *operand, depth + 1);
}

void print_function(Text *text, const Function *function)
{
    static const char *const kinds[] = {"function", "defaulted", "primitive", "implicit",
                                        "implicit"};
    Strings parameters = {0};
    EACH(parameter, function->parameters)
        PUSH(parameters, format("%s %s", type_name((*parameter)->type), (*parameter)->name));
    text_put(text, format("%s %s(%s)%s\n", kinds[function->kind], function->name,
                          join(parameters, ", "), effect_list(function->effects)));
    EACH(parameter, function->parameters) {
        if ((*parameter)->default_argument) {
            text_put(text, format("  default argument %s\n", (*parameter)->name));
            print_node(text, (*parameter)->default_argument, 2);
        }
    }
    print_node(text, function->body, 1);
}
