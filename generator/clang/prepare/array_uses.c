#include "clang/prepare/array_uses.h"

#include "clang/operators.h"
#include "clang/prepare/arrays.h"
#include "clang/prepare/declarators.h"
#include "clang/prepare/names.h"

static bool is_rewritten(const Node *node)
{
    return becomes_rows(node->kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(node->cursor)
                                                           : node->cursor);
}

/* Whether it is a pointer or a row that comes from such an object. */
static bool comes_from_rows(const Node *node)
{
    if (!clang_isExpression(node->kind) || !is_pointer_like(type_of(node->cursor)))
        return false;
    if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_CStyleCastExpr)
        return is_rewritten(node);
    EACH(child, node->children)
        if (comes_from_rows(*child))
            return true;
    return false;
}

/* Whether its type is a row, or leads to one, so that its size is not that of a plain pointer. */
static bool has_other_size(const Node *node)
{
    const CXType type = type_of(node->cursor);
    return comes_from_rows(node) && (is_array(type) || is_array(pointee_of(type)));
}

/* The expression for the size of `a`, `*a` or `a[j][k]`; NULL for any other operand. */
static const char *size_text(const Unit *unit, const Node *operand)
{
    int depth = 0;
    const Node *node = stripped(operand);
    for (; node->kind == CXCursor_ArraySubscriptExpr || is_unary(unit, node, "*"); depth++)
        node = stripped(node->children.items[0]);
    if (node->kind != CXCursor_DeclRefExpr || !is_rewritten(node))
        return NULL;
    const Rows rows = rows_of(type_of(clang_getCursorReferenced(node->cursor)));
    const char *size = format("sizeof(%s)", depth ? declared_as(rows.element, "") : "void *");
    for (int level = depth; level && level <= rows.rank; level++)
        size = format("%s * %s.kgen_lengths[%d]", size, name_of(node->cursor), level - 1);
    return format("(%s)", size);
}

void rewrite_array_use(const UserFiles *files, UserFile *file, const Node *node)
{
    const Node *operand = last_child(node);
    const bool takes_address = is_unary(files->unit, node, "&");
    if (!operand || (node->kind != CXCursor_UnaryExpr && !takes_address) ||
        !has_other_size(operand))
        return;
    const Span span = whole_span(file, node->cursor);
    const char *size = size_text(files->unit, operand);
    if (takes_address)
        refuse_in_cxx(files, node->cursor, "the address of a row of variable length",
                      "write 'a + j' for '&a[j]'");
    else if (size &&
             equal(token_text(file->source, token_from(file->source, span.start)), "sizeof"))
        splice(&file->splices, span, renamed_text(files, size));
    else
        refuse_in_cxx(files, node->cursor, "this sizeof or alignof of an array of variable length",
                      "write 'sizeof a[0]' outside any macro, or multiply the lengths");
}
