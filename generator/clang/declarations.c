#include "clang/declarations.h"

#include "clang/includes.h"
#include "clang/mark_places.h"

/* A family is known by the place where its first member is first declared. */
typedef struct PlacedFamily {
    CXSourceLocation place;
    Family family;
    struct PlacedFamily *older;
} PlacedFamily;

static Family *family_of(const Unit *unit, Map *families, CXCursor function)
{
    for (CXCursor pattern; !is_null(pattern = clang_getSpecializedCursorTemplate(function));)
        function = pattern;
    const CXSourceLocation place = clang_getCursorLocation(clang_getCanonicalCursor(function));
    const char *key = format("%zu %s", offset_at(unit, place), name_of(function));
    PlacedFamily *newest = map_get(families, key);
    for (PlacedFamily *known = newest; known; known = known->older)
        if (clang_equalLocations(known->place, place))
            return &known->family;
    PlacedFamily *added = NEW(PlacedFamily);
    *added = (PlacedFamily){.place = place, .older = newest};
    map_put(families, key, added);
    return &added->family;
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
        if (!is_function_mark(*child) || !is_in_input(unit, *child))
            continue;
        /* A declaration also shows the marks that it inherits from earlier ones. */
        const size_t offset = offset_at(unit, clang_getCursorLocation(*child));
        if (offset >= span.start && offset < span.end)
            return true;
    }
    return false;
}

static void describe_in_input(const Unit *unit, CXCursor function, FunctionDeclaration *declaration)
{
    const Token *place = place_for_mark(unit, function);
    declaration->has_mark = has_own_mark(unit, function, span_of(unit, function));
    declaration->has_place = place != NULL;
    declaration->place = place ? place->start : 0;
    declaration->is_private = !declaration->is_member &&
                              clang_getCursorLinkage(function) != CXLinkage_External &&
                              !clang_Cursor_isFunctionInlined(function);
}

static Edit device_prototype(const Unit *unit, CXCursor prototype)
{
    const char *text = printed_without_body(prototype);
    return (Edit){.kind = EDIT_DEVICE_PROTOTYPE,
                  .offset = offset_after_include(unit, file_of(clang_getCursorLocation(prototype))),
                  .text = text,
                  .name = format("%s%s", scope_of(prototype), text),
                  .namespaces = namespaces_of(prototype),
                  .has_c_linkage = has_c_linkage(prototype)};
}

static void add_declaration(const Unit *unit, CXCursor function, Family *family, Program *program)
{
    FunctionDeclaration declaration = {.family = family,
                                       .name = name_of(function),
                                       .where = location_of(unit, function),
                                       .is_in_input = is_in_input(unit, function),
                                       .is_member = function.kind != CXCursor_FunctionDecl};
    const CXCursor definition = clang_getCursorDefinition(function);
    if (declaration.is_in_input) {
        describe_in_input(unit, function, &declaration);
    } else if (is_in_input(unit, definition) && !has_device_mark(function)) {
        declaration.definition = location_of(unit, definition);
        if (!declaration.is_member)
            declaration.prototype = device_prototype(unit, function);
    } else {
        return;
    }
    PUSH(program->declarations, declaration);
}

void list_declarations(const FunctionTable *table, Program *program)
{
    const Unit *unit = table->unit;
    Map families = {0};
    Cursors declarations = {0};
    EACH(function, unit->parsed.functions)
        PUSH(declarations, *function);
    EACH(entry, table->definitions) {
        const CXCursor cursor = (*entry)->cursor;
        if (!can_take_mark(*entry))
            continue;
        Family *family = family_of(unit, &families, cursor);
        PUSH(family->functions, (*entry)->function);
        /* The members of a class within a function are in no list of declarations. */
        if (is_function(clang_getCursorSemanticParent(clang_getCursorSemanticParent(cursor))))
            PUSH(declarations, cursor);
    }
    EACH(declaration, declarations) {
        Family *family = family_of(unit, &families, *declaration);
        if (family->functions.count)
            add_declaration(unit, *declaration, family, program);
    }
}
