#include "clang/global_functions.h"

#include "clang/launch_bounds.h"
#include "clang/reference_parameters.h"
#include "clang/split_definition.h"

#include <string.h>

/* An attribute that says nothing about how the function is compiled or launched. */
static bool is_harmless(CXCursor attribute, const char *name)
{
    return is_function_mark(attribute) || attribute.kind == CXCursor_VisibilityAttr ||
           is_one_of(without(name, "__"), "unused maybe_unused used always_inline noinline");
}

/* What the declaration's attributes ask for that a wrapper would not do, or NULL. */
static const char *read_attributes(const Unit *unit, CXCursor declaration, GlobalFunction *global)
{
    const char *why = NULL;
    const Cursors children = children_of(declaration);
    EACH(child, children) {
        if (!clang_isAttribute(child->kind))
            continue;
        const Phrases bounds = launch_bounds_in(unit, *child);
        const char *name = child->kind == CXCursor_AnnotateAttr
                               ? name_of(*child)
                               : token_at(unit, clang_getCursorLocation(*child)).text;
        global->has_bounds |= bounds.count > 0;
        if (bounds.count > 2)
            why = "its __launch_bounds__ have a third argument";
        else if (!bounds.count && !is_harmless(*child, name))
            why = format("it has the attribute '%s'", name);
    }
    return why;
}

static void index_declarations(ModuleReader *reader)
{
    reader->declarations = NEW(CursorMap);
    EACH(function, reader->unit->parsed.functions) {
        Cursors *all = cursor_map_get(reader->declarations, *function);
        if (!all)
            cursor_map_put(reader->declarations, *function, all = NEW(Cursors));
        PUSH(*all, *function);
    }
}

/* Why a wrapper would lack what one of the function's declarations gives it, or NULL. */
static const char *read_declarations(ModuleReader *reader, CXCursor written, GlobalFunction *global)
{
    const char *why = read_attributes(reader->unit, written, global);
    if (!reader->declarations)
        index_declarations(reader);
    const Cursors *all = cursor_map_get(reader->declarations, written);
    for (size_t n = 0; all && n < all->count; n++) {
        const char *other = read_attributes(reader->unit, all->items[n], global);
        if (is_class(clang_getCursorLexicalParent(all->items[n])))
            other = "it is a member or a friend of a class";
        why = why ? why : other;
    }
    return why;
}

/* The declaration whose text is the function's: its own, or that of its template. */
static CXCursor written_form(CXCursor function)
{
    const bool is_instance = clang_isCursorDefinition(function) &&
                             pattern_of(function).kind == CXCursor_FunctionTemplate &&
                             !is_explicit_specialisation(function);
    return is_instance ? clang_getCursorDefinition(pattern_of(function)) : function;
}

/* What only a wrapper can do for the function, or NULL. */
static const char *need_for_wrapper(const Kernel *kernel)
{
    if (kernel->kind != KERNEL_TEAM)
        return "give it an index";
    EACH(parameter, kernel->parameters)
        if (parameter->role != ROLE_VALUE || parameter->is_reference)
            return format("pass '%s'", parameter->name);
    return NULL;
}

static void ignore_clause(const Kernel *kernel, ClauseId id, Location where)
{
    warn_at(WARNING_IGNORED_CLAUSE, where,
            "'%s' is ignored: '%s' is launched without a wrapper, because %s",
            clause_rules[id].name, kernel->function, kernel->global.why_unwrapped);
    note_at(where, "write __launch_bounds__ on the function instead");
}

static void do_without_wrapper(Kernel *kernel, const char *why)
{
    const char *need = need_for_wrapper(kernel);
    if (need) {
        error_at(kernel->where,
                 "the __global__ function '%s' needs a wrapper to %s, but cannot have one: %s",
                 kernel->function, need, why);
        note_at(kernel->where, "make it a __device__ function, or a 'team' that takes all its "
                               "parameters by value and has no kgen_team");
        return;
    }
    kernel->global.why_unwrapped = why;
    static const ClauseId bounds[] = {CLAUSE_MIN_BLOCKS, CLAUSE_MIN_WARPS_PER_EU};
    for (const ClauseId *id = bounds; id < bounds + COUNT_OF(bounds); id++) {
        int *value = request_field(&kernel->request, *id);
        if (*value && !kernel->is_inherited[*id]) {
            ignore_clause(kernel, *id, kernel->clause_at[*id]);
            *value = 0;
        }
        EACH(list, kernel->tune)
            if (list->clause == *id)
                ignore_clause(kernel, *id, kernel->clause_at[CLAUSE_TUNE]);
    }
}

void read_global_function(KernelReading *reading, CXCursor function, const char *arguments)
{
    const Unit *unit = reading->reader->unit;
    Kernel *kernel = &reading->kernel;
    const CXCursor written = written_form(function);
    kernel->global = (GlobalFunction){.name = kernel->callee,
                                      .identifier = name_of(function),
                                      .symbol = take_string(clang_Cursor_getMangling(function))};
    kernel->callee = format("%s%s%s", scope_of(function), body_name(written),
                            written.kind == CXCursor_FunctionTemplate ? arguments : "");
    const char *why = read_declarations(reading->reader, written, &kernel->global);
    const Strings by_reference = reference_parameters(unit, function);
    if (!why)
        why = split_definition(unit, written, by_reference, reading->reader->module);
    if (why)
        do_without_wrapper(kernel, why);
    for (unsigned n = 0; n < kernel->parameters.count; n++) {
        Parameter *parameter = &kernel->parameters.items[n];
        const CXCursor cursor = clang_Cursor_getArgument(function, n);
        const bool is_value = parameter->role == ROLE_VALUE && !parameter->is_pointer;
        /* A template has one body, so another instance may have made this a reference. */
        const bool may_be_reference = written.kind == CXCursor_FunctionTemplate ||
                                      strings_contain(by_reference, name_of(cursor));
        parameter->is_grid_constant = is_value && is_grid_constant(cursor);
        parameter->needs_copy = may_be_reference && !parameter->is_reference &&
                                !parameter->is_grid_constant &&
                                !(is_value && kernel->kind == KERNEL_TEAM);
    }
}

void merge_global_function(Kernel *kernel, Kernel *other)
{
    const bool bounds_differ = merge_inherited_bounds(kernel, other);
    if (!kernel->global.name || kernel->global.why_unwrapped)
        return;
    if (other->global.why_unwrapped)
        do_without_wrapper(kernel, other->global.why_unwrapped);
    else if (bounds_differ && !need_for_wrapper(kernel))
        do_without_wrapper(kernel, "its __launch_bounds__ depend on the architecture");
    if (kernel->global.why_unwrapped) {
        other->request.min_blocks = kernel->request.min_blocks;
        other->request.min_warps_per_eu = kernel->request.min_warps_per_eu;
    }
}
