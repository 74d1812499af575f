/* Lists the structs and enums that a launcher takes, by value or through pointers, with the sizes
 * and offsets that this parse gives them. The generated files assert those, so that other flags
 * on either side are a compile error. A nested struct's members count as the outer one's, and a
 * pointer member is a link to another entry.
 *
 * Only what every compiler must agree on is listed. Vendors lay out some of their own types
 * differently, and a file that asks which compiler reads it may name its members differently. */
#include "clang/shared_types.h"

#include "clang/includes.h"

#include <string.h>

enum { MOST_FIELDS = 128, MOST_NESTING = 16, STACK_SLOT = 8, MOST_IN_REGISTERS = 16 };

/* What is known of one struct or enum. */
typedef struct Entry {
    bool is_listed, is_portable, has_vendor_type;
    bool is_safe_behind_pointer;
    size_t number; /* among the module's shared types */
    ChosenTypes chosen;
    LIST(struct Entry *) next; /* that its members are, or point to */
} Entry;

static const char *text_around(const Unit *unit, CXCursor cursor)
{
    const char *text = text_of_file(unit, cursor);
    return text ? text : "";
}

/* Whether the cursor's file tests which compiler reads it. The answer is cached for each file. */
static bool asks_for_compiler(ModuleReader *reader, CXCursor cursor)
{
    static const char *const signs[] = {"__CUDA",    "__NVCC",   "__HIP",
                                        "KGEN_CUDA", "KGEN_HIP", "KGEN_CPU"};
    const char *key = format("#%s", path_of(file_of_cursor(cursor)));
    bool *asks = map_get(&reader->shared_types, key);
    if (!asks) {
        map_put(&reader->shared_types, key, asks = NEW(bool));
        for (size_t n = 0; n < COUNT_OF(signs); n++)
            *asks |= strstr(text_around(reader->unit, cursor), signs[n]) != NULL;
    }
    return *asks;
}

static bool is_in_skipped_text(const Unit *unit, CXCursor cursor)
{
    CXFile file = file_of_cursor(cursor);
    const char *text = clang_getFileContents(unit->parsed.tu, file, NULL);
    CXSourceRangeList *skipped = clang_getSkippedRanges(unit->parsed.tu, file);
    const char *name = name_of(cursor);
    bool is_there = false;
    for (unsigned n = 0; text && n < skipped->count; n++) {
        unsigned start = 0;
        unsigned end = 0;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[n]), NULL, NULL, NULL, &start);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[n]), NULL, NULL, NULL, &end);
        is_there |= start < end && memmem(text + start, end - start, name, strlen(name));
    }
    clang_disposeSourceRangeList(skipped);
    return is_there;
}

/* Whether the cursor's file uses a macro that INPUT defines. Host code would read it
 * differently. */
static bool is_set_up_by_input(const Unit *unit, CXCursor cursor)
{
    EACH(macro, unit->parsed.macro_definitions)
        if (is_in_input(unit, *macro) && strstr(text_around(unit, cursor), name_of(*macro)))
            return true;
    return false;
}

/* Whether flags choose the typedef, and host code can see it too. */
static bool is_chosen(ModuleReader *reader, CXCursor definition)
{
    const Unit *unit = reader->unit;
    const char *key = format("typedef %s%s", scope_of(definition), name_of(definition));
    bool *answer = map_get(&reader->shared_types, key);
    if (answer)
        return *answer;
    map_put(&reader->shared_types, key, answer = NEW(bool));
    if (is_library_cursor(definition) || !equal(scope_of(definition), "::") ||
        (is_in_input(unit, definition)
             ? !includes_own_header(unit)
             : asks_for_compiler(reader, definition) || is_set_up_by_input(unit, definition)))
        return false;
    const Strings tokens = tokens_of(unit, definition);
    EACH(token, tokens)
        *answer |= map_get(&unit->parsed.macros, *token) != NULL;
    *answer |= is_in_skipped_text(unit, definition);
    return *answer;
}

static void add_chosen(ChosenTypes *list, ChosenType chosen)
{
    EACH(known, *list)
        if (equal(known->name, chosen.name))
            return;
    PUSH(*list, chosen);
}

/* Follows the type as it is written, through pointers, arrays and typedefs. */
static void find_chosen(ModuleReader *reader, CXType type, ChosenTypes *found)
{
    while (type.kind != CXType_Invalid) {
        const CXType plain = clang_getCanonicalType(type);
        const CXCursor declaration = clang_getTypeDeclaration(type);
        if (type.kind == CXType_Typedef && (is_integer(plain) || is_floating(plain)) &&
            !clang_isConstQualifiedType(type_of(declaration)) &&
            !is_one_of(plain_type_text(plain), "bool wchar_t char8_t char16_t char32_t") &&
            is_chosen(reader, declaration))
            add_chosen(found, (ChosenType){name_of(declaration), plain_type_text(plain),
                                           clang_Type_getSizeOf(plain)});
        type = type.kind == CXType_Typedef      ? clang_getTypedefDeclUnderlyingType(declaration)
               : type.kind == CXType_Elaborated ? clang_Type_getNamedType(type)
               : is_array(type)                 ? clang_getArrayElementType(type)
                                                : clang_getPointeeType(type);
    }
}

/* What is left after all pointers and arrays. `steps` counts them. */
static CXType final_type(CXType type, int *steps)
{
    for (type = clang_getCanonicalType(type); is_pointer_like(type); type = pointee_of(type))
        ++*steps;
    return type;
}

static const char *subscripted(const char *designator, int steps)
{
    return steps > 0 ? subscripted(format("%s[0]", designator), steps - 1) : designator;
}

static Entry *entry_for(ModuleReader *reader, CXType type, int depth);

static void describe_members(ModuleReader *reader, CXType type, Entry *entry, int depth)
{
    const Cursors fields = fields_of(type);
    /* C++ gives an empty struct a byte, and C does not. */
    entry->is_portable = fields.count || !reader->module->is_c;
    EACH(field, fields) {
        int steps = 0;
        Entry *inner = entry_for(reader, final_type(type_of(*field), &steps), depth + 1);
        find_chosen(reader, clang_getCursorType(*field), &entry->chosen);
        if (inner)
            PUSH(entry->next, inner);
        if (inner && innermost_element(type_of(*field)).kind != CXType_Pointer) {
            entry->is_portable &= inner->is_portable;
            entry->has_vendor_type |= inner->has_vendor_type;
        }
    }
}

static void list_fields(ModuleReader *reader, CXType type, Field outer, SharedType *shared)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (type.kind != CXType_Record || is_library_cursor(declaration) ||
        asks_for_compiler(reader, declaration))
        return;
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        if (starts_with(name_of(*field), "kgen_") ||
            !equal(written_name(reader->unit, *field), name_of(*field)) ||
            shared->fields.count >= MOST_FIELDS || clang_Cursor_isBitField(*field) ||
            clang_getCXXAccessSpecifier(*field) != CX_CXXPublic || is_reference(type_of(*field)))
            continue;
        const CXType member = type_of(*field);
        const bool is_unnamed =
            clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(member));
        const long long size = clang_Type_getSizeOf(member);
        const Field own = {format("%s%s", outer.designator, is_unnamed ? "" : name_of(*field)),
                           outer.offset + clang_Cursor_getOffsetOfField(*field) / 8,
                           size > 0 ? size : 0};
        int steps = 0;
        const CXType last = final_type(member, &steps);
        if (!is_unnamed)
            PUSH(shared->fields, own);
        if (innermost_element(member).kind != CXType_Pointer) {
            const char *prefix =
                format(is_unnamed ? "%s" : "%s.", subscripted(own.designator, steps));
            list_fields(reader, last, (Field){prefix, own.offset, 0}, shared);
            continue;
        }
        const Entry *target = map_get(&reader->shared_types, plain_type_text(last));
        if (target && target->is_listed && target->is_safe_behind_pointer)
            PUSH(shared->links, {subscripted(own.designator, steps - 1), target->number});
    }
}

/* Whether it may be a template's instance for a class. The size of Box<Cell> is an error where Cell
 * is only declared. */
static bool is_built_from_class(CXType type)
{
    const int count = clang_Type_getNumTemplateArguments(type);
    for (int n = 0; n < count; n++)
        if (innermost_element(clang_Type_getTemplateArgumentAsType(type, (unsigned)n)).kind ==
            CXType_Record)
            return true;
    return count <= 0 && strchr(plain_type_text(type), '<');
}

static void list_type(ModuleReader *reader, CXType type, Entry *entry)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    const bool is_plain = equal(scope_of(declaration), "::") && !lacks_tag(declaration) &&
                          clang_Type_getNumTemplateArguments(type) <= 0;
    const char *tag = tag_of(declaration);
    SharedType shared = {.name = is_plain ? format("%s %s", tag, plain_type_text(type))
                                          : plain_type_text(type),
                         .size = clang_Type_getSizeOf(type),
                         .has_c_tag = is_plain && is_one_of(tag, "struct union")};
    shared.is_always_defined = !shared.has_c_tag && equal(scope_of(declaration), "::") &&
                               !clang_Cursor_isAnonymous(declaration) && !strchr(shared.name, '<');
    list_fields(reader, type, (Field){"", 0, 0}, &shared);
    /* offsetof works only on plain data. */
    if (!clang_isPODType(type))
        EACH(field, shared.fields)
            field->offset = -1;
    entry->is_listed = true;
    entry->is_safe_behind_pointer = !is_built_from_class(type);
    entry->number = reader->module->shared_types.count;
    PUSH(reader->module->shared_types, shared);
}

/* NULL unless it is a struct or an enum. A type is listed after those that it leads to. */
static Entry *entry_for(ModuleReader *reader, CXType type, int depth)
{
    if (type.kind != CXType_Record && type.kind != CXType_Enum)
        return NULL;
    const char *name = plain_type_text(type);
    Entry *entry = map_get(&reader->shared_types, name);
    const long long size = clang_Type_getSizeOf(type);
    if (entry || size <= 0)
        return entry;
    /* A struct that is met again inside its own description is behind a pointer. */
    map_put(&reader->shared_types, name, entry = NEW(Entry));
    const CXCursor declaration = clang_getTypeDeclaration(type);
    entry->is_portable = true;
    if (is_library_cursor(declaration)) {
        entry->has_vendor_type = !starts_with(name, "std::");
        entry->is_portable = is_one_of(name, "std::complex<* std::array<* std::pair<* kgen_*") ||
                             (size <= MOST_IN_REGISTERS && size == clang_Type_getAlignOf(type));
    } else if (depth > MOST_NESTING || !equal(written_text(reader->unit, name), name)) {
        entry->is_portable = false;
    } else if (type.kind == CXType_Record) {
        describe_members(reader, type, entry, depth);
    }
    if (entry->is_portable && !is_library_cursor(declaration) &&
        (type.kind == CXType_Enum || fields_of(type).count || size > 1))
        list_type(reader, type, entry);
    return entry;
}

static void collect_chosen(Entry *entry, Map *seen, ChosenTypes *found)
{
    const char *key = format("%p", (void *)entry);
    if (map_get(seen, key))
        return;
    map_put(seen, key, entry);
    EACH(chosen, entry->chosen)
        add_chosen(found, *chosen);
    EACH(next, entry->next)
        collect_chosen(*next, seen, found);
}

void note_shared_types(KernelReading *reading, CXType type, bool is_address,
                       const TypeNaming *naming)
{
    ModuleReader *reader = reading->reader;
    int steps = 0;
    const CXType last = final_type(type, &steps);
    Entry *entry = entry_for(reader, last, 0);
    ChosenTypes *chosen = &reading->kernel.chosen_types;
    /* A number that is passed by value is converted. */
    if (is_address)
        find_chosen(reader, type, chosen);
    if (entry)
        collect_chosen(entry, &(Map){0}, chosen);
    if (!entry || !entry->is_listed || (is_address && !entry->is_safe_behind_pointer))
        return;
    SharedType *shared = &reader->module->shared_types.items[entry->number];
    shared->is_parameter = true;
    shared->is_by_value |= !is_address;
    EACH(needed, naming->prerequisites)
        shared->is_defined_in_c |= needed->include && !naming->needs_cxx;
    /* Elsewhere alignment does not matter, and headers often ask for it only under nvcc. */
    const long long alignment = clang_Type_getAlignOf(last);
    if (!is_address && shared->size > MOST_IN_REGISTERS && !entry->has_vendor_type)
        shared->stack_alignment = alignment > STACK_SLOT ? alignment : STACK_SLOT;
}

void merge_shared_types(Module *module, const Module *other)
{
    Map by_name = {0};
    EACH(shared, other->shared_types)
        map_put(&by_name, shared->name, shared);
    EACH(shared, module->shared_types) {
        const SharedType *same = map_get(&by_name, shared->name);
        shared->varies |= same && same->size != shared->size && !shared->is_by_value;
    }
}
