#include "clang/c/refusals.h"

#include "clang/c/types.h"
#include "clang/cursor_map.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const Unit *unit;
    Map nested;      /* by name_in_c(), the latest declaration inside a local struct: a Node */
    Map ordinary;    /* the names of variables, functions, typedefs and enumerators */
    CursorMap empty; /* structs, to the empty one that they are or hold, or to a null cursor */
    Map reported;
} Checker;

static void refuse(Checker *checker, const Node *node, const char *problem, const char *fix)
{
    const Location where = location_of(checker->unit, node->cursor);
    const char *key = format("%s:%u %s", where.file, where.line, problem);
    if (map_get(&checker->reported, key))
        return;
    map_put(&checker->reported, key, checker);
    error_at(where, "%s", problem);
    note_at(where, "kgen compiles C as C++, as GPU compilers do: %s", fix);
}

static bool is_tag(CXCursor cursor)
{
    return is_class(cursor) || cursor.kind == CXCursor_EnumDecl;
}

/* C keeps tags apart from other names. */
static const char *name_in_c(CXCursor declaration)
{
    return format("%s%s", is_tag(declaration) ? "tag " : "", name_of(declaration));
}

static const Node *enclosing(const Node *node, enum CXCursorKind kind)
{
    do
        node = node->parent;
    while (node && node->kind != kind);
    return node;
}

static bool is_inside(const Node *node, const Node *outer)
{
    while (node && node != outer)
        node = node->parent;
    return node;
}

static void note_declaration(Checker *checker, const Node *node)
{
    if ((is_tag(node->cursor) || node->kind == CXCursor_EnumConstantDecl) &&
        (enclosing(node, CXCursor_StructDecl) || enclosing(node, CXCursor_UnionDecl)) &&
        enclosing(node, CXCursor_CompoundStmt))
        map_put(&checker->nested, name_in_c(node->cursor), (void *)node);
}

static void check_nested_name(Checker *checker, const Node *use, CXCursor named)
{
    const Node *nested = map_get(&checker->nested, name_in_c(named));
    if (!nested || !is_inside(use, enclosing(nested, CXCursor_CompoundStmt)))
        return;
    const Location found = location_of(checker->unit, named);
    const Location inner = location_of(checker->unit, nested->cursor);
    if (!found.file || !equal(found.file, inner.file) || found.line < inner.line ||
        (found.line == inner.line && found.column < inner.column))
        refuse(checker, use,
               format("in C this is the '%s' inside the struct at line %u, but in C++ an outer one",
                      name_of(named), inner.line),
               "declare the inner one before that struct");
}

static bool follows_keyword(const Unit *unit, const Node *name)
{
    CXFile file = NULL;
    unsigned end = 0;
    clang_getFileLocation(token_at(unit, clang_getCursorLocation(name->cursor)).start, &file, NULL,
                          NULL, &end);
    const char *text = file ? clang_getFileContents(unit->parsed.tu, file, NULL) : NULL;
    while (text && end && isspace((unsigned char)text[end - 1]))
        end--;
    /* After a comment or an attribute, or in a macro's argument, the keyword is further back. */
    const bool is_argument =
        macro_call_at(unit, offset_at(unit, clang_getCursorLocation(name->cursor)));
    if (!text || !end || is_argument || strchr("/\\", text[end - 1]))
        return true;
    const char *before = slice(text + (end > 6 ? end - 6 : 0), end > 6 ? 6 : end);
    return ends_with(before, "struct") || ends_with(before, "union") || ends_with(before, "enum");
}

static void check_name(Checker *checker, const Node *use)
{
    const CXCursor named = clang_getCursorReferenced(use->cursor);
    if (use->kind == CXCursor_DeclRefExpr && named.kind == CXCursor_FieldDecl)
        refuse(checker, use,
               format("in C++ the member '%s' hides the outer name that C would use here",
                      name_of(named)),
               "rename the member");
    if (is_tag(named) && map_get(&checker->ordinary, name_of(named)) &&
        clang_getCursorSemanticParent(named).kind != CXCursor_TranslationUnit &&
        !follows_keyword(checker->unit, use))
        refuse(checker, use,
               format("in C++ the tag '%s' hides the outer name that C would use here",
                      name_of(named)),
               "rename the tag");
    if (checker->nested.count && !is_null(named))
        check_nested_name(checker, use, named);
}

/* A struct with no members takes no room in C, and a byte in C++. */
static CXCursor empty_struct_in(Checker *checker, CXType type)
{
    type = innermost_element(type);
    const CXCursor record = clang_getTypeDeclaration(type);
    if (type.kind != CXType_Record || clang_Type_getSizeOf(type) <= 0 || is_library_cursor(record))
        return clang_getNullCursor();
    CXCursor *known = cursor_map_get(&checker->empty, record);
    if (!known) {
        const Cursors fields = fields_of(type);
        known = NEW(CXCursor);
        *known = fields.count ? clang_getNullCursor() : record;
        EACH(field, fields)
            if (is_null(*known) && record.kind != CXCursor_UnionDecl)
                *known = empty_struct_in(checker, type_of(*field));
        cursor_map_put(&checker->empty, record, known);
    }
    return *known;
}

static void check_layout(Checker *checker, const Node *use)
{
    CXType type = type_of(last_child(use)->cursor);
    if (use->kind == CXCursor_MemberRefExpr)
        type = type_of(clang_getCursorSemanticParent(clang_getCursorReferenced(use->cursor)));
    const CXCursor empty = empty_struct_in(checker, type);
    if (is_null(empty))
        return;
    const Location where = location_of(checker->unit, empty);
    refuse(checker, use,
           format("the struct at %s:%u has no members, so its size is 0 in C but 1 in C++",
                  where.file, where.line),
           "give it a member, such as 'char none[0];'");
}

static void check_auto(Checker *checker, const Node *variable)
{
    const CXType type = clang_getCursorType(variable->cursor);
    const CXType deduced = type_of(variable->cursor);
    if (type.kind == CXType_Auto && deduced.kind != CXType_Int &&
        (is_integer(deduced) || is_floating(deduced)) &&
        strings_contain(tokens_of(checker->unit, variable->cursor), "auto"))
        refuse(checker, variable,
               format("'auto %s' is an int in C, but a '%s' in C++", name_of(variable->cursor),
                      type_text(deduced)),
               "write its type");
}

/* A compound literal lives until the end of its statement in C++, but of its block in C. */
static void check_literal(Checker *checker, const Node *literal)
{
    const Node *part = literal;
    while (part->parent && type_of(part->cursor).kind != CXType_Pointer &&
           (is_implicit(part->parent) || part->parent->kind == CXCursor_ParenExpr ||
            part->parent->kind == CXCursor_MemberRefExpr))
        part = part->parent;
    if (type_of(part->cursor).kind != CXType_Pointer || !is_implicit(part) ||
        !is_array(type_of(last_child(part)->cursor)) || !enclosing(literal, CXCursor_CompoundStmt))
        return;
    while (type_of(part->cursor).kind == CXType_Pointer && part->parent &&
           part->kind != CXCursor_CallExpr && part->kind != CXCursor_VarDecl &&
           !equal(binary_spelling(checker->unit, part), "="))
        part = part->parent;
    if (part->kind == CXCursor_VarDecl || part->kind == CXCursor_InitListExpr ||
        equal(binary_spelling(checker->unit, part), "="))
        refuse(checker, literal,
               "in C++ this compound literal lives only until the end of the statement, but a "
               "pointer to it is kept",
               "declare a variable for it");
}

static void note_ordinary_name(Checker *checker, CXCursor cursor)
{
    if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl ||
        cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_TypedefDecl ||
        cursor.kind == CXCursor_EnumConstantDecl)
        map_put(&checker->ordinary, name_of(cursor), checker);
}

static enum CXChildVisitResult note_file_scope(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (!clang_isDeclaration(cursor.kind) || is_library_cursor(cursor))
        return CXChildVisit_Continue;
    note_ordinary_name(data, cursor);
    return cursor.kind == CXCursor_EnumDecl ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

void refuse_other_meanings(const Unit *unit, Nodes nodes)
{
    Checker checker = {.unit = unit};
    bool knows_file_scope = false;
    EACH(each, nodes) {
        const Node *node = *each;
        /* Only a tag that is not at file scope can hide a name. */
        if (is_tag(node->cursor) && node->parent && !knows_file_scope) {
            clang_visitChildren(clang_getTranslationUnitCursor(unit->parsed.tu), note_file_scope,
                                &checker);
            knows_file_scope = true;
        }
        note_ordinary_name(&checker, node->cursor);
        note_declaration(&checker, node);
        if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_TypeRef)
            check_name(&checker, node);
        if ((node->kind == CXCursor_MemberRefExpr || node->kind == CXCursor_UnaryExpr) &&
            node->children.count)
            check_layout(&checker, node);
        if (node->kind == CXCursor_VarDecl)
            check_auto(&checker, node);
        if (node->kind == CXCursor_CompoundLiteralExpr)
            check_literal(&checker, node);
    }
}
