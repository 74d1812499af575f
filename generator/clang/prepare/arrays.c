#include "clang/prepare/arrays.h"

#include "clang/operators.h"
#include "clang/prepare/declarators.h"
#include "clang/prepare/items.h"
#include "clang/prepare/names.h"

#include <string.h>

typedef struct {
    ArrayRewriting *rewriting;
    UserFile *file;
} Rewriter;

static void refuse(const Rewriter *rewriter, CXCursor cursor, const char *what, const char *fix)
{
    const Location where = location_of(rewriter->rewriting->files->unit, cursor);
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

/* As they are written, so that the compiler expands their macros; failing that, as libclang prints
 * the type. None if a typedef hides some. */
static Strings lengths_in(const char *written, CXType type, size_t count)
{
    Strings lengths = bracketed(written);
    if (lengths.count != count)
        lengths = bracketed(type_text(type));
    return lengths.count == count ? lengths : (Strings){0};
}

static bool has_side_effect(Strings lengths)
{
    EACH(length, lengths)
        if (strstr(*length, "++") || strstr(*length, "--") || strstr(*length, " = "))
            return true;
    return false;
}

/* The first pair of an array parameter is left out. None, with a message, on failure. */
static Strings row_lengths(const Rewriter *rewriter, CXCursor cursor, const char *written)
{
    const CXType type = clang_getCursorType(cursor);
    const Rows rows = rows_of(type);
    const bool has_first = is_array(type_of(cursor));
    const Strings all = lengths_in(written, type, (size_t)rows.rank + has_first);
    if (!all.count || has_side_effect(all) || has_variable_length(rows.element) || !rows.rank) {
        refuse(
            rewriter, cursor, "this type of variable length",
            "write a pointer to rows, as in 'double (*a)[n]', with plain lengths and no typedef");
        return (Strings){0};
    }
    rewriter->rewriting->needs_rows = true;
    return (Strings){all.items + has_first, all.count - has_first};
}

static bool becomes_rows(CXType type)
{
    return is_pointer_like(type) && has_variable_length(pointee_of(type));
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

static bool is_c_only(const Rewriter *rewriter, CXCursor parameter)
{
    /* libclang does not show the words in `x[restrict]`. */
    const char *written = code_on_one_line(rewriter->file, whole_span(rewriter->file, parameter));
    return has_variable_length(type_of(parameter)) || words_in_first_brackets(parameter).count ||
           strstr(written, "[ restrict ") || strstr(written, "[ __restrict") ||
           strstr(written, "[ const ");
}

/* Returns the text that opens the parameter's block in the body, or "". */
static const char *rewrite_parameter(const Rewriter *rewriter, CXCursor function,
                                     CXCursor parameter)
{
    const Span span = whole_span(rewriter->file, parameter);
    const char *written = code_on_one_line(rewriter->file, span);
    const char *name = name_of(parameter);
    const CXType type = type_of(parameter);
    const bool is_restrict = is_restrict_pointer(parameter) || strstr(written, "[ restrict ") ||
                             strstr(written, "[ __restrict");
    replace(rewriter, span,
            pointer_declared_as(type, format("%s%s", is_restrict ? "__restrict__ " : "", name)));
    if (!becomes_rows(type) || !clang_isCursorDefinition(function))
        return "";
    int *rank = NEW(int);
    *rank = rows_of(type).rank;
    map_put(&rewriter->rewriting->ranks,
            renamed_text(rewriter->rewriting->files, format("%s %s", name_of(function), name)),
            rank);
    const Strings lengths = row_lengths(rewriter, parameter, written);
    return lengths.count ? block_with_rows(name, rows_of(type), lengths) : "";
}

/* A pointer has no length, so the parameters that gave it would now be unused. */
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
            refuse(rewriter, (*child)->cursor, "an array parameter that shares a macro with others",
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

/* Its value may use its lengths, as `malloc(n * sizeof *a)` does, so it is assigned afterwards. */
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
            refuse(rewriter, variable, "this pointer to an array of variable length",
                   "declare it in a statement of its own, outside any macro");
            return;
        }
        const CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
        const size_t end = whole_span(rewriter->file, variable).end;
        const size_t sign =
            is_null(value) ? 0 : token_from(source, whole_span(rewriter->file, value).start) - 1;
        const Span declarator = {start, sign ? source->tokens.items[sign].start : end};
        const char *text = declared_as(type, name_of(variable));
        if (type.kind == CXType_Pointer && becomes_rows(type))
            text = rows_declared(rewriter, statement, variable, declarator);
        replace(rewriter, declarator, format("%s%s", is_first ? "" : "; ", text));
        start = end;
    }
}

static void rewrite_cast(const Rewriter *rewriter, const Node *cast)
{
    const Span whole = whole_span(rewriter->file, cast->cursor);
    if (!is_written_out(rewriter->rewriting->files, clang_getCursorLocation(cast->cursor))) {
        refuse(rewriter, cast->cursor, "a macro's cast to an array of variable length",
               "write the cast out");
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

/* An array of constant lengths, or a void pointer, no longer fits such a parameter by itself. */
static void rewrite_arguments(const Rewriter *rewriter, const Node *call)
{
    const CXCursor callee = clang_getCursorDefinition(clang_getCursorReferenced(call->cursor));
    for (size_t n = 1; callee.kind == CXCursor_FunctionDecl && n < call->children.count; n++) {
        const CXCursor argument = call->children.items[n]->cursor;
        const CXType type = type_of(clang_Cursor_getArgument(callee, (unsigned)n - 1));
        const Span span = whole_span(rewriter->file, argument);
        if (!becomes_rows(type) ||
            !is_written_out(rewriter->rewriting->files, clang_getCursorLocation(call->cursor)))
            continue;
        replace(rewriter, (Span){span.start, span.start},
                format("(%s)(", pointer_declared_as(type, "")));
        replace(rewriter, (Span){span.end, span.end}, ")");
    }
}

/* The rewritten variable that `a`, `*a` or `a[j][k]` starts from, if that is a pointer or a row;
 * otherwise the null cursor. Counts the subscripts. */
static CXCursor rows_behind(const Node *operand, int *depth)
{
    const Node *node = stripped(operand);
    for (*depth = 0;
         node->kind == CXCursor_ArraySubscriptExpr || node->kind == CXCursor_UnaryOperator;
         ++*depth)
        node = stripped(node->children.items[0]);
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    const CXType type = type_of(named);
    return node->kind == CXCursor_DeclRefExpr && is_pointer_like(type_of(operand->cursor)) &&
                   (named.kind == CXCursor_ParmDecl || type.kind == CXType_Pointer) &&
                   becomes_rows(type) && *depth <= rows_of(type).rank
               ? named
               : clang_getNullCursor();
}

static void rewrite_sizeof(const Rewriter *rewriter, const Node *node)
{
    int depth = 0;
    const CXCursor variable = rows_behind(last_child(node), &depth);
    const Span span = whole_span(rewriter->file, node->cursor);
    if (is_null(variable))
        return;
    if (!starts_with(code_on_one_line(rewriter->file, span), "sizeof ")) {
        refuse(rewriter, node->cursor, "this question about an array of variable length",
               "multiply its lengths by the size of an element");
        return;
    }
    const Rows rows = rows_of(type_of(variable));
    const char *size = format("sizeof(%s)", depth ? declared_as(rows.element, "") : "void *");
    for (int level = depth; level && level <= rows.rank; level++)
        size = format("%s * %s.kgen_lengths[%d]", size, name_of(variable), level - 1);
    replace(rewriter, span, format("(%s)", size));
}

static bool declares_rows(const Node *statement)
{
    EACH(child, statement->children) {
        const CXType type = type_of((*child)->cursor);
        if ((*child)->kind == CXCursor_VarDecl && type.kind == CXType_Pointer && becomes_rows(type))
            return true;
    }
    return false;
}

static void rewrite(const Rewriter *rewriter, const Node *node)
{
    const Unit *unit = rewriter->rewriting->files->unit;
    const Node *last = last_child(node);
    if (node->kind == CXCursor_FunctionDecl)
        rewrite_function(rewriter, node);
    if (node->kind == CXCursor_DeclStmt && declares_rows(node))
        rewrite_variables(rewriter, node);
    if (node->kind == CXCursor_CStyleCastExpr && becomes_rows(type_of(node->cursor)))
        rewrite_cast(rewriter, node);
    if (node->kind == CXCursor_CallExpr)
        rewrite_arguments(rewriter, node);
    if (last && node->kind == CXCursor_UnaryExpr && clang_isExpression(last->kind))
        rewrite_sizeof(rewriter, node);
    int depth = 0;
    if (last && node->kind == CXCursor_UnaryOperator && !is_null(rows_behind(last, &depth)) &&
        unary_operator_of(unit, node) && equal(unary_operator_of(unit, node), "&"))
        refuse(rewriter, node->cursor, "the address of a row of variable length",
               "write 'a + j' for '&a[j]'");
    EACH(child, node->children)
        rewrite(rewriter, *child);
}

void rewrite_arrays(ArrayRewriting *rewriting, UserFile *file, const Node *node)
{
    rewrite(&(Rewriter){rewriting, file}, node);
}
