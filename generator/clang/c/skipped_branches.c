#include "clang/c/skipped_branches.h"

#include "pragma/clauses.h"
#include "clang/primitives.h"

#include <ctype.h>

static bool has_c_type(CXCursor cursor)
{
    if (cursor.kind == CXCursor_EnumConstantDecl || cursor.kind == CXCursor_EnumDecl)
        return false;
    CXType type = type_of(cursor);
    if (is_function(cursor))
        type = clang_getCanonicalType(clang_getResultType(type));
    while (is_pointer_like(type))
        type = clang_getCanonicalType(pointee_of(type));
    return type.kind == CXType_Enum || clang_Cursor_isBitField(cursor);
}

void note_c_typed_name(Unit *unit, CXCursor cursor)
{
    if (clang_isDeclaration(cursor.kind) && has_c_type(cursor))
        map_put(&unit->c.typed_names, name_of(cursor), unit);
}

typedef struct {
    const Reach *reach;
    Map followed;
    TokenRanges texts;
    bool has_float;
    const char *maths; /* a function that has an overload for float */
} Search;

static bool is_overloaded(const RawSources *sources, const char *word)
{
    const Name *name = find_name(sources, word);
    return is_double_maths(word) && !(name && name->declarations.count);
}

/* kgen has converted all of INPUT that it read, but of a header only what that uses. */
static void follow_name(Search *search, const Name *name)
{
    const Reach *reach = search->reach;
    if (map_get(&search->followed, name->text))
        return;
    map_put(&search->followed, name->text, search);
    EACH(change, name->changes)
        PUSH(search->texts, change->body);
    EACH(declaration, name->declarations)
        if (declaration->text.file != reach->sources->input &&
            declaration->kind != DECLARES_VALUE && !map_get(&reach->words, name->text))
            PUSH(search->texts, declaration->text);
}

/* In `sizeof(a < b)` or `sizeof 'a'`, as opposed to `sizeof(float)` or `sizeof *p`. */
static bool measures_expression(const RawFile *file, size_t at)
{
    int depth = 0;
    if (!is_one_of(word_at(file, at), "sizeof typeof __typeof* __alignof*"))
        return false;
    do {
        const char *word = word_at(file, ++at);
        if (*word == '\'' || is_one_of(word, "< <= > >= == != ! && || ? , true false"))
            return true;
        depth += equal(word, "(") - equal(word, ")");
    } while (depth > 0 && at < file->source.tokens.count);
    return false;
}

static bool declares_bit_field(const RawFile *file, size_t at)
{
    return at >= 2 && equal(word_at(file, at), ":") && is_identifier(word_at(file, at - 1)) &&
           is_one_of(word_at(file, at - 2), "int unsigned signed long uint* int*") &&
           (isdigit((unsigned char)*word_at(file, at + 1)) || is_identifier(word_at(file, at + 1)));
}

/* The word itself, if C and C++ may read it differently. */
static const char *judge_word(Search *search, const RawFile *file, size_t at)
{
    const RawSources *sources = search->reach->sources;
    const char *word = word_at(file, at);
    const Name *name = find_name(sources, word);
    bool has_type = map_get(&sources->unit->c.typed_names, word);
    for (size_t n = 0; name && n < name->declarations.count; n++)
        has_type |= has_c_type(name->declarations.items[n].cursor);
    if (name)
        follow_name(search, name);
    search->has_float |= equal(word, "float") || (isdigit((unsigned char)*word) &&
                                                  (ends_with(word, "f") || ends_with(word, "F")));
    if (is_overloaded(sources, word) && equal(word_at(file, at + 1), "("))
        search->maths = word;
    if (declares_bit_field(file, at))
        return word_at(file, at - 1);
    return has_type || is_one_of(word, "abs div isinf enum") || measures_expression(file, at)
               ? word
               : NULL;
}

static const char *search_texts(Search *search)
{
    for (size_t n = 0; n < search->texts.count; n++) {
        const TokenRange text = search->texts.items[n];
        for (size_t at = text.start; at < text.end; at++) {
            const char *word = judge_word(search, text.file, at);
            if (word)
                return word;
            RawFile *header = text.file->included[at];
            if (header && !map_get(&search->followed, header->source.path)) {
                map_put(&search->followed, header->source.path, search);
                PUSH(search->texts, {header, 0, header->source.tokens.count});
            }
        }
    }
    return search->has_float ? search->maths : NULL;
}

/* Whether the words may declare something that code outside the group uses. A default, as in
 * `#ifndef REAL`, may be replaced by any type. */
static bool may_declare(const Group *group, const char *types)
{
    const RawFile *file = group->file;
    const bool is_default = group->branches.count == 1 && group->branches.items[0]->is_taken;
    EACH(branch, group->branches)
        for (size_t at = (*branch)->text.start; at < (*branch)->text.end; at++)
            if (!is_one_of(word_at(file, at - 1), "( ,") &&
                (is_default ? equal(word_at(file, at - 2), "define") &&
                                  is_one_of(word_at(file, at), "double int")
                            : (*branch)->is_skipped && is_one_of(word_at(file, at), types)))
                return true;
    return false;
}

/* A call that kgen has read, and that another type of its argument would change. */
static const char *retyped_call(const Reach *reach, const Group *group)
{
    if (map_get(&reach->words, "abs") &&
        may_declare(group, "float double long unsigned int64_t uint*"))
        return "abs";
    if (may_declare(group, "float"))
        EACH(text, reach->texts)
            for (size_t at = text->start; at < text->end; at++)
                if (equal(word_at(text->file, at + 1), "(") && !is_token_skipped(text->file, at) &&
                    is_overloaded(reach->sources, word_at(text->file, at)))
                    return word_at(text->file, at);
    return NULL;
}

/* One negative enumerator changes the type of the whole enum. */
static bool is_inside_enum(const Group *group)
{
    const RawFile *file = group->file;
    size_t at = group->branches.items[0]->directive;
    while (at && !is_one_of(word_at(file, at), "{ } ;"))
        at--;
    if (at < 2 || !equal(word_at(file, at), "{") ||
        !(equal(word_at(file, at - 1), "enum") || equal(word_at(file, at - 2), "enum")))
        return false;
    EACH(branch, group->branches)
        for (at = (*branch)->text.start; at < (*branch)->text.end; at++)
            if (equal(word_at(file, at), "="))
                return true;
    return false;
}

const char *c_obstacle(const Reach *reach, const Group *group)
{
    if (!is_c_input(reach->sources->unit))
        return NULL;
    Search search = {.reach = reach, .has_float = map_get(&reach->words, "float")};
    EACH(branch, group->branches)
        if ((*branch)->is_skipped)
            PUSH(search.texts, (*branch)->text);
    const char *word = is_inside_enum(group) ? "enum" : search_texts(&search);
    word = word ? word : retyped_call(reach, group);
    return word ? format("'%s' may then need a conversion to keep C's meaning", word) : NULL;
}
