#include "clang/lower/damage.h"

#include "clang/built_ins.h"
#include "clang/lower/implicit_calls.h"
#include "clang/lower/indirect_calls.h"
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
            add_namesakes(lowering, *word, cursor);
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
static const char *find_loss(const Lowering *lowering, Strings tokens, bool has_body)
{
    const Definition *definition = lowering->definition;
    const FunctionTable *table = lowering->table;
    EACH(name, definition->accumulators)
        if (!has_body || has_invalid_variable(definition->tree) ||
            count_in_tree(definition->tree, *name) < count_in_text(tokens, *name))
            return format("the uses of the reduction's '%s'", *name);
    const ForeignDirectives directives =
        directives_within(&table->directives, table->unit, text_holder(definition->cursor));
    return directives.count && !has_body ? format("'#pragma %s'", directives.items->name) : NULL;
}

void add_damage(Lowering *lowering)
{
    const Unit *unit = lowering->table->unit;
    const Definition *definition = lowering->definition;
    const CompilerError *error = damage_to(unit, definition->cursor);
    if (!error)
        return;
    add_fault(lowering, EFFECT(UNSEEN),
              format("a built-in that libclang does not know (%s)", error->built_in), error);
    const Strings tokens = tokens_of(unit, text_holder(definition->cursor));
    const Strings words = with_macros(unit, tokens);
    Function *function = definition->function;
    function->is_device_only |=
        !function->is_marked_host && strings_contain(words, error->built_in);
    add_words(lowering, words);

    const bool has_body = has_child(definition->cursor, CXCursor_CompoundStmt);
    if (!has_body)
        add_nameless_calls(lowering);
    const char *loss = find_loss(lowering, tokens, has_body);
    if (!loss)
        return;
    error_at(function->where, "kgen cannot find %s in '%s', because libclang does not know '%s'",
             loss, function->name, error->built_in);
    note_at(
        location_at(unit, clang_getDiagnosticLocation(error->diagnostic)),
        "move this into a function of its own that is not a template, and does not return 'auto'");
}
