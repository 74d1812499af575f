#include "clang/lower/partial_trees.h"

#include "clang/built_ins.h"
#include "clang/lower/implicit_calls.h"
#include "clang/primitives.h"

static void add_words(Lowering *lowering, Strings words)
{
    const CXCursor cursor = lowering->definition->cursor;
    EACH(word, words) {
        const Effects effects = is_thread_variable(*word)    ? EFFECT(THREAD_ID)
                                : equal(*word, "__shared__") ? EFFECT(SHARED)
                                                             : effects_of_primitive(*word);
        if (effects)
            add_effects(lowering, effects, *word, cursor);
        if (is_identifier(*word) && !equal(*word, name_of(cursor)))
            add_calls_by_name(lowering, *word, cursor);
    }
}

static size_t count_in_tree(const Node *node, const char *name)
{
    size_t count = (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_ParmDecl) &&
                   equal(name_of(node->cursor), name);
    EACH(child, node->children)
        count += count_in_tree(*child, name);
    return count;
}

/* libclang drops every use of such a variable. */
static bool has_invalid_variable(const Node *node)
{
    EACH(child, node->children)
        if (has_invalid_variable(*child))
            return true;
    return node->kind == CXCursor_VarDecl && clang_isInvalidDeclaration(node->cursor);
}

static size_t count_in_text(Strings tokens, const char *name)
{
    size_t count = 0;
    for (size_t n = 1; n < tokens.count; n++)
        count += equal(tokens.items[n], name) && !is_one_of(tokens.items[n - 1], ". -> ::");
    return count;
}

/* What kgen must check or edit, and cannot find in the tree; or NULL. */
static const char *find_loss(const Lowering *lowering, CXCursor written, Strings tokens)
{
    const Definition *definition = lowering->definition;
    const FunctionTable *table = lowering->table;
    EACH(name, definition->accumulators)
        if (has_invalid_variable(definition->tree) ||
            count_in_tree(definition->tree, *name) < count_in_text(tokens, *name))
            return format("the uses of the reduction's '%s'", *name);
    const ForeignDirectives directives =
        directives_within(&table->directives, table->unit, written);
    return directives.count && !has_child(definition->cursor, CXCursor_CompoundStmt)
               ? format("'#pragma %s'", directives.items->name)
               : NULL;
}

void add_missing_parts(Lowering *lowering)
{
    const Unit *unit = lowering->table->unit;
    const Definition *definition = lowering->definition;
    const CompilerError *error = tolerated_error(unit, definition->cursor);
    /* A guess may have chosen a branch, even if no call of it is left. */
    const Strings guessed =
        definition->function->is_library ? (Strings){0} : guesses_in(unit, definition->cursor);
    if (guessed.count && !error)
        add_effects(lowering, EFFECT(UNSEEN), format("'%s'", guessed.items[0]), definition->cursor);
    if (!error)
        return;
    add_effects_at_error(lowering, EFFECT(UNSEEN),
                         format("code that libclang does not know (%s)", error->built_in), error);
    const CXCursor written = is_explicit_specialisation(definition->cursor)
                                 ? definition->cursor
                                 : clang_getCursorDefinition(pattern_of(definition->cursor));
    const Strings tokens = tokens_of(unit, written);
    Function *function = definition->function;
    function->is_device_only |= !function->is_marked_host;
    add_words(lowering, with_macros(unit, tokens));

    const char *loss = find_loss(lowering, written, tokens);
    if (!loss)
        return;
    error_at(function->where, "kgen cannot find %s in '%s', because libclang does not know '%s'",
             loss, function->name, error->built_in);
    note_at(location_at(unit, clang_getDiagnosticLocation(error->diagnostic)),
            "move this use of the built-in into a function of its own");
}
