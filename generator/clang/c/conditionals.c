#include "clang/c/conditionals.h"

#include "clang/c/types.h"
#include "clang/types.h"

static const Node *as_written(const Node *node)
{
    while (is_implicit(node) || is_implicit_constructor(node))
        node = last_child(node);
    return node;
}

static bool is_complex(const Node *node)
{
    return complex_part(type_of(node->cursor)).kind != CXType_Invalid;
}

/* The kinds of float, double and long double are in that order. An integer counts as a float. */
static enum CXTypeKind precision_of(const Node *node)
{
    const CXType type = type_of(node->cursor);
    if (is_complex(node))
        return complex_part(type).kind;
    return is_floating(type)              ? type.kind
           : c_integer_of_type(type).bits ? CXType_Float
                                          : CXType_Invalid;
}

void find_conditional_conversions(const Node *node, bool is_ambiguous, Conversions *found)
{
    /* libclang keeps a rejected one as an unexposed node. It starts with its condition, where a
     * rejected call starts with a function's name. */
    const bool is_rejected = is_ambiguous && node->kind == CXCursor_UnexposedExpr;
    if (node->children.count != 3 || (!is_rejected && node->kind != CXCursor_ConditionalOperator) ||
        (is_rejected && !precision_of(node->children.items[0]) &&
         !is_pointer_like(type_of(node->children.items[0]->cursor))))
        return;
    const Node *const operands[] = {as_written(node->children.items[1]),
                                    as_written(node->children.items[2])};
    const enum CXTypeKind first = precision_of(operands[0]);
    const enum CXTypeKind second = precision_of(operands[1]);
    const enum CXTypeKind wider = first > second ? first : second;
    if ((!is_complex(operands[0]) && !is_complex(operands[1])) || !first || !second ||
        (!is_rejected &&
         (precision_of(node) == wider || type_of(node->cursor).kind != CXType_Record)))
        return;
    const char *real = wider == CXType_Float    ? "float"
                       : wider == CXType_Double ? "double"
                                                : "long double";
    for (size_t n = 0; n < COUNT_OF(operands); n++)
        if (!is_complex(operands[n]) || precision_of(operands[n]) != wider)
            PUSH(*found, {.node = operands[n],
                          .form = FORM_CALL,
                          .text = format("static_cast<kgen_z<%s>>", real),
                          .difference = DIFFERS_OFTEN,
                          .fixes_error = is_rejected,
                          .problem = format("this operand must become a '%s complex'", real),
                          .fix = format("cast it to '%s complex'", real)});
}
