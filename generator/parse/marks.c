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

static size_t after_brackets(const Source *source, size_t at)
{
    int angles = 0;
    int others = 0;
    do {
        const char *text = token_text(source, at++);
        others += is_one_of(text, "( [ {") - is_one_of(text, ") ] }");
        if (!others)
            angles += equal(text, "<") - equal(text, ">") - 2 * equal(text, ">>");
    } while ((angles > 0 || others > 0) && at < source->tokens.count);
    return at;
}

/* The first token from which a mark may stand: after template heads, linkage and attributes. */
static size_t first_specifier(const Source *source, size_t at)
{
    while (at < source->tokens.count) {
        if (source->tokens.items[at].is_in_directive)
            at++;
        else if (is_one_of(token_text(source, at), "template _Pragma"))
            at = after_brackets(source, at + 1);
        else if (equal(token_text(source, at), "requires"))
            at = after_brackets(source, at + 1 + is_identifier(token_text(source, at + 1)));
        else if (equal(token_text(source, at), "["))
            at = after_brackets(source, at);
        else if (equal(token_text(source, at), "extern") && *token_text(source, at + 1) == '"')
            at += 2;
        else
            break;
    }
    return at;
}

/* The index of the token in INPUT that a location is spelt by; past the end if it is elsewhere. */
static size_t spelling_of(const Unit *unit, CXSourceLocation location)
{
    CXToken *token = NULL;
    unsigned count = 0;
    size_t index = unit->source.tokens.count;
    clang_tokenize(unit->parsed.tu, clang_getRange(location, location), &token, &count);
    if (count) {
        const CXSourceLocation spelt = clang_getTokenLocation(unit->parsed.tu, *token);
        if (clang_File_isEqual(file_of(spelt), unit->parsed.input))
            index = token_from(&unit->source, offset_at(unit, spelt));
    }
    clang_disposeTokens(unit->parsed.tu, token, count);
    return index;
}

/* Of a function that a macro declares: in the macro, between the last declaration's end and its
 * own parameters. Past the end if the macro is not INPUT's. */
static size_t place_in_macro(const Unit *unit, CXCursor function)
{
    const Source *source = &unit->source;
    const Token *tokens = source->tokens.items;
    const Cursors children = children_of(function);
    const bool has_body =
        children.count && clang_isStatement(children.items[children.count - 1].kind);
    const CXSourceRange extent =
        clang_getCursorExtent(has_body ? children.items[children.count - 1] : function);
    size_t at = spelling_of(unit, clang_getRangeStart(extent));
    if (at == source->tokens.count || !tokens[at].is_in_directive)
        return source->tokens.count;
    size_t first = at;
    while (!tokens[first].opens_directive)
        first--;
    first += 3;
    if (equal(tokens[first].text, "(") && tokens[first].start == tokens[first - 1].end)
        first = after_brackets(source, first);
    while (at > first && !is_one_of(tokens[at - 1].text, "; { }"))
        at--;
    while (equal(tokens[at].text, "template"))
        at = after_brackets(source, at + 1);
    return at + (equal(tokens[at].text, "extern") && *token_text(source, at + 1) == '"' ? 2 : 0);
}

static void mark_declaration(Reader *reader, CXCursor function, EditKind mark)
{
    const Unit *unit = reader->unit;
    const Source *source = &unit->source;
    const Span span = span_of(unit, function);
    const Declaration *call = macro_call_at(unit, span.start);
    size_t at =
        call && call->span.end >= span.end ? place_in_macro(unit, function) : source->tokens.count;
    if (at == source->tokens.count)
        at = first_specifier(source, token_from(source, span.start));
    if (at == source->tokens.count)
        return;
    const size_t offset = source->tokens.items[at].start;
    if (!has_own_mark(unit, function, span))
        PUSH(reader->module->edits, {.kind = mark, .offset = offset});
    if (mark == EDIT_MARK_HOST_DEVICE && function.kind == CXCursor_FunctionDecl &&
        clang_getCursorLinkage(function) != CXLinkage_External &&
        !clang_Cursor_isFunctionInlined(function))
        PUSH(reader->module->edits, {.kind = EDIT_MAY_BE_UNUSED, .offset = offset});
}

/* C code declares its functions in a header, and that declaration has no mark. */
static void mark_prototype(Reader *reader, CXCursor prototype, const Function *function)
{
    const Unit *unit = reader->unit;
    if (!is_in_input(unit, function->cursor) || has_child(prototype, CXCursor_CUDADeviceAttr))
        return;
    if (!function->is_device_only) {
        enclose_include(unit, file_of(clang_getCursorLocation(prototype)), EDIT_BEGIN_PROTOTYPES,
                        EDIT_END_PROTOTYPES, reader->module);
        return;
    }
    error_at(location_of(unit, prototype),
             "'%s' is declared here as a host function, but it uses what only a device has",
             function->name);
    note_at(location_of(unit, function->cursor),
            "remove that declaration, or hide it from the generated source with '#ifndef %s'",
            unit->options->backend->macro);
}

/* A constant table needs a copy on the device; a constant number is folded. */
static void mark_tables(Reader *reader)
{
    EACH(variable, reader->graph->variables) {
        const CXType type = type_of(*variable);
        const CXCursor owner = clang_getCursorSemanticParent(*variable);
        if (is_in_input(reader->unit, *variable) && clang_isConstQualifiedType(type) &&
            (is_array(type) || type.kind == CXType_Record) &&
            !is_lambda(clang_getTypeDeclaration(type)) && !is_function(owner) && !is_class(owner) &&
            !has_child(*variable, CXCursor_CUDADeviceAttr) &&
            !has_child(*variable, CXCursor_CUDAConstantAttr))
            PUSH(reader->module->edits,
                 {.kind = EDIT_MARK_TABLE, .offset = span_of(reader->unit, *variable).start});
    }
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
            is_kernel_entry(function->cursor) ||
            starts_with(function->name, "__builtin_") ||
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
    EACH(declaration, declarations) {
        const Function *function = map_get(&families, family_of(*declaration));
        if (function && is_in_input(unit, *declaration))
            mark_declaration(reader, *declaration,
                             function->is_device_only ? EDIT_MARK_DEVICE : EDIT_MARK_HOST_DEVICE);
        else if (function)
            mark_prototype(reader, *declaration, function);
    }
    mark_tables(reader);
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
