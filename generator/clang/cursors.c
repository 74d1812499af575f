#include "clang/cursors.h"

#include "clang/cursor_names.h"
#include "clang/cursor_types.h"

#include <string.h>

enum { DEEPEST_TREE = 1000 };

typedef struct {
    Node *parent;
    int depth;
} TreePosition;

static Node *build_tree(CXCursor cursor, TreePosition at);

static enum CXChildVisitResult add_node(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    const TreePosition *at = data;
    PUSH(at->parent->children, build_tree(cursor, *at));
    return CXChildVisit_Continue;
}

static Node *build_tree(CXCursor cursor, TreePosition at)
{
    Node *node = NEW(Node);
    *node = (Node){.cursor = cursor, .kind = cursor.kind, .parent = at.parent};
    node->is_cut_short = at.depth == DEEPEST_TREE;
    if (!node->is_cut_short)
        clang_visitChildren(cursor, add_node, &(TreePosition){node, at.depth + 1});
    /* libclang shows a substituted template argument as a name that refers to nothing. */
    if (node->kind == CXCursor_DeclRefExpr && node->children.count == 1 &&
        clang_isExpression(last_child(node)->kind) && is_null(clang_getCursorReferenced(cursor)))
        node->kind = CXCursor_ParenExpr;
    return node;
}

Node *tree_of(CXCursor cursor)
{
    return build_tree(cursor, (TreePosition){0});
}

Node *last_child(const Node *node)
{
    return node->children.count ? node->children.items[node->children.count - 1] : NULL;
}

bool is_implicit(const Node *node)
{
    return node->kind == CXCursor_UnexposedExpr && node->children.count == 1 &&
           clang_equalRanges(clang_getCursorExtent(node->cursor),
                             clang_getCursorExtent(last_child(node)->cursor));
}

const Node *stripped(const Node *node)
{
    while ((node->kind == CXCursor_ParenExpr && node->children.count) || is_implicit(node))
        node = node->children.items[0];
    return node;
}

const Node *without_parentheses(const Node *node)
{
    while (node->kind == CXCursor_ParenExpr && node->children.count)
        node = last_child(node);
    return node;
}

bool is_cast(enum CXCursorKind kind)
{
    return kind == CXCursor_CStyleCastExpr || kind == CXCursor_BuiltinBitCastExpr ||
           (kind >= CXCursor_CXXStaticCastExpr && kind <= CXCursor_CXXFunctionalCastExpr);
}

bool is_loop_statement(enum CXCursorKind kind)
{
    return kind == CXCursor_ForStmt || kind == CXCursor_WhileStmt || kind == CXCursor_DoStmt ||
           kind == CXCursor_CXXForRangeStmt;
}

CXCursor first_function_in(const Node *node)
{
    CXCursor found = clang_getCursorReferenced(node->cursor);
    if (clang_isExpression(node->kind) && is_function(found))
        return found;
    found = clang_getNullCursor();
    for (size_t n = 0; n < node->children.count && is_null(found); n++)
        found = first_function_in(node->children.items[n]);
    return found;
}

bool is_same_entity(CXCursor a, CXCursor b)
{
    return clang_equalCursors(clang_getCanonicalCursor(a), clang_getCanonicalCursor(b));
}

CXSourceLocation cursor_start(CXCursor cursor)
{
    return clang_getRangeStart(clang_getCursorExtent(cursor));
}

CXSourceLocation cursor_end(CXCursor cursor)
{
    return clang_getRangeEnd(clang_getCursorExtent(cursor));
}

static enum CXChildVisitResult add_cursor(CXCursor cursor, CXCursor parent, CXClientData list)
{
    (void)parent;
    PUSH(*(Cursors *)list, cursor);
    return CXChildVisit_Continue;
}

Cursors children_of(CXCursor cursor)
{
    Cursors children = {0};
    clang_visitChildren(cursor, add_cursor, &children);
    return children;
}

Cursors members_of(CXCursor class_cursor)
{
    if (!is_class(class_cursor))
        return (Cursors){0};
    const CXCursor definition = clang_getCursorDefinition(class_cursor);
    const Cursors members = children_of(is_null(definition) ? class_cursor : definition);
    EACH(member, members)
        if (clang_isDeclaration(member->kind) || member->kind == CXCursor_CXXBaseSpecifier)
            return members;
    return members_of(clang_getSpecializedCursorTemplate(class_cursor));
}

bool has_child(CXCursor cursor, enum CXCursorKind kind)
{
    const Cursors children = children_of(cursor);
    EACH(child, children)
        if (child->kind == kind)
            return true;
    return false;
}

/* The prelude turns the user's __device__, __global__ and __shared__ into annotations. */
static bool is_attribute(CXCursor cursor, enum CXCursorKind kind, const char *annotation)
{
    return cursor.kind == kind ||
           (cursor.kind == CXCursor_AnnotateAttr && equal(name_of(cursor), annotation));
}

static bool has_attribute(CXCursor cursor, enum CXCursorKind kind, const char *annotation)
{
    const Cursors children = children_of(cursor);
    EACH(child, children)
        if (is_attribute(*child, kind, annotation))
            return true;
    return false;
}

bool is_function_mark(CXCursor attribute)
{
    return attribute.kind == CXCursor_CUDAHostAttr ||
           is_attribute(attribute, CXCursor_CUDADeviceAttr, "__device__") ||
           is_attribute(attribute, CXCursor_CUDAGlobalAttr, "__global__");
}

bool has_device_mark(CXCursor cursor)
{
    return has_attribute(cursor, CXCursor_CUDADeviceAttr, "__device__");
}

bool is_kernel_entry(CXCursor function)
{
    return has_attribute(function, CXCursor_CUDAGlobalAttr, "__global__");
}

bool is_shared(CXCursor variable)
{
    return has_attribute(variable, CXCursor_CUDASharedAttr, "__shared__");
}

bool is_grid_constant(CXCursor parameter)
{
    return has_attribute(parameter, CXCursor_InvalidCode, "__grid_constant__");
}

bool is_template_parameter(CXCursor cursor)
{
    return cursor.kind == CXCursor_TemplateTypeParameter ||
           cursor.kind == CXCursor_NonTypeTemplateParameter ||
           cursor.kind == CXCursor_TemplateTemplateParameter;
}

bool is_null(CXCursor cursor)
{
    return clang_isInvalid(cursor.kind);
}

bool is_function(CXCursor cursor)
{
    const enum CXCursorKind kind = cursor.kind;
    return kind == CXCursor_FunctionDecl || kind == CXCursor_FunctionTemplate ||
           kind == CXCursor_CXXMethod || kind == CXCursor_Constructor ||
           kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction;
}

bool is_class(CXCursor cursor)
{
    const enum CXCursorKind kind = cursor.kind;
    return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl ||
           kind == CXCursor_UnionDecl || kind == CXCursor_ClassTemplate ||
           kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool is_lambda(CXCursor cursor)
{
    if (!is_class(cursor))
        return false;
    const char *name = name_of(cursor);
    return starts_with(name, "(lambda") ||
           (!*name && strstr(type_text(type_of(cursor)), "(lambda"));
}

CXCursor pattern_of(CXCursor cursor)
{
    const CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
    return is_null(pattern) ? cursor : pattern;
}

/* The null location if the function has no body. */
static CXSourceLocation place_of_body(CXCursor function)
{
    const Cursors children = children_of(clang_getCursorDefinition(function));
    EACH(child, children)
        if (clang_isStatement(child->kind))
            return clang_getCursorLocation(*child);
    return clang_getNullLocation();
}

bool is_explicit_specialisation(CXCursor function)
{
    const CXCursor pattern = pattern_of(function);
    return pattern.kind == CXCursor_FunctionTemplate &&
           !is_null(clang_getCursorDefinition(function)) &&
           !clang_equalLocations(place_of_body(function), place_of_body(pattern));
}

bool is_constant_number(CXCursor cursor)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    const CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
    clang_EvalResult_dispose(result);
    return kind == CXEval_Int || kind == CXEval_Float;
}

bool evaluate_integer(CXCursor cursor, long long *value)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    const bool is_known = result && clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_known)
        *value = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_known;
}

double evaluate_floating(CXCursor cursor)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    const bool is_known = result && clang_EvalResult_getKind(result) == CXEval_Float;
    const double value = is_known ? clang_EvalResult_getAsDouble(result) : __builtin_nan("");
    clang_EvalResult_dispose(result);
    return value;
}
