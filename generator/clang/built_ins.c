#include "clang/built_ins.h"

#include "clang/preludes.h"

#include <string.h>

static const char *quoted_after(const char *text, const char *opening)
{
    const char *start = strstr(text, opening);
    return start ? slice(start + strlen(opening), strcspn(start + strlen(opening), "'")) : "";
}

/* The name that the error is about, or NULL if that cannot be a built-in. */
static const char *built_in_of(const Unit *unit, CXCursor function, const char *text)
{
    /* To libclang no function is __global__, so it gives up on a template that launches one. */
    if (starts_with(text, "kernel call to non-global function"))
        return function.kind == CXCursor_FunctionTemplate && is_kernel_entry(function) ? "<<<"
                                                                                       : NULL;
    const Toolkit *toolkit = &unit->options->backend->toolkit;
    const char *built_ins = unit->prelude == PRELUDE_TOOLKIT ? toolkit->built_ins : "__*";
    if (is_one_of(quoted_after(text, "in namespace '"), toolkit->built_in_namespaces))
        return quoted_after(text, "'");
    /* The last is for a name that the C library has too, such as __tanhf. */
    static const char *const complaints[] = {
        "undeclared identifier '", "unknown type name '", "no template named '",
        "no matching function for call to '", "reference to __host__ function '"};
    for (size_t n = 0; n < COUNT_OF(complaints); n++)
        if (is_one_of(quoted_after(text, complaints[n]), built_ins))
            return quoted_after(text, complaints[n]);
    return NULL;
}

CXCursor text_holder(CXCursor function)
{
    while (!is_explicit_specialisation(function) &&
           !clang_equalCursors(pattern_of(function), function))
        function = pattern_of(function);
    const CXCursor defined = clang_getCursorDefinition(function);
    return is_null(defined) ? function : defined;
}

const CompilerError *damage_to(const Unit *unit, CXCursor function)
{
    if (!unit->parsed.has_damage)
        return NULL;
    return cursor_map_get(&unit->parsed.damage, text_holder(function));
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

static bool may_lose_its_calls(CXCursor function)
{
    return clang_isInvalidDeclaration(function) || is_templated(function);
}

/* The user's functions that mention each word. All of them mention "". */
static Map index_mentions(const Unit *unit)
{
    Map users = {0};
    EACH(function, unit->parsed.functions) {
        Strings words = with_macros(unit, tokens_of(unit, *function));
        PUSH(words, "");
        EACH(word, words) {
            Cursors *list = map_get(&users, *word);
            if (!list)
                map_put(&users, *word, list = NEW(Cursors));
            PUSH(*list, *function);
        }
    }
    return users;
}

static void spread_damage(Unit *unit, Cursors damaged)
{
    const Map users = index_mentions(unit);
    for (size_t n = 0; n < damaged.count; n++) {
        const CXCursor function = damaged.items[n];
        Cursors *callers = map_get(&users, is_called_by_name(function) ? name_of(function) : "");
        if (!callers || !may_lose_its_calls(function))
            continue;
        void *error = cursor_map_get(&unit->parsed.damage, function);
        EACH(caller, *callers) {
            if (!cursor_map_get(&unit->parsed.damage, *caller)) {
                cursor_map_put(&unit->parsed.damage, *caller, error);
                PUSH(damaged, *caller);
            }
        }
        callers->count = 0;
    }
}

static CompilerErrors errors_in_body(CompilerErrors errors, const Unit *unit, CXCursor function)
{
    const Cursors children = children_of(function);
    EACH(child, children)
        if (child->kind == CXCursor_CompoundStmt)
            return errors_within(errors, unit, *child);
    return (CompilerErrors){0};
}

void find_unknown_built_ins(Unit *unit, CompilerErrors errors)
{
    /* With a lighter prelude, the error makes kgen try a fuller one. */
    if (!errors.count || !unit->options->backend->is_gpu || fuller_prelude(unit) != unit->prelude)
        return;
    Cursors damaged = {0};
    EACH(function, unit->parsed.functions) {
        const CompilerErrors inside = errors_in_body(errors, unit, *function);
        EACH(error, inside) {
            error->built_in = built_in_of(unit, *function, error->text);
            if (!error->built_in)
                continue;
            error->fault = FAULT_OF_BUILT_IN;
            if (!cursor_map_get(&unit->parsed.damage, *function)) {
                cursor_map_put(&unit->parsed.damage, *function, error);
                PUSH(damaged, *function);
            }
        }
    }
    unit->parsed.has_damage = damaged.count > 0;
    if (damaged.count)
        spread_damage(unit, damaged);
}
