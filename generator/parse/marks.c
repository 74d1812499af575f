/* The __device__ marks that INPUT leaves out.
 *
 * A function that kernels reach becomes __host__ __device__, so that host code can still call it,
 * unless it uses something that only a device has. */
#include "parse/includes.h"
#include "parse/reading.h"

static void spread_device_only(const CallGraph *graph)
{
    for (bool changed = true; changed;) {
        changed = false;
        /* Callees come after their callers, so one round backwards is nearly always enough. */
        for (size_t n = graph->functions.count; n-- > 0;) {
            Function *function = graph->functions.items[n];
            if (function->is_device_only || function->is_marked_host)
                continue;
            EACH(call, function->calls)
                function->is_device_only |= call->callee->is_device_only;
            changed |= function->is_device_only;
        }
    }
}

/* Instances and specialisations of a template must all agree, so they count as one. */
static const char *family_of(CXCursor function)
{
    for (CXCursor pattern; !is_null(pattern = clang_getSpecializedCursorTemplate(function));)
        function = pattern;
    return format("%u", clang_getCursorLocation(clang_getCanonicalCursor(function)).int_data);
}

static bool has_own_mark(const Unit *unit, CXCursor function, Span span)
{
    const Cursors children = children_of(function);
    EACH(child, children) {
        if (!is_function_mark(*child) || !is_in_input(unit, *child))
            continue;
        /* A declaration also shows the marks that it inherits from earlier ones. */
        const size_t offset = offset_at(unit, clang_getCursorLocation(*child));
        if (offset >= span.start && offset < span.end)
            return true;
    }
    return false;
}

static void mark_declaration(Reader *reader, CXCursor function, EditKind mark)
{
    const Unit *unit = reader->unit;
    const Token *place = place_for_mark(unit, function);
    const bool needs_mark = !has_own_mark(unit, function, span_of(unit, function));
    if (needs_mark && !place) {
        error_at(location_of(unit, function),
                 "kgen cannot mark '%s' as device code inside a header's macro", name_of(function));
        note_at(location_of(unit, function), "write KGEN_FUNCTION or __device__ in the macro");
    }
    if (needs_mark && place)
        PUSH(reader->module->edits, {.kind = mark, .offset = place->start});
    if (place && mark == EDIT_MARK_HOST_DEVICE && function.kind == CXCursor_FunctionDecl &&
        clang_getCursorLinkage(function) != CXLinkage_External &&
        !clang_Cursor_isFunctionInlined(function))
        PUSH(reader->module->edits, {.kind = EDIT_MAY_BE_UNUSED, .offset = place->start});
}

static void add_device_prototype(Reader *reader, CXCursor prototype)
{
    const Unit *unit = reader->unit;
    const char *text = printed_without_body(prototype);
    PUSH(reader->module->edits,
         {.kind = EDIT_DEVICE_PROTOTYPE,
          .offset = offset_after_include(unit, file_of(clang_getCursorLocation(prototype))),
          .text = text,
          .name = format("%s%s", scope_of(prototype), text),
          .namespaces = namespaces_of(prototype),
          .has_c_linkage = has_c_linkage(prototype) || reader->module->is_c});
}

/* C code declares its functions in a header, and that declaration has no mark. True if INPUT's
 * marks must make up for it. */
static bool mark_prototype(Reader *reader, CXCursor prototype, const Function *function)
{
    const Unit *unit = reader->unit;
    const Backend *backend = unit->options->backend;
    const CXCursor definition = clang_getCursorDefinition(prototype);
    if (!is_in_input(unit, definition) || has_device_mark(prototype))
        return false;
    const Location where = location_of(unit, prototype);
    if (function->is_device_only) {
        error_at(where,
                 "'%s' is declared here as a host function, but it uses what only a device has",
                 function->name);
        note_at(location_of(unit, definition),
                "remove that declaration, or hide it from the generated source with '#ifndef %s'",
                backend->macro);
    } else if (prototype.kind == CXCursor_FunctionDecl) {
        add_device_prototype(reader, prototype);
        return true;
    } else if (backend->id == BACKEND_HIP) {
        error_at(where, "a kernel calls '%s', which is declared here as a host function",
                 function->name);
        note_at(where, "write KGEN_FUNCTION before this declaration");
    }
    return false;
}

void add_device_marks(Reader *reader)
{
    const Unit *unit = reader->unit;
    spread_device_only(reader->graph);
    Map families = {0};
    Cursors declarations = {0};
    EACH(function, unit->parsed.functions)
        PUSH(declarations, *function);
    EACH(entry, reader->graph->functions) {
        Function *function = *entry;
        if (function->implicit || function->is_library ||
            clang_CXXMethod_isDefaulted(function->cursor) ||
            is_lambda(clang_getCursorSemanticParent(function->cursor)) ||
            is_kernel_entry(function->cursor) || starts_with(function->name, "__builtin_") ||
            (!function->tree && !(function->effects & EFFECT(UNSEEN))))
            continue;
        const Function *known = map_get(&families, family_of(function->cursor));
        if (!known || function->is_device_only)
            map_put(&families, family_of(function->cursor), function);
        /* The members of a class within a function are in no list of declarations. */
        if (is_function(
                clang_getCursorSemanticParent(clang_getCursorSemanticParent(function->cursor))))
            PUSH(declarations, function->cursor);
    }
    Map marked_late = {0};
    EACH(declaration, declarations) {
        const char *family = family_of(*declaration);
        Function *function = map_get(&families, family);
        if (function && is_in_input(unit, *declaration))
            mark_declaration(reader, *declaration,
                             function->is_device_only        ? EDIT_MARK_DEVICE
                             : map_get(&marked_late, family) ? EDIT_MARK_LATE
                                                             : EDIT_MARK_HOST_DEVICE);
        else if (function && mark_prototype(reader, *declaration, function))
            map_put(&marked_late, family, function);
    }
}

void keep_clause_constants(Reader *reader, MarkedList marked)
{
    const Unit *unit = reader->unit;
    Map named = {0};
    EACH(one, marked) {
        Strings tokens = {0};
        EACH(token, one->tokens)
            PUSH(tokens, token->text);
        tokens = with_macros(unit, tokens);
        EACH(token, tokens)
            map_put(&named, *token, token);
    }
    EACH(declaration, unit->parsed.declarations)
        if (declaration->cursor.kind == CXCursor_VarDecl &&
            clang_getCursorLinkage(declaration->cursor) != CXLinkage_External &&
            map_get(&named, name_of(declaration->cursor)) &&
            !macro_call_at(unit, declaration->span.start))
            PUSH(reader->module->edits,
                 {.kind = EDIT_MAY_BE_UNUSED, .offset = declaration->span.start});
}

static void note_extern_shared(Module *module, CXCursor variable)
{
    if (variable.kind == CXCursor_VarDecl &&
        clang_Cursor_getStorageClass(variable) == CX_SC_Extern && is_shared(variable))
        strings_add_once(&module->extern_shared, take(clang_Cursor_getMangling(variable)));
}

static enum CXChildVisitResult visit_for_extern_shared(CXCursor cursor, CXCursor parent,
                                                       CXClientData module)
{
    (void)parent;
    note_extern_shared(module, cursor);
    return clang_isExpression(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

/* In functions that no kernel reaches as well, because they too must link. */
void find_extern_shared(Reader *reader)
{
    EACH(variable, reader->graph->variables)
        note_extern_shared(reader->module, *variable);
    EACH(declaration, reader->unit->parsed.declarations) {
        note_extern_shared(reader->module, declaration->cursor);
        if (declaration->cursor.kind == CXCursor_FunctionDecl)
            clang_visitChildren(declaration->cursor, visit_for_extern_shared, reader->module);
    }
}
