#include "clang/operators.h"

#include <string.h>

bool is_unary(const Unit *unit, const Node *node, const char *spelling)
{
    const char *own = node->kind == CXCursor_UnaryOperator ? unary_operator_of(unit, node) : NULL;
    return own && equal(own, spelling);
}

bool is_postfix(const Node *node)
{
    return clang_equalLocations(cursor_start(node->cursor), cursor_start(last_child(node)->cursor));
}

#if CINDEX_VERSION_MINOR >= 64

const char *binary_operator_of(const Unit *unit, const Node *node)
{
    (void)unit;
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
    return kind == CXBinaryOperator_Invalid
               ? NULL
               : take_string(clang_getBinaryOperatorKindSpelling(kind));
}

const char *unary_operator_of(const Unit *unit, const Node *node)
{
    (void)unit;
    const enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node->cursor);
    return kind == CXUnaryOperator_Invalid ? NULL
                                           : take_string(clang_getUnaryOperatorKindSpelling(kind));
}

#else

typedef struct {
    CXFile file;
    unsigned line, offset;
} Place;

/* In a macro's argument, that is where the argument is; in its body, where it is called. */
static Place place_of(CXSourceLocation location)
{
    Place place = {0};
    clang_getFileLocation(location, &place.file, &place.line, NULL, &place.offset);
    return place;
}

static bool is_same_place(Place a, Place b)
{
    return a.file && clang_File_isEqual(a.file, b.file) && a.offset == b.offset;
}

static bool is_operator(const char *text)
{
    /* is_one_of() takes a star for a wildcard. */
    return equal(text, "*") || equal(text, "*=") ||
           is_one_of(text, "+ - / % << >> < > <= >= == != & ^ | && || = /= %= += -= <<= >>= &= ^= "
                           "|= ++ --");
}

static WrittenToken token_after(const Unit *unit, CXSourceLocation end)
{
    WrittenToken token = token_at(unit, end);
    while (starts_with(token.text, "//") || starts_with(token.text, "/*"))
        token = token_at(unit, token.end);
    return token;
}

/* The token between the operands, if there is just one. A comma there may separate a macro's
 * arguments. */
static const char *token_between(const Unit *unit, const Node *left, const Node *right)
{
    const CXSourceLocation end = cursor_end(left->cursor);
    const Place from = place_of(end);
    if (!from.file)
        return NULL;
    const WrittenToken token =
        token_after(unit, clang_getLocationForOffset(unit->parsed.tu, from.file, from.offset));
    if (!is_same_place(place_of(token_after(unit, token.end).start),
                       place_of(cursor_start(right->cursor))))
        return NULL;
    unsigned expanded = 0;
    clang_getExpansionLocation(end, NULL, NULL, NULL, &expanded);
    return is_operator(token.text) || (equal(token.text, ",") && expanded == from.offset)
               ? token.text
               : NULL;
}

/* Within a #define: the token after the name, number or parenthesis with which `left` ends. */
static const char *token_following(const Unit *unit, const Node *left)
{
    while (left->children.count && (is_implicit(left) || left->kind == CXCursor_BinaryOperator ||
                                    left->kind == CXCursor_CStyleCastExpr ||
                                    (left->kind == CXCursor_UnaryOperator && !is_postfix(left))))
        left = last_child(left);
    if (left->kind != CXCursor_ParenExpr && left->children.count)
        return NULL;
    if (left->kind != CXCursor_ParenExpr && left->kind != CXCursor_DeclRefExpr &&
        left->kind != CXCursor_IntegerLiteral && left->kind != CXCursor_FloatingLiteral)
        return NULL;
    WrittenToken last = token_at(unit, cursor_start(left->cursor));
    const unsigned line = place_of(last.start).line;
    for (int depth = equal(last.text, "("); depth > 0 && place_of(last.start).line == line;) {
        last = token_after(unit, last.end);
        depth += equal(last.text, "(") - equal(last.text, ")");
    }
    const WrittenToken token = token_after(unit, last.end);
    const bool is_sure = place_of(token.start).file && place_of(token.start).line == line &&
                         !starts_with(token_after(unit, token.end).text, "#");
    return is_sure && is_operator(token.text) ? token.text : NULL;
}

/* Within a #define: the operator that stands alone before `right`, on the same line. */
static const char *token_preceding(const Unit *unit, const Node *right)
{
    const Place start = place_of(token_at(unit, cursor_start(right->cursor)).start);
    const char *text = start.file ? clang_getFileContents(unit->parsed.tu, start.file, NULL) : NULL;
    size_t end = text ? start.offset : 0;
    while (end > 0 && strchr(" \t", text[end - 1]))
        end--;
    size_t first = end;
    while (first > 0 && strchr("+-*/%<>=!&^|", text[first - 1]))
        first--;
    size_t before = first;
    while (before > 0 && strchr(" \t", text[before - 1]))
        before--;
    const char *token =
        before > 0 && text[before - 1] != '#' ? slice(text + first, end - first) : "";
    return is_operator(token) ? token : NULL;
}

const char *binary_operator_of(const Unit *unit, const Node *node)
{
    const Node *left = node->children.items[0];
    const char *token = token_between(unit, left, last_child(node));
    token = token ? token : token_preceding(unit, last_child(node));
    return token ? token : token_following(unit, left);
}

const char *unary_operator_of(const Unit *unit, const Node *node)
{
    if (!is_postfix(node))
        return token_at(unit, cursor_start(node->cursor)).text;
    const Place end = place_of(cursor_end(node->cursor));
    const WrittenToken token = token_after(unit, cursor_end(last_child(node)->cursor));
    return is_same_place(place_of(token.end), end) && is_one_of(token.text, "++ --")
               ? token.text
               : token_following(unit, last_child(node));
}

#endif
