#include "clang/c/conversions.h"

#include "support/template.h"
#include "clang/c/branches.h"
#include "clang/c/conditionals.h"
#include "clang/c/gcc_only.h"
#include "clang/c/integers.h"
#include "clang/c/maths.h"
#include "clang/c/own_bool.h"
#include "clang/c/own_functions.h"
#include "clang/c/refusals.h"
#include "clang/c/skipped_branches.h"
#include "clang/header_copies.h"
#include "clang/includes.h"
#include "clang/invocation.h"
#include "clang/preludes.h"

#include <string.h>

/* The user's code, each declaration in the order of its text. */
typedef struct {
    const Unit *unit;
    Cursors declarations;
    CursorMap is_listed;
    Nodes nodes;
} Code;

static void add_from_header(Code *code, CXCursor named)
{
    if (named.kind == CXCursor_EnumConstantDecl || named.kind == CXCursor_FieldDecl)
        named = clang_getCursorSemanticParent(named);
    const CXCursor defined = clang_getCursorDefinition(named);
    /* libclang 16 shows the operator= that C++ makes up for a struct. */
    if (clang_CXXMethod_isDefaulted(defined))
        return;
    if (!clang_isDeclaration(defined.kind) || is_in_input(code->unit, defined) ||
        is_library_cursor(defined) || is_function(clang_getCursorSemanticParent(defined)) ||
        cursor_map_get(&code->is_listed, defined))
        return;
    cursor_map_put(&code->is_listed, defined, code);
    PUSH(code->declarations, defined);
}

static void add_nodes(Code *code, const Node *node)
{
    PUSH(code->nodes, node);
    if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr ||
        node->kind == CXCursor_TypeRef)
        add_from_header(code, clang_getCursorReferenced(node->cursor));
    EACH(child, node->children)
        add_nodes(code, *child);
}

/* All of INPUT, and those parts of the headers that INPUT uses or that other files can call. */
static Code used_code(const Unit *unit)
{
    Code code = {.unit = unit};
    EACH(declaration, unit->parsed.declarations)
        PUSH(code.declarations, declaration->cursor);
    EACH(function, unit->parsed.functions)
        if (clang_getCursorLinkage(*function) == CXLinkage_External &&
            function->kind == CXCursor_FunctionDecl && !clang_Cursor_isFunctionInlined(*function))
            add_from_header(&code, *function);
    for (size_t n = 0; n < code.declarations.count; n++)
        add_nodes(&code, tree_of(code.declarations.items[n]));
    return code;
}

/* Unused code must still compile, and it may share a macro that is edited. */
static void add_unused_code(Code *code)
{
    size_t next = code->declarations.count;
    EACH(function, code->unit->parsed.functions)
        add_from_header(code, *function);
    EACH(variable, code->unit->parsed.variables)
        add_from_header(code, *variable);
    for (; next < code->declarations.count; next++)
        add_nodes(code, tree_of(code->declarations.items[next]));
}

static const char *key_of(CXSourceRange range)
{
    CXFile file = NULL;
    unsigned start = 0;
    unsigned end = 0;
    clang_getFileLocation(clang_getRangeStart(range), &file, NULL, NULL, &start);
    clang_getFileLocation(clang_getRangeEnd(range), NULL, NULL, NULL, &end);
    return format("%p:%u-%u", file, start, end);
}

/* What libclang says of C that is not C++. */
typedef struct {
    Map not_enums; /* by key_of(), the ranges of numbers that C would convert to an enum */
    LIST(CXSourceLocation) open_ends; /* of functions that may end without a value */
    Strings ambiguous;                /* the functions of calls that fit several overloads */
    bool steps_enum, has_bad_call, has_bad_subscript, has_bad_conditional;
} CxxDiagnostics;

/* Of all the types that C converts a number to, C++ refuses only pointers and enums. */
static void read_diagnostic(CXDiagnostic diagnostic, CxxDiagnostics *diagnostics)
{
    const char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
    if (equal(take_string(clang_getDiagnosticOption(diagnostic, NULL)), "-Wreturn-type"))
        PUSH(diagnostics->open_ends, clang_getDiagnosticLocation(diagnostic));
    if (starts_with(text, "call to '") && ends_with(text, "' is ambiguous"))
        strings_add_once(&diagnostics->ambiguous, quoted_after(text, "'"));
    diagnostics->has_bad_subscript |= equal(text, "array subscript is not an integer");
    diagnostics->has_bad_conditional |= starts_with(text, "conditional expression is ambiguous");
    diagnostics->has_bad_call |= starts_with(text, "no matching function for call");
    diagnostics->steps_enum |= strstr(text, "crement expression of enum type") != NULL;
    if (strchr(text, '*') || !clang_getDiagnosticNumRanges(diagnostic) ||
        !(starts_with(text, "cannot initialize ") || strstr(text, "' from incompatible type '")))
        return;
    for (unsigned n = 0; n < clang_getDiagnosticNumRanges(diagnostic); n++) {
        CXSourceRange *range = NEW(CXSourceRange);
        *range = clang_getDiagnosticRange(diagnostic, n);
        map_put(&diagnostics->not_enums, key_of(*range), range);
    }
}

static CxxDiagnostics read_diagnostics(const Unit *unit)
{
    CxxDiagnostics diagnostics = {0};
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit->parsed.tu);
    for (unsigned n = 0; n < clang_getNumDiagnosticsInSet(all); n++)
        read_diagnostic(clang_getDiagnosticInSet(all, n), &diagnostics);
    return diagnostics;
}

/* In C++, to end without returning a value is undefined even if the caller ignores the result. */
static void find_missing_return(const Unit *unit, const CxxDiagnostics *diagnostics,
                                const Node *node, Conversions *found)
{
    if (!diagnostics->open_ends.count || node->kind != CXCursor_FunctionDecl)
        return;
    const Span span = span_of(unit, node->cursor);
    CXFile file = file_of_cursor(node->cursor);
    EACH(brace, diagnostics->open_ends)
        if (file_of(*brace) == file && offset_at(unit, *brace) >= span.start &&
            offset_at(unit, *brace) < span.end && equal(token_at(unit, *brace).text, "}"))
            PUSH(*found, {.node = node,
                          .brace = *brace,
                          .form = FORM_STATEMENT,
                          .text = "return {}; ",
                          .difference = DIFFERS_RARELY,
                          .problem = "this function may end without a value, which C++ forbids",
                          .fix = "end it with a return statement"});
}

/* libclang keeps a call that it rejects as an unexposed node, with the callee's name first. */
static bool is_passed_as_enum(const Node *node)
{
    const Node *call = node->parent;
    const Node *name = call->children.items[0];
    if (call->kind != CXCursor_UnexposedExpr || name == node || name->kind != CXCursor_DeclRefExpr)
        return false;
    const CXCursor callee = name->children.count
                                ? clang_getOverloadedDecl(last_child(name)->cursor, 0)
                                : clang_getCursorReferenced(name->cursor);
    unsigned place = 0;
    while (call->children.items[place + 1] != node)
        place++;
    const CXType wanted = clang_getCanonicalType(clang_getArgType(type_of(callee), place));
    return wanted.kind == CXType_Enum && !is_similar(wanted, type_of(node->cursor));
}

static void find_enum_conversion(const CxxDiagnostics *diagnostics, const Node *node,
                                 Conversions *found)
{
    const CXType type = type_of(node->cursor);
    if ((!diagnostics->not_enums.count && !diagnostics->has_bad_call) ||
        !clang_isExpression(node->kind) || is_implicit(node) ||
        (!c_integer_of_type(type).bits && !is_floating(type)))
        return;
    const CXSourceRange extent = clang_getCursorExtent(node->cursor);
    const CXSourceRange *range = map_get(&diagnostics->not_enums, key_of(extent));
    if ((range && clang_equalRanges(*range, extent)) || is_passed_as_enum(node))
        PUSH(*found, {.node = node,
                      .form = FORM_CALL,
                      .text = "kgen_c_enum",
                      .difference = DIFFERS_OFTEN,
                      .fixes_error = true});
}

static bool has_difference(Conversions conversions)
{
    EACH(conversion, conversions)
        if (conversion->difference)
            return true;
    return false;
}

static bool any_fixes_error(Conversions conversions)
{
    EACH(conversion, conversions)
        if (conversion->fixes_error)
            return true;
    return false;
}

static Map device_functions(const Module *module)
{
    Map names = {0};
    for (size_t n = 0; module && n < module->programs.count; n++)
        EACH(function, module->programs.items[n].functions)
            map_put(&names, (*function)->name, (void *)module);
    return names;
}

static bool is_in_any(const Map *functions, const Node *node)
{
    while (node->parent)
        node = node->parent;
    return map_get(functions, name_of(node->cursor));
}

static void mark_required(const Module *module, Conversions conversions)
{
    const Map on_device = device_functions(module);
    EACH(conversion, conversions)
        conversion->is_required =
            conversion->difference == DIFFERS_OFTEN ||
            (conversion->difference && is_in_any(&on_device, conversion->node));
}

static void refuse_unwritten(const Unit *unit, const Module *module, Conversions conversions)
{
    Map reported = {0};
    EACH(conversion, conversions) {
        if (!conversion->is_required || conversion->is_written || !conversion->problem)
            continue;
        const Location where = location_of(unit, conversion->node->cursor);
        const char *key = format("%s:%u:%u", where.file, where.line, where.column);
        if (map_get(&reported, key))
            continue;
        map_put(&reported, key, &reported);
        error_at(where, "%s", conversion->problem);
        const CXCursor cursor = conversion->node->cursor;
        const bool is_editable =
            is_in_input(unit, cursor) || find_header(unit, file_of_cursor(cursor));
        note_at(where, "kgen %scannot edit this %s: %s",
                !module || module->is_c ? "compiles C as C++, and " : "",
                is_editable ? "macro" : "header", conversion->fix);
    }
}

static size_t count_changes(const Unit *unit)
{
    return unit->probes.count + unit->c.has_support + unit->c.functions.count +
           unit->c.macros.count + unit->c.renamed.count + unit->headers.changes;
}

/* A fingerprint is of the function as the user wrote it. */
static void keep_fingerprints(Unit *unit, const Module *module)
{
    EACH(kernel, module->kernels)
        map_put(&unit->c.unconverted, kernel->name, kernel);
}

static Conversions find_conversions(CTypes *types, const CxxDiagnostics *diagnostics, Nodes nodes)
{
    const Unit *unit = types->unit;
    const Include *tgmath = find_tgmath(unit);
    const Cursors own = find_own_functions(unit);
    Conversions found = {0};
    EACH(node, nodes)
        note_negative_enum(types, *node);
    EACH(node, nodes) {
        find_missing_return(unit, diagnostics, *node, &found);
        find_argument_casts(own, *node, &found);
        find_enum_conversion(diagnostics, *node, &found);
        find_integer_conversions(types, *node, &found);
        find_maths_conversion(unit, *node, tgmath, &found);
    }
    /* A conditional waits for the next parse if a call may still change its operand's type. */
    bool changes_calls = false;
    EACH(conversion, found)
        if (conversion->form == FORM_NAME && conversion->difference) {
            changes_calls = true;
            conversion->fixes_error |= diagnostics->has_bad_conditional;
        }
    if (unit->complex.is_respelled && !changes_calls)
        EACH(node, nodes)
            find_conditional_conversions(*node, diagnostics->has_bad_conditional, &found);
    return found;
}

static void add_support(Unit *unit, const Module *module)
{
    if (!unit->c.has_support && unit->target.is_first && module)
        keep_fingerprints(unit, module);
    unit->c.has_support = true;
    unit->c.includes = system_includes(unit);
}

/* Tries other #if branches to remove the errors. A change that has broken the parse is undone
 * first. */
static bool fix_by_branches(Unit *unit)
{
    return (unit->c.knows_reach && restore_cxx_branches(unit, false)) ||
           take_c_branches(unit, NULL, true) ||
           (!unit->c.knows_reach && restore_cxx_branches(unit, false));
}

bool convert_as_c(Unit *unit, const Module *module, bool may_lack_headers)
{
    const size_t undefined = unit->c.undefined.count;
    const bool has_other_branches = take_c_branches(unit, module, false);
    if (unit->c.undefined.count > undefined)
        add_support(unit, module);
    if (has_other_branches || unit->c.undefined.count > undefined)
        return true;
    const size_t changes = count_changes(unit);
    const CxxDiagnostics diagnostics = read_diagnostics(unit);
    const bool lacks_steps = diagnostics.steps_enum && !unit->c.has_support;
    CTypes types = {.unit = unit};
    Code code = used_code(unit);
    const Nodes used = code.nodes;
    Conversions conversions = find_conversions(&types, &diagnostics, used);
    if (has_difference(conversions) || diagnostics.not_enums.count || diagnostics.has_bad_call) {
        add_unused_code(&code);
        const Conversions unused =
            find_conversions(&types, &diagnostics,
                             (Nodes){.items = code.nodes.items + used.count,
                                     .count = code.nodes.count - used.count});
        EACH(conversion, unused) {
            conversion->difference = conversion->fixes_error ? DIFFERS_RARELY : DIFFERS_NEVER;
            PUSH(conversions, *conversion);
        }
    }
    /* libclang drops the whole statement around `a[abs(x)]`, where x is a float. */
    if (diagnostics.has_bad_subscript && any_contains(users_texts(unit), "abs"))
        define_maths_macro(unit, code.nodes, "abs");
    mark_required(module, conversions);
    const bool may_fix_errors = !module && any_fixes_error(conversions);
    const bool is_last_prelude = !may_lack_headers && !prefers_toolkit(unit);
    if (has_difference(conversions) && (is_last_prelude || may_fix_errors)) {
        write_conversions(unit, conversions, code.nodes);
        define_maths(unit, conversions, code.nodes);
    }
    /* It also drops a whole type for an error inside __typeof__. */
    if (is_last_prelude && count_changes(unit) == changes)
        EACH(name, diagnostics.ambiguous)
            resolve_hidden_call(unit, code.nodes, *name);
    if (lacks_steps || count_changes(unit) > changes) {
        add_support(unit, module);
        return true;
    }
    if (module ? restore_cxx_branches(unit, true) : is_last_prelude && fix_by_branches(unit))
        return true;
    EACH(node, used)
        note_c_typed_name(unit, (*node)->cursor);
    refuse_unwritten(unit, module, conversions);
    refuse_other_meanings(unit, used);
    check_storage_order(unit, used);
    check_lost_flags(unit, used);
    if (unit->c.own_bool.file)
        check_own_bool(unit, used, unit->c.own_bool);
    return false;
}

bool convert_as_cxx(Unit *unit, const Module *module)
{
    if (unit->options->compiler.lost_flags.count)
        check_lost_flags(unit, used_code(unit).nodes);
    const Cursors own = find_own_functions(unit);
    if (!own.count && !unit->complex.is_respelled)
        return false;
    const size_t changes = count_changes(unit);
    Code code = used_code(unit);
    add_unused_code(&code);
    Conversions conversions = {0};
    EACH(node, code.nodes) {
        find_argument_casts(own, *node, &conversions);
        find_conditional_conversions(*node, false, &conversions);
    }
    mark_required(module, conversions);
    write_conversions(unit, conversions, code.nodes);
    if (count_changes(unit) == changes) {
        refuse_unwritten(unit, module, conversions);
        return false;
    }
    if (!unit->c.unconverted.count)
        keep_fingerprints(unit, module);
    return true;
}

const char *c_support_text(const Unit *unit)
{
    if (!unit->c.has_support)
        return NULL;
    json_t *data = new_data();
    static const char defined_in_header[] = "abs div isinf ldexp scalbn scalbln jn yn";
    Strings in_double = {0};
    EACH(name, unit->c.functions)
        if (!is_one_of(*name, defined_in_header))
            PUSH(in_double, *name);
    set_flag(data, "has_maths", unit->c.functions.count);
    set_strings(data, "functions", in_double);
    set_strings(data, "macros", unit->c.macros);
    set_strings(data, "renamed", unit->c.renamed);
    set_strings(data, "undefined", unit->c.undefined);
    Strings early = {0};
    EACH(name, unit->c.includes)
        if (is_toolkit_header(*name) || is_one_of(*name, "complex.h tgmath.h"))
            PUSH(early, is_toolkit_header(*name) ? *name : "complex");
    if (unit->c.macros.count || unit->c.renamed.count)
        set_strings(data, "early_includes", early);
    return render("c_support", data);
}

void add_c_conversions(const Unit *unit, Module *module)
{
    module->c_support = c_support_text(unit);
    EACH(splice, unit->probes)
        if ((*splice)->is_edit)
            PUSH(module->edits, {.kind = EDIT_INSERT,
                                 .offset = (*splice)->offset,
                                 .text = (*splice)->text,
                                 .encloses = (*splice)->encloses,
                                 .name = format("%020zu", (*splice)->number)});
    EACH(kernel, module->kernels) {
        const Kernel *written = map_get(&unit->c.unconverted, kernel->name);
        if (written) {
            kernel->fingerprint = written->fingerprint;
            kernel->native_fingerprint = written->native_fingerprint;
        }
    }
}
