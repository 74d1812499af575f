#include "clang/lower/openmp.h"

#include "clang/header_copies.h"
#include "clang/lower/omp_atomic.h"
#include "clang/lower/omp_simd.h"
#include "clang/macros/serial_branches.h"

typedef struct {
    Node *node;
    size_t start;
    bool is_nested; /* in a lambda or a local class, which is lowered by itself */
} Statement;

typedef LIST(Statement) Statements;

/* In the order of the text, outermost first. */
static void list_statements(const Unit *unit, Node *node, bool is_nested, Statements *statements)
{
    if (node->parent && clang_isStatement(node->parent->kind))
        PUSH(*statements, {node, span_of(unit, node->cursor).start, is_nested});
    is_nested |= node->kind == CXCursor_LambdaExpr || is_class(node->cursor);
    EACH(child, node->children)
        list_statements(unit, *child, is_nested, statements);
}

/* "critical" for "omp critical", and "" for a bare "omp". */
static const char *construct_of(const char *name)
{
    const char *space = strchr(name, ' ');
    return space ? space + 1 : "";
}

/* Leaving such a directive out would cause a race. */
static bool is_mutual_exclusion(const char *name)
{
    return is_one_of(construct_of(name), "critical* atomic* ordered*");
}

static const char *advice_for(const char *name)
{
    if (ends_with(name, " threadprivate"))
        return "all threads of a kernel would share the variable; make it a local one, without "
               "'static'";
    if (is_mutual_exclusion(name))
        return "write '#pragma omp atomic' before each update, or combine the results with "
               "reduce(+: p)";
    if (is_one_of(construct_of(name), "barrier* flush*"))
        return "split the kernel in two at this point, or use __syncthreads() or __threadfence() "
               "in a team";
    return "a kernel's calls already run in parallel; remove it, or put it under '#ifdef _OPENMP'";
}

/* An accumulator is private to a call, so its update needs no atomic. */
static bool updates_accumulator(const Lowering *lowering, const ForeignDirective *directive,
                                const Node *node)
{
    if (strings_contain(directive->words, "read") || strings_contain(directive->words, "capture"))
        return false;
    while (node->children.count)
        node = node->kind == CXCursor_IfStmt ? last_child(node) : node->children.items[0];
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    return named.kind == CXCursor_ParmDecl &&
           strings_contain(lowering->definition->accumulators, name_of(named));
}

static void apply_atomic(Lowering *lowering, const ForeignDirective *directive, Node *statement,
                         bool holds_code)
{
    Unit *unit = lowering->table->unit;
    const Source *source = editable_source(unit, file_of_cursor(lowering->definition->cursor));
    if (!source || holds_code) {
        error_at(directive->where, "kgen cannot make this statement atomic, because it is in a %s",
                 source ? "macro" : "header from -include or -isystem");
        note_at(directive->where, "call kgen_atomic_add or another kgen_atomic_ function, or %s",
                source ? "write the statement out"
                       : "#include the header from a folder given with -I");
        return;
    }
    const Span span = directive->span;
    add_edit(unit, source, (Edit){EDIT_REMOVE, span.start, .length = span.end - span.start});
    if (statement && updates_accumulator(lowering, directive, statement))
        return;
    make_atomic(unit, source, directive, statement);
    lowering->definition->is_rewritten = true;
}

static void apply_directive(Lowering *lowering, const ForeignDirective *directive,
                            const Statement *statement)
{
    FunctionTable *table = lowering->table;
    const CXCursor function = lowering->definition->cursor;
    const bool holds_code = statement && statement->start < directive->span.end;
    const bool has_statement = statement && statement->start == directive->next &&
                               statement->node->kind != CXCursor_NullStmt;
    /* A template's instance lacks the branch that `if constexpr` discards. */
    const bool is_discarded = !holds_code && !has_statement && !directive->ends_block &&
                              !clang_equalCursors(pattern_of(function), function);
    if (is_discarded || ((holds_code || has_statement) && statement->is_nested))
        return;
    /* A library's directives are left to the compiler, unless that makes a race. */
    if (lowering->definition->function->is_library &&
        (!is_mutual_exclusion(directive->name) || compiles_with_openmp(table->unit->options)))
        return;
    if (equal(directive->name, "omp simd")) {
        remove_simd(table, function, directive, holds_code);
    } else if (!equal(directive->name, "omp atomic")) {
        if ((directive->needs_openmp && !is_mutual_exclusion(directive->name)) ||
            equal(directive->name, "omp declare simd"))
            return;
        error_at(directive->where, "a kernel reaches '#pragma %s', which has no meaning there",
                 directive->name);
        note_at(directive->where, "%s", advice_for(directive->name));
    } else {
        apply_atomic(lowering, directive, has_statement ? statement->node : NULL, holds_code);
    }
}

void apply_directives(Lowering *lowering)
{
    const FunctionTable *table = lowering->table;
    const Definition *definition = lowering->definition;
    const ForeignDirectives directives =
        directives_within(&table->directives, table->unit, definition->cursor);
    if (!directives.count || !has_child(definition->cursor, CXCursor_CompoundStmt))
        return;
    Statements statements = {0};
    list_statements(table->unit, definition->tree, false, &statements);
    size_t next = 0;
    size_t atomic_statement = 0;
    EACH(directive, directives) {
        /* Another branch of the #if may say the same for OpenACC. */
        if (directive->needs_openmp && directive->next == atomic_statement)
            continue;
        if (equal(directive->name, "omp atomic"))
            atomic_statement = directive->next;
        while (next < statements.count && statements.items[next].start < directive->span.start)
            next++;
        apply_directive(lowering, directive,
                        next < statements.count ? &statements.items[next] : NULL);
    }
}

bool has_directive(const FunctionTable *table, CXCursor function, const char *constructs)
{
    const ForeignDirectives directives =
        directives_within(&table->directives, table->unit, function);
    EACH(directive, directives)
        if (directive->words.count > 1 && is_one_of(directive->words.items[1], constructs))
            return true;
    return false;
}
