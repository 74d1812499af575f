#include "clang/declarations.h"

#include "clang/fixed_headers.h"
#include "clang/includes.h"
#include "clang/mark_places.h"
#include "clang/sides.h"

/* A Family, identified by the location of its first declaration. */
typedef struct PlacedFamily {
    CXSourceLocation place;
    Family family;
    bool needs_header_marks; /* a header defines one of its functions without any */
    bool lacks_place;        /* and kgen cannot insert one there */
    bool is_called_by_header;
    struct PlacedFamily *older;
} PlacedFamily;

static PlacedFamily *family_of(const Unit *unit, Map *families, CXCursor function)
{
    for (CXCursor pattern; !is_null(pattern = clang_getSpecializedCursorTemplate(function));)
        function = pattern;
    const CXSourceLocation place = clang_getCursorLocation(clang_getCanonicalCursor(function));
    const char *key = format("%zu %s", offset_at(unit, place), name_of(function));
    PlacedFamily *newest = map_get(families, key);
    for (PlacedFamily *known = newest; known; known = known->older)
        if (clang_equalLocations(known->place, place))
            return known;
    PlacedFamily *added = NEW(PlacedFamily);
    *added = (PlacedFamily){.place = place, .older = newest};
    map_put(families, key, added);
    return added;
}

static bool can_take_mark(const Definition *definition)
{
    const Function *function = definition->function;
    return !function->follows_caller && !function->is_library &&
           !is_kernel_entry(definition->cursor) && !starts_with(function->name, "__builtin_") &&
           (definition->tree || (function->effects & EFFECT(UNSEEN)));
}

static bool has_own_mark(const Unit *unit, CXCursor function, Span span)
{
    const Cursors children = children_of(function);
    EACH(child, children) {
        if (!is_function_mark(*child) ||
            !clang_File_isEqual(file_of_cursor(*child), file_of_cursor(function)))
            continue;
        /* A declaration also shows the marks that it inherits from earlier ones. */
        const size_t offset = offset_at(unit, clang_getCursorLocation(*child));
        if (offset >= span.start && offset < span.end)
            return true;
    }
    return false;
}

static bool is_private(CXCursor function)
{
    return function.kind == CXCursor_FunctionDecl &&
           clang_getCursorLinkage(function) != CXLinkage_External &&
           !clang_Cursor_isFunctionInlined(function);
}

static void describe_in_input(const Unit *unit, CXCursor function, FunctionDeclaration *declaration)
{
    const Token *place = place_for_mark(unit, function);
    declaration->has_mark = has_own_mark(unit, function, span_of(unit, function));
    declaration->has_place = place != NULL;
    declaration->place = place ? place->start : 0;
    declaration->is_private = is_private(function);
}

static Edit device_prototype(const Unit *unit, CXCursor prototype)
{
    const char *text = printed_without_body(prototype);
    return (Edit){.kind = EDIT_DEVICE_PROTOTYPE,
                  .offset = offset_after_include(unit, file_of_cursor(prototype)),
                  .text = text,
                  .name = format("%s%s", scope_of(prototype), text),
                  .namespaces = namespaces_of(prototype),
                  .has_c_linkage = has_c_linkage(prototype)};
}

static bool mark_in_header(Unit *unit, CXCursor function, const Family *family)
{
    if (has_own_mark(unit, function, span_of(unit, function)))
        return true;
    const TokenPlace place = place_in_header(unit, function);
    if (!place.source)
        return false;
    const bool is_device_only = strictest_of(family)->is_device_only;
    add_mark(unit, place, is_device_only ? EDIT_MARK_DEVICE : EDIT_MARK_HOST_DEVICE);
    if (!is_device_only && is_private(function))
        add_mark(unit, place, EDIT_MAY_BE_UNUSED);
    return true;
}

/* Clang accepts a second, marked prototype after the #include. That does not work for a member, and
 * comes too late for the header's own calls, so those prototypes are marked in the header. */
static bool mark_prototype(Unit *unit, CXCursor function, const PlacedFamily *placed)
{
    return unit->options->backend->needs_marked_prototypes &&
           (function.kind != CXCursor_FunctionDecl || placed->is_called_by_header) &&
           !strictest_of(&placed->family)->is_device_only &&
           mark_in_header(unit, function, &placed->family);
}

static void add_declaration(Unit *unit, CXCursor function, PlacedFamily *placed, Program *program)
{
    FunctionDeclaration declaration = {.family = &placed->family,
                                       .name = name_of(function),
                                       .where = location_of(unit, function),
                                       .is_in_input = is_in_input(unit, function),
                                       .is_member = function.kind != CXCursor_FunctionDecl};
    const CXCursor definition = clang_getCursorDefinition(function);
    if (declaration.is_in_input) {
        describe_in_input(unit, function, &declaration);
    } else if (is_in_input(unit, definition)) {
        if (has_device_mark(function) || mark_prototype(unit, function, placed))
            return;
        declaration.definition = location_of(unit, definition);
        if (!declaration.is_member)
            declaration.prototype = device_prototype(unit, function);
    } else {
        /* nvcc lets a definition add the marks that its prototype lacks. */
        if (placed->needs_header_marks && !mark_in_header(unit, function, &placed->family))
            placed->lacks_place |= clang_isCursorDefinition(function) ||
                                   unit->options->backend->needs_marked_prototypes;
        return;
    }
    PUSH(program->declarations, declaration);
}

static void note_calls_by_headers(const FunctionTable *table, Map *families)
{
    const Unit *unit = table->unit;
    EACH(caller, table->definitions) {
        if ((*caller)->implicit || !needs_mark(*caller) || (*caller)->function->is_library)
            continue;
        EACH(callee, (*caller)->mentions)
            if (!(*callee)->implicit && is_in_input(unit, (*callee)->cursor))
                family_of(unit, families, (*callee)->cursor)->is_called_by_header = true;
    }
}

void list_declarations(const FunctionTable *table, Program *program)
{
    Unit *unit = table->unit;
    find_function_sides(table);
    Map families = {0};
    Cursors declarations = {0};
    EACH(function, unit->parsed.functions)
        PUSH(declarations, *function);
    EACH(entry, table->definitions) {
        const CXCursor cursor = (*entry)->cursor;
        if (!can_take_mark(*entry))
            continue;
        PlacedFamily *placed = family_of(unit, &families, cursor);
        PUSH(placed->family.functions, (*entry)->function);
        placed->needs_header_marks |= needs_mark(*entry);
        /* The members of a class within a function are in no list of declarations. */
        if (is_function(clang_getCursorSemanticParent(clang_getCursorSemanticParent(cursor))))
            PUSH(declarations, cursor);
    }
    note_calls_by_headers(table, &families);
    EACH(declaration, declarations) {
        PlacedFamily *placed = family_of(unit, &families, *declaration);
        if (placed->family.functions.count)
            add_declaration(unit, *declaration, placed, program);
    }
    EACH(entry, table->definitions) {
        if (!can_take_mark(*entry) || !needs_mark(*entry))
            continue;
        const PlacedFamily *placed = family_of(unit, &families, (*entry)->cursor);
        (*entry)->function->stays_unmarked = placed->lacks_place;
        /* nvcc gives the host a stub that exits, which must not replace another file's copy. */
        (*entry)->is_rewritten |=
            !placed->lacks_place && strictest_of(&placed->family)->is_device_only;
    }
    refuse_unmarked_helpers(table);
}
