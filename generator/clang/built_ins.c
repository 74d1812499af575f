#include "clang/built_ins.h"

#include "support/words.h"
#include "clang/includes.h"
#include "clang/preludes.h"

#include <string.h>

/* The name that the error is about, or NULL if that cannot be a built-in. */
static const char *built_in_of(const Unit *unit, const char *text)
{
    const Toolkit *toolkit = &unit->options->backend->toolkit;
    const char *built_ins = unit->prelude == PRELUDE_TOOLKIT ? toolkit->built_ins : "__*";
    if (is_one_of(quoted_after(text, "in namespace '"), toolkit->built_in_namespaces))
        return quoted_after(text, "'");
    /* The last is for a name that the C library has too. */
    static const char *const openings[] = {
        "undeclared identifier '", "unknown type name '", "no template named '",
        "no matching function for call to '", "reference to __host__ function '"};
    for (size_t n = 0; n < COUNT_OF(openings); n++)
        if (is_one_of(quoted_after(text, openings[n]), built_ins))
            return quoted_after(text, openings[n]);
    return NULL;
}

/* A name in capitals is a constant or a macro. */
static bool may_be_function(const CompilerError *error)
{
    return strstr(error->text, "undeclared identifier") &&
           strpbrk(error->built_in, "abcdefghijklmnopqrstuvwxyz");
}

static bool is_templated(CXCursor cursor)
{
    for (; !is_null(cursor) && clang_isDeclaration(cursor.kind);
         cursor = clang_getCursorSemanticParent(cursor))
        if (cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
            cursor.kind == CXCursor_ClassTemplatePartialSpecialization)
            return true;
    return false;
}

static CompilerErrors errors_in_body(CompilerErrors errors, const Unit *unit, CXCursor function)
{
    const Cursors children = children_of(function);
    EACH(child, children)
        if (child->kind == CXCursor_CompoundStmt)
            return errors_within(errors, unit, *child);
    return (CompilerErrors){0};
}

static void tolerate_errors_in(Unit *unit, CXCursor function, CompilerErrors errors)
{
    const bool keeps_tree = !is_templated(function) && !clang_isInvalidDeclaration(function);
    const CompilerErrors inside = errors_in_body(errors, unit, function);
    EACH(error, inside) {
        /* To libclang no function is __global__, so it gives up on a template that launches one.
         * Device code never calls such a template, so only its own tree is lost. */
        const bool is_launch = !keeps_tree && is_kernel_entry(function) &&
                               starts_with(error->text, "kernel call to non-global function");
        if (is_launch)
            error->built_in = "<<<";
        else if (!error->built_in || !keeps_tree)
            continue;
        error->kind = ERROR_UNKNOWN_BUILT_IN;
        if (!cursor_map_get(&unit->parsed.tolerated, function))
            cursor_map_put(&unit->parsed.tolerated, function, error);
    }
}

static bool has_error_in_code(CompilerErrors errors)
{
    EACH(error, errors)
        if (error->kind == ERROR_IN_CODE)
            return true;
    return false;
}

Strings guesses_in(const Unit *unit, CXCursor function)
{
    Strings named = {0};
    const Strings words =
        unit->guesses.count ? with_macros(unit, tokens_of(unit, function)) : (Strings){0};
    EACH(word, words)
        if (is_guessed(unit, *word))
            PUSH(named, *word);
    return named;
}

void find_unknown_built_ins(Unit *unit, CompilerErrors errors)
{
    /* With a lighter prelude, the error makes kgen try a fuller one. */
    if (!errors.count || !unit->options->backend->is_gpu || fuller_prelude(unit) != unit->prelude)
        return;
    EACH(error, errors) {
        if (is_in_library(clang_getDiagnosticLocation(error->diagnostic)))
            continue;
        error->built_in = built_in_of(unit, error->text);
        if (error->built_in && may_be_function(error))
            PUSH(unit->parsed.undeclared, error->built_in);
    }
    EACH(function, unit->parsed.functions) {
        tolerate_errors_in(unit, *function, errors);
        if (unit->guesses.count && has_error_in_code(errors_within(errors, unit, *function))) {
            const Strings named = guesses_in(unit, *function);
            EACH(name, named)
                PUSH(unit->parsed.misguessed, *name);
        }
    }
}

bool is_guessed(const Unit *unit, const char *name)
{
    return strings_contain(unit->guesses, name);
}

/* Whether the name follows sizeof or decltype. A guessed type could then choose between types or
 * branches, with no call in the tree to show it. */
static bool is_asked_for_type(const Unit *unit, const char *name)
{
    const Strings texts = users_texts(unit);
    EACH(text, texts) {
        const Strings words = strstr(*text, name) ? words_of(*text) : (Strings){0};
        for (size_t n = 1; n < words.count; n++)
            if (equal(words.items[n], name) &&
                is_one_of(words.items[n - 1], "sizeof alignof decltype typeof __typeof*"))
                return true;
    }
    return false;
}

static bool add_guesses(Unit *unit)
{
    const size_t before = unit->guesses.count;
    EACH(name, unit->parsed.undeclared) {
        if (map_get(&unit->tried_guesses, *name))
            continue;
        map_put(&unit->tried_guesses, *name, unit);
        if (!is_asked_for_type(unit, *name))
            PUSH(unit->guesses, *name);
    }
    return unit->guesses.count > before;
}

static bool drop_guesses(Unit *unit)
{
    const Strings all = unit->guesses;
    unit->guesses = (Strings){0};
    EACH(name, all)
        if (!strings_contain(unit->parsed.misguessed, *name))
            PUSH(unit->guesses, *name);
    return unit->guesses.count < all.count;
}

/* Errors on a later target do not count against a guess: code need not compile for every target. */
bool revise_guesses(Unit *unit, bool has_errors)
{
    return add_guesses(unit) || (has_errors && unit->target.is_first && drop_guesses(unit));
}

const CompilerError *tolerated_error(const Unit *unit, CXCursor function)
{
    const CursorMap *tolerated = &unit->parsed.tolerated;
    if (!tolerated->by_hash.count)
        return NULL;
    const CompilerError *own = cursor_map_get(tolerated, function);
    return own || is_explicit_specialisation(function)
               ? own
               : cursor_map_get(tolerated, pattern_of(function));
}
