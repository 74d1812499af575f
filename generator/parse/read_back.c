/* Whether a call may load from memory that it stores to. Anything unrecognised may. */
#include "parse/read_back.h"

static bool holds_address(CXType type)
{
    type = innermost_element(type);
    if (is_pointer_like(type) || is_reference(type))
        return true;
    /* The fields of a class with bases are not all its own. */
    if (type.kind == CXType_Record && !clang_isPODType(type))
        return true;
    const Cursors fields = fields_of(type);
    EACH(field, fields)
        if (holds_address(type_of(*field)))
            return true;
    return false;
}

bool may_be_read_back(CXCursor variable)
{
    const CXType type = type_of(variable);
    if (is_shared(variable) || is_in_library(clang_getCursorLocation(variable)))
        return false;
    return holds_address(type) ||
           !(clang_isConstQualifiedType(type) || has_child(variable, CXCursor_CUDAConstantAttr));
}

/* Of one mention of a pointer. An element that is not converted to a value, in a binary operator
 * that is no compound assignment, is being assigned. */
static Access access_by(const Node *name)
{
    const Node *value = parenthesised(name)->parent;
    const Node *element = is_implicit(value) ? parenthesised(value)->parent : value;
    const CXType type = type_of(element->cursor);
    if (element->kind != CXCursor_ArraySubscriptExpr || !(is_integer(type) || is_floating(type)))
        return ACCESS_UPDATE;
    const Node *around = parenthesised(element)->parent;
    if (is_implicit(around))
        return ACCESS_READ;
    const bool is_statement = around->parent && !clang_isExpression(around->parent->kind);
    return around->kind == CXCursor_BinaryOperator && is_statement ? ACCESS_WRITE : ACCESS_UPDATE;
}

static unsigned accesses_of(const Node *node, CXCursor pointer)
{
    unsigned accesses = node->is_cut_short ? ACCESS_UPDATE : ACCESS_NONE;
    if (node->kind == CXCursor_DeclRefExpr &&
        clang_equalCursors(clang_getCursorReferenced(node->cursor), pointer))
        accesses |= access_by(node);
    EACH(child, node->children)
        accesses |= accesses_of(*child, pointer);
    return accesses;
}

/* The first parameter that may be read back through, or NULL. */
static const Parameter *find_suspect(const Function *function, const Kernel *kernel)
{
    unsigned position = 0;
    unsigned unrestricted = ACCESS_NONE; /* such pointers may all reach the same memory */
    EACH(parameter, kernel->parameters) {
        if (parameter->role == ROLE_OBJECT)
            return parameter;
        const CXCursor declared = clang_Cursor_getArgument(function->cursor, position++);
        if (parameter->role != ROLE_VALUE)
            continue;
        CXType type = clang_getCanonicalType(referred(type_of(declared)));
        if (parameter->is_pointer)
            type = is_array(type) ? clang_getArrayElementType(type) : clang_getPointeeType(type);
        if (holds_address(clang_getCanonicalType(type)))
            return parameter;
        if (!parameter->is_pointer)
            continue;
        const unsigned accesses = clang_isConstQualifiedType(type) ? ACCESS_READ
                                  : function->tree ? accesses_of(function->tree, declared)
                                                   : ACCESS_UPDATE;
        unrestricted |= parameter->is_restrict ? 0 : accesses;
        if (accesses == ACCESS_UPDATE || unrestricted == ACCESS_UPDATE)
            return parameter;
    }
    return NULL;
}

void find_read_back(const Function *function, Kernel *kernel)
{
    const Parameter *suspect = find_suspect(function, kernel);
    if (suspect && !has_effect(kernel, EFFECT_READ_BACK))
        PUSH(kernel->effects[EFFECT_READ_BACK],
             {.caller = kernel->function, .callee = suspect->name, .where = suspect->where});
}
