#include "clang/prepare/arrays.h"

#include "clang/prepare/array_uses.h"
#include "clang/prepare/declarators.h"
#include "clang/prepare/items.h"
#include "clang/prepare/names.h"

#include <string.h>

typedef struct {
    ArrayRewriting *rewriting;
    UserFile *file;
} Rewriter;

void refuse_in_cxx(const UserFiles *files, CXCursor cursor, const char *what, const char *fix)
{
    const Location where = location_of(files->unit, cursor);
    error_at(where, "device code is compiled as C++, where kgen cannot write %s", what);
    note_at(where, "%s", fix);
}

static void replace(const Rewriter *rewriter, Span span, const char *text)
{
    splice(&rewriter->file->splices, span, renamed_text(rewriter->rewriting->files, text));
}

Strings bracketed(const char *text)
{
    Strings insides = {0};
    const char *start = text;
    for (int depth = 0; *text; text++) {
        if (*text == '[' && !depth++)
            start = text + 1;
        if (*text == ']' && !--depth)
            PUSH(insides, slice(start, (size_t)(text - start)));
    }
    return insides;
}

/* The lengths as they are written, so that the compiler expands their macros; or else as libclang
 * prints them. Empty if a typedef hides some. */
static Strings lengths_in(const char *written, CXType type, size_t count)
{
    Strings lengths = bracketed(written);
    if (lengths.count != count)
        lengths = bracketed(type_text(type));
    return lengths.count == count ? lengths : (Strings){0};
}

static bool has_assignment(const char *code)
{
    for (const char *sign = code; (sign = strchr(sign, '=')); sign++)
        if (sign[1] != '=' && (sign == code || !strchr("=!<>", sign[-1])))
            return true;
    return strstr(code, "<<=") || strstr(code, ">>=");
}

static bool has_side_effect(Strings lengths)
{
    EACH(length, lengths)
        if (strstr(*length, "++") || strstr(*length, "--") || has_assignment(*length))
            return true;
    return false;
}

/* Leaves out the first length of an array parameter. Empty after an error. */
static Strings row_lengths(const Rewriter *rewriter, CXCursor cursor, const char *written)
{
    const CXType type = clang_getCursorType(cursor);
    const Rows rows = rows_of(type);
    const bool has_first = is_array(type_of(cursor));
    const Strings all = lengths_in(written, type, (size_t)rows.rank + has_first);
    if (!all.count || has_side_effect(all) || has_variable_length(rows.element) || !rows.rank) {
        refuse_in_cxx(
            rewriter->rewriting->files, cursor, "this type of variable length",
            "write a pointer to rows, as in 'double (*a)[n]', with plain lengths and no typedef");
        return (Strings){0};
    }
    rewriter->rewriting->needs_rows = true;
    return (Strings){all.items + has_first, all.count - has_first};
}

static bool names_only_constants(const Node *node)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    long long value = 0;
    if (node->kind == CXCursor_TypeRef)
        return named.kind != CXCursor_TypedefDecl || names_only_constants(tree_of(named));
    if (node->kind == CXCursor_DeclRefExpr)
        return named.kind == CXCursor_EnumConstantDecl ||
               (named.kind == CXCursor_VarDecl && clang_isConstQualifiedType(type_of(named)) &&
                evaluate_integer(named, &value));
    /* The value that is cast, or that a variable starts with, is no part of its type. */
    const bool skips_last =
        !node->parent && (node->kind == CXCursor_CStyleCastExpr ||
                          !is_null(clang_Cursor_getVarDeclInitializer(node->cursor)));
    for (size_t n = 0; n + skips_last < node->children.count; n++)
        if (!names_only_constants(node->children.items[n]))
            return false;
    return true;
}

/* To C++, a length such as `const int N = 4` is a constant. */
static bool is_variable_in_cxx(CXCursor cursor)
{
    return has_variable_length(type_of(cursor)) &&
           (strstr(type_text(type_of(cursor)), "[*]") || !names_only_constants(tree_of(cursor)));
}

bool becomes_rows(CXCursor cursor)
{
    const CXType type = type_of(cursor);
    return (cursor.kind == CXCursor_ParmDecl ? is_pointer_like(type)
                                             : type.kind == CXType_Pointer) &&
           has_variable_length(pointee_of(type)) && is_variable_in_cxx(cursor);
}

/* `restrict`, `const` or `static`, as in `double x[restrict n]`. */
static Strings words_in_first_brackets(CXCursor parameter)
{
    const Strings insides = is_array(type_of(parameter))
                                ? bracketed(type_text(clang_getCursorType(parameter)))
                                : (Strings){0};
    const Strings words = words_of(insides.count ? insides.items[0] : "");
    Strings qualifiers = {0};
    EACH(word, words)
        if (is_one_of(*word, "restrict __restrict const volatile static"))
            PUSH(qualifiers, *word);
    return qualifiers;
}

bool is_restrict_pointer(CXCursor variable)
{
    const Strings words = words_in_first_brackets(variable);
    return clang_isRestrictQualifiedType(type_of(variable)) || strings_contain(words, "restrict") ||
           strings_contain(words, "__restrict");
}

/* libclang does not show the words in `x[restrict]`. */
static bool has_in_brackets(const Rewriter *rewriter, CXCursor parameter, const char *words)
{
    const Strings insides =
        bracketed(code_on_one_line(rewriter->file, whole_span(rewriter->file, parameter)));
    const Strings first = words_of(insides.count ? insides.items[0] : "");
    return first.count && is_one_of(first.items[0], words);
}

static bool is_c_only(const Rewriter *rewriter, CXCursor parameter)
{
    return is_variable_in_cxx(parameter) || words_in_first_brackets(parameter).count ||
           has_in_brackets(rewriter, parameter, "restrict __restrict* const");
}

static bool calls_users_function(const Node *node)
{
    EACH(child, node->children)
        if (calls_users_function(*child))
            return true;
    return node->kind == CXCursor_CallExpr &&
           !is_library_cursor(clang_getCursorReferenced(node->cursor));
}

/* Returns the text that opens the parameter's block in the body, or "". */
static const char *rewrite_parameter(const Rewriter *rewriter, CXCursor function,
                                     CXCursor parameter)
{
    const Span span = whole_span(rewriter->file, parameter);
    const char *written = code_on_one_line(rewriter->file, span);
    const char *name = name_of(parameter);
    const CXType type = type_of(parameter);
    const bool is_restrict = is_restrict_pointer(parameter) ||
                             has_in_brackets(rewriter, parameter, "restrict __restrict*");
    if (has_side_effect(bracketed(written)))
        refuse_in_cxx(rewriter->rewriting->files, parameter, "an array length with a side effect",
                      "move the side effect into the function's body");
    else if (type.kind == CXType_VariableArray && calls_users_function(tree_of(parameter)))
        refuse_in_cxx(rewriter->rewriting->files, parameter, "a call in the length of a parameter",
                      "leave the first length out, as in 'double a[][n]'");
    replace(rewriter, span,
            pointer_declared_as(type, format("%s%s", is_restrict ? "__restrict__ " : "", name)));
    if (!has_variable_length(pointee_of(type)) || !clang_isCursorDefinition(function))
        return "";
    int *rank = NEW(int);
    *rank = rows_of(type).rank;
    map_put(&rewriter->rewriting->ranks,
            renamed_text(rewriter->rewriting->files, format("%s %s", name_of(function), name)),
            rank);
    const Strings lengths = row_lengths(rewriter, parameter, written);
    return lengths.count ? block_with_rows(name, rows_of(type), lengths) : "";
}

/* Statements that use the parameters in the first length. The pointer drops that length, so they
 * would otherwise cause warnings. */
static const char *use_of_first_length(CXCursor function, CXCursor parameter)
{
    const CXType type = type_of(parameter);
    const Strings lengths = bracketed(type_text(clang_getCursorType(parameter)));
    if (type.kind != CXType_VariableArray || !lengths.count || !clang_isCursorDefinition(function))
        return "";
    const Strings words = words_of(lengths.items[0]);
    Text uses = {0};
    for (int n = 0; n < clang_Cursor_getNumArguments(function); n++) {
        const char *name = name_of(clang_Cursor_getArgument(function, (unsigned)n));
        if (strings_contain(words, name))
            text_put(&uses, format("(void)sizeof %s; ", name));
    }
    return text_string(&uses);
}

static bool has_own_text(const Rewriter *rewriter, const Node *function, const Node *parameter)
{
    const Span own = whole_span(rewriter->file, parameter->cursor);
    EACH(other, function->children) {
        const Span span = whole_span(rewriter->file, (*other)->cursor);
        if (*other != parameter && span.start < own.end && own.start < span.end)
            return false;
    }
    return own.start > whole_span(rewriter->file, function->cursor).start;
}

static void rewrite_function(const Rewriter *rewriter, const Node *function)
{
    Text opening = {0};
    Text closing = {0};
    EACH(child, function->children) {
        if ((*child)->kind != CXCursor_ParmDecl || !is_c_only(rewriter, (*child)->cursor))
            continue;
        if (!has_own_text(rewriter, function, *child)) {
            refuse_in_cxx(rewriter->rewriting->files, (*child)->cursor,
                          "an array parameter that shares a macro with others",
                          "write this parameter out");
            return;
        }
        const char *block = rewrite_parameter(rewriter, function->cursor, (*child)->cursor);
        text_put(&opening, use_of_first_length(function->cursor, (*child)->cursor));
        text_put(&opening, block);
        text_put(&closing, *block ? "}" : "");
    }
    if (!opening.length)
        return;
    const Span body = whole_span(rewriter->file, last_child(function)->cursor);
    replace(rewriter, (Span){body.start, body.start}, format("{ %s", text_string(&opening)));
    replace(rewriter, (Span){body.end, body.end}, format("%s}", text_string(&closing)));
}

/* Declares the object. Its initialiser may use its lengths, as `malloc(n * sizeof *a)` does, so
 * that is assigned afterwards. */
static const char *rows_declared(const Rewriter *rewriter, const Node *statement, CXCursor variable,
                                 Span declarator)
{
    const char *name = name_of(variable);
    const Strings lengths =
        row_lengths(rewriter, variable, code_on_one_line(rewriter->file, declarator));
    const bool assigns = statement->parent->kind == CXCursor_CompoundStmt &&
                         !is_null(clang_Cursor_getVarDeclInitializer(variable));
    return format("auto %s = %s%s ", name, empty_rows(rows_of(type_of(variable)), lengths),
                  assigns ? format("; %s", name) : "");
}

/* Each declarator becomes a statement: `auto a = ROWS`, and then its own `= VALUE`. */
static void rewrite_variables(const Rewriter *rewriter, const Node *statement)
{
    const Source *source = rewriter->file->source;
    size_t start = whole_span(rewriter->file, statement->cursor).start;
    EACH(child, statement->children) {
        const CXCursor variable = (*child)->cursor;
        const CXType type = type_of(variable);
        const bool is_first = child == statement->children.items;
        if (variable.kind != CXCursor_VarDecl ||
            !is_written_out(rewriter->rewriting->files, clang_getCursorLocation(variable)) ||
            (!is_first && statement->parent->kind != CXCursor_CompoundStmt)) {
            refuse_in_cxx(rewriter->rewriting->files, variable,
                          "this pointer to an array of variable length",
                          "declare it in a statement of its own, outside any macro");
            return;
        }
        const CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
        const size_t end = whole_span(rewriter->file, variable).end;
        const size_t sign =
            is_null(value) ? 0 : token_from(source, whole_span(rewriter->file, value).start) - 1;
        const Span declarator = {start, sign ? source->tokens.items[sign].start : end};
        const char *text = declared_as(type, name_of(variable));
        if (becomes_rows(variable))
            text = rows_declared(rewriter, statement, variable, declarator);
        replace(rewriter, declarator, format("%s%s", is_first ? "" : "; ", text));
        start = end;
    }
}

static void rewrite_cast(const Rewriter *rewriter, const Node *cast)
{
    const Span whole = whole_span(rewriter->file, cast->cursor);
    if (!is_written_out(rewriter->rewriting->files, clang_getCursorLocation(cast->cursor))) {
        refuse_in_cxx(rewriter->rewriting->files, cast->cursor,
                      "a macro's cast to an array of variable length", "write the cast out");
        return;
    }
    const Source *source = rewriter->file->source;
    const size_t closing = closing_bracket(rewriter->file, token_from(source, whole.start));
    const Span type = {whole.start, source->tokens.items[closing].end};
    const Strings lengths =
        row_lengths(rewriter, cast->cursor, code_on_one_line(rewriter->file, type));
    replace(rewriter, type,
            format("(%s = (const volatile void *)",
                   empty_rows(rows_of(type_of(cast->cursor)), lengths)));
    replace(rewriter, (Span){whole.end, whole.end}, ")");
}

/* Casts the arguments for rewritten parameters, which no longer accept an array of constant lengths
 * or a void pointer. */
static void rewrite_arguments(const Rewriter *rewriter, const Node *call)
{
    const CXCursor callee = clang_getCursorDefinition(clang_getCursorReferenced(call->cursor));
    for (size_t n = 1; callee.kind == CXCursor_FunctionDecl && n < call->children.count; n++) {
        const CXCursor argument = call->children.items[n]->cursor;
        const CXType type = type_of(clang_Cursor_getArgument(callee, (unsigned)n - 1));
        const Span span = whole_span(rewriter->file, argument);
        if (!becomes_rows(clang_Cursor_getArgument(callee, (unsigned)n - 1)) ||
            !is_written_out(rewriter->rewriting->files, clang_getCursorLocation(call->cursor)))
            continue;
        replace(rewriter, (Span){span.start, span.start},
                format("(%s)(", pointer_declared_as(type, "")));
        replace(rewriter, (Span){span.end, span.end}, ")");
    }
}

static bool declares_rows(const Node *statement)
{
    EACH(child, statement->children)
        if ((*child)->kind == CXCursor_VarDecl && becomes_rows((*child)->cursor))
            return true;
    return false;
}

static void rewrite(const Rewriter *rewriter, const Node *node)
{
    if (node->kind == CXCursor_FunctionDecl)
        rewrite_function(rewriter, node);
    if (node->kind == CXCursor_DeclStmt && declares_rows(node))
        rewrite_variables(rewriter, node);
    if (node->kind == CXCursor_CStyleCastExpr && becomes_rows(node->cursor))
        rewrite_cast(rewriter, node);
    if (node->kind == CXCursor_CallExpr)
        rewrite_arguments(rewriter, node);
    rewrite_array_use(rewriter->rewriting->files, rewriter->file, node);
    EACH(child, node->children)
        rewrite(rewriter, *child);
}

void rewrite_arrays(ArrayRewriting *rewriting, UserFile *file, const Node *node)
{
    rewrite(&(Rewriter){rewriting, file}, node);
}
