#include "clang/lower/expressions.h"

#include "clang/lower/braces.h"
#include "clang/lower/calls.h"
#include "clang/lower/grid_groups.h"
#include "clang/lower/implicit_calls.h"
#include "clang/lower/lambdas.h"
#include "clang/lower/names.h"
#include "clang/lower/omp_atomic.h"
#include "clang/lower/operations.h"
#include "clang/lower/statements.h"
#include "clang/lower/step_places.h"
#include "clang/lower/tested_values.h"
#include "clang/lower/unsupported_types.h"
#include "clang/lower/variables.h"
#include "clang/primitives.h"
#include "clang/types.h"

Ir *lower_value(Lowering *lowering, const Node *node)
{
    return value_of(lower(lowering, node));
}

Lowered lower_unknown(Lowering *lowering, const Node *node, Effects effects, const char *reason)
{
    Ir *opaque = new_opaque(decayed_type_of(type_of(node->cursor)), effects, reason);
    EACH(child, node->children) {
        Ir *operand = lower(lowering, *child).ir;
        PUSH(opaque->operands, operand);
    }
    return as_value(opaque);
}

Lowered lower_constant(const Node *node)
{
    const Type type = decayed_type_of(type_of(node->cursor));
    if (type.kind == TYPE_FLOAT) {
        Ir *constant = new_constant(type, 0);
        constant->real = evaluate_floating(node->cursor);
        return as_value(constant);
    }
    long long value = 0;
    if (is_integer_type(type) ? evaluate_integer(node->cursor, &value) : type.kind != TYPE_POINTER)
        return as_value(new_constant(type, value));
    return as_value(new_opaque(type, 0, "a constant that libclang does not give"));
}

static Lowered lower_string(const Node *node)
{
    Variable *string = NEW(Variable);
    *string = (Variable){
        .name = "(string)", .storage = STORAGE_CONSTANT, .type = ir_type_of(type_of(node->cursor))};
    return as_place(new_variable_address(IR_VARIABLE, string), string->type);
}

/* A conversion that adds const leaves an object as it is; any other reads it. */
bool is_read_at_once(const Node *node)
{
    node = without_parentheses(node);
    const CXType type = type_of(node->cursor);
    return is_implicit(node) && type.kind != CXType_Record && !clang_isConstQualifiedType(type);
}

static Lowered convert_value(Lowered operand, CXType from, CXType to, bool moves_between_classes)
{
    Ir *value = value_of(operand);
    const Type type = decayed_type_of(to);
    if (moves_between_classes && is_pointer_like(from) && is_pointer_like(to) &&
        pointee_of(from).kind == CXType_Record && pointee_of(to).kind == CXType_Record)
        return as_value(convert_class(value, pointee_of(from), pointee_of(to)));
    return as_value(new_conversion(type, value));
}

/* The libraries keep a pointer and a count. That is enough to see where the items go. */
static Lowered lower_initializer_list(Lowering *lowering, Lowered items, CXType array, Type type)
{
    Ir *unknown = new_opaque(type, NOT_FOLLOWED, "a std::initializer_list");
    if (!is_array(array) || type.size != POINTER_TYPE.size + OFFSET_TYPE.size) {
        PUSH(unknown->operands, items.ir);
        return as_value(unknown);
    }
    unknown->is_modelled = true;
    const Variable *list = new_variable(lowering, "(list)", STORAGE_LOCAL, type);
    const Type size = {TYPE_UNSIGNED, OFFSET_TYPE.size};
    Irs steps = {0};
    PUSH(steps, new_store(POINTER_TYPE, new_variable_address(IR_DECLARE, list), value_of(items)));
    PUSH(steps,
         new_store(size,
                   new_member_address(new_variable_address(IR_VARIABLE, list), POINTER_TYPE.size),
                   new_constant(size, clang_getArraySize(array))));
    PUSH(steps, unknown);
    PUSH(steps, load_variable(list));
    return as_value(new_sequence(IR_SEQUENCE, steps));
}

static Lowered lower_implicit(Lowering *lowering, const Node *node)
{
    const Node *child = last_child(node);
    const CXType from = type_of(child->cursor);
    const CXType to = type_of(node->cursor);
    const Lowered operand = lower(lowering, child);
    note_grid_conversion(lowering, from, to, node->cursor);
    if (to.kind == CXType_Record && !is_same_class(from, to)) {
        if (from.kind != CXType_Record)
            return lower_initializer_list(lowering, operand, from, ir_type_of(to));
        return as_place(convert_class(address_of(lowering, operand), from, to), ir_type_of(to));
    }
    /* What is a place of the right type is loaded when its value is asked for. */
    const bool keeps_type = is_similar(from, to) && is_same_type(operand.type, ir_type_of(to));
    return keeps_type ? operand : convert_value(operand, from, to, true);
}

/* HIP's vectors have one base, which starts them. */
static bool may_have_inner_base(CXType type)
{
    return has_bases(type) && !starts_with(plain_type_text(type), "HIP_vector_type<");
}

static Lowered lower_cast(Lowering *lowering, const Node *node)
{
    const Node *child = last_child(node);
    const CXType from = type_of(child->cursor);
    const CXType to = type_of(node->cursor);
    const Lowered operand = lower(lowering, child);
    if (to.kind == CXType_Void)
        return preceded_by(operand.ir, as_value(new_nothing()));
    if (node->kind == CXCursor_BuiltinBitCastExpr || node->kind == CXCursor_CXXDynamicCastExpr)
        return as_value(new_node(
            IR_CONVERT, ir_type_of(to),
            new_conversion((Type){TYPE_OBJECT, operand.type.size}, value_of(operand)), NULL, NULL));
    /* Between classes that have no bases, a cast can only reinterpret. */
    const bool are_pointers = is_pointer_like(from) && is_pointer_like(to);
    const bool may_move = node->kind != CXCursor_CXXReinterpretCastExpr &&
                          (may_have_inner_base(are_pointers ? pointee_of(from) : from) ||
                           may_have_inner_base(are_pointers ? pointee_of(to) : to));
    const bool is_to_reference = operand.is_place && !is_read_at_once(child) &&
                                 without_parentheses(child)->kind != CXCursor_InitListExpr;
    if (!is_to_reference)
        return convert_value(operand, from, to, may_move);
    const bool are_classes = from.kind == CXType_Record && to.kind == CXType_Record;
    return as_place(are_classes && may_move ? convert_class(operand.ir, from, to) : operand.ir,
                    ir_type_of(to));
}

/* With the toolkit's headers, threadIdx.x is a property, which libclang does not expose. */
static bool is_thread_property(const Node *node)
{
    const Node *first = node;
    while (first->children.count && first->kind == CXCursor_UnexposedExpr)
        first = first->children.items[0];
    const CXCursor named = clang_getCursorReferenced(first->cursor);
    return first->kind == CXCursor_DeclRefExpr && is_thread_variable(name_of(named)) &&
           is_library_cursor(named);
}

static Lowered lower_unexposed(Lowering *lowering, const Node *node)
{
    if (is_implicit(node))
        return lower_implicit(lowering, node);
    if (is_thread_property(node))
        return lower_unknown(lowering, node, 0, "a built-in variable");
    bool has_operands = false;
    EACH(child, node->children)
        has_operands |= clang_isExpression((*child)->kind) || clang_isStatement((*child)->kind);
    if (!has_operands)
        return lower_constant(node);
    /* The __atomic built-ins are what has several operands, the first of them a pointer. */
    if (node->children.count > 1 && is_pointer_like(type_of(node->children.items[0]->cursor)) &&
        !is_array(type_of(node->cursor)))
        return lower_unknown(lowering, node, EFFECT(ORDERED) | NOT_FOLLOWED, "an atomic operation");
    return lower_unknown(lowering, node, NOT_FOLLOWED, "an expression that libclang does not show");
}

static Lowered lower_expression(Lowering *lowering, const Node *node)
{
    const Node *last = last_child(node);
    switch (node->kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_ImaginaryLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_SizeOfPackExpr:
    case CXCursor_UnaryExpr: /* sizeof and its kin */
        return lower_constant(node);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr:
        return as_value(new_constant(ir_type_of(type_of(node->cursor)), 0));
    case CXCursor_StringLiteral:
        return lower_string(node);
    case CXCursor_CXXThisExpr:
        return as_value(lower_this(lowering));
    case CXCursor_DeclRefExpr:
        return lower_name(lowering, node);
    case CXCursor_MemberRefExpr:
        return lower_member(lowering, node);
    case CXCursor_CallExpr:
        return lower_call(lowering, node);
    case CXCursor_LambdaExpr:
        return lower_lambda(lowering, node);
    case CXCursor_InitListExpr:
        return lower_braces(lowering, node);
    case CXCursor_UnexposedExpr:
        return lower_unexposed(lowering, node);
    case CXCursor_CXXNewExpr:
        add_calls_by_name(lowering, "operator new", node->cursor);
        return lower_unknown(lowering, node, NOT_FOLLOWED, "'new'");
    default:
        break;
    }
    const bool is_binary = node->children.count == 2;
    if (last && (node->kind == CXCursor_ParenExpr || node->kind == CXCursor_CompoundLiteralExpr))
        return lower(lowering, last);
    if (last && is_cast(node->kind))
        return lower_cast(lowering, node);
    if (last && node->kind == CXCursor_UnaryOperator)
        return lower_unary(lowering, node);
    if (is_binary &&
        (node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator))
        return lower_binary(lowering, node);
    if (is_binary && node->kind == CXCursor_ArraySubscriptExpr)
        return lower_subscript(lowering, node);
    if (node->children.count == 3 && node->kind == CXCursor_ConditionalOperator)
        return lower_conditional(lowering, node);
    if (last && node->kind == CXCursor_StmtExpr) {
        Ir *block = lower(lowering, last).ir;
        block->type = decayed_type_of(type_of(node->cursor));
        return as_value(block);
    }
    if (last && node->kind == CXCursor_CXXDeleteExpr) {
        add_deletion(lowering, pointee_of(type_of(last->cursor)), node->cursor);
        return lower_unknown(lowering, node, NOT_FOLLOWED, "'delete'");
    }
    /* It may build an aggregate from a list in parentheses. */
    add_implicit_call(lowering, IMPLICIT_CONSTRUCT, type_of(node->cursor), node->cursor);
    return lower_unknown(lowering, node, NOT_FOLLOWED,
                         format("a %s", take_string(clang_getCursorKindSpelling(node->kind))));
}

static bool is_team(CXType type)
{
    return type.kind == CXType_Record &&
           equal(name_of(clang_getTypeDeclaration(type)), "kgen_team");
}

/* Whether the node uses a kgen_team other than by naming a field or passing it on. */
static bool reads_whole_team(const Node *node)
{
    const Node *operand = last_child(node);
    return operand && clang_isExpression(operand->kind) && is_team(type_of(operand->cursor)) &&
           (node->kind == CXCursor_UnexposedDecl || node->kind == CXCursor_UnaryOperator ||
            node->kind == CXCursor_CXXNewExpr ||
            (is_cast(node->kind) && !is_team(type_of(node->cursor)) &&
             type_of(node->cursor).kind != CXType_Void) ||
            (node->kind == CXCursor_CallExpr && equal(name_of(node->cursor), "operator=")));
}

static Lowered lower_by_kind(Lowering *lowering, const Node *node)
{
    if (node->is_cut_short)
        return as_value(
            new_opaque(VOID_TYPE, EFFECT(UNSEEN), "an expression that nests too deeply"));
    note_unsupported_types(lowering, node);
    if (reads_whole_team(node))
        add_effects(lowering, EFFECT(THREAD_ID), "the whole team", node->cursor);
    if (clang_isStatement(node->kind))
        return as_value(lower_statement(lowering, node));
    if (clang_isDeclaration(node->kind))
        return as_value(lower_declaration(lowering, node));
    if (!clang_isExpression(node->kind)) /* a type's name, or an attribute */
        return as_value(new_nothing());
    if (clang_isRestrictQualifiedType(type_of(node->cursor)))
        lowering->definition->function->has_movable_loads = true;
    if (clang_isVolatileQualifiedType(type_of(node->cursor)))
        add_effects(lowering, EFFECT(ORDERED), "a volatile access", node->cursor);
    if (type_of(node->cursor).kind == CXType_Atomic)
        add_effects(lowering, EFFECT(ORDERED) | NOT_FOLLOWED, "an _Atomic access", node->cursor);
    const Lowered lowered = lower_expression(lowering, node);
    return node->access ? lower_atomic_access(lowering, node, lowered) : lowered;
}

Lowered lower(Lowering *lowering, const Node *node)
{
    const Irs outer = lowering->added;
    lowering->added = (Irs){0};
    Lowered lowered = lower_by_kind(lowering, node);
    const bool only_wraps =
        node->kind == CXCursor_ParenExpr || node->kind == CXCursor_UnexposedExpr;
    if (!only_wraps || !lowered.ir->span.start.line)
        lowered.ir->span = span_at(lowering, node->cursor);
    note_tested_value(lowering, node, lowered);
    note_step_place(lowering, node, lowered.ir);
    if (lowering->added.count) {
        add_ir(lowering, lowered.ir);
        lowered.ir = new_sequence(IR_SEQUENCE, lowering->added);
    }
    lowering->added = outer;
    ((Node *)node)->lowered = lowered.ir;
    return lowered;
}
