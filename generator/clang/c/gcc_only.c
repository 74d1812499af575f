#include "clang/c/gcc_only.h"

#include "clang/includes.h"
#include "clang/macros/raw_sources.h"

#include <string.h>

/* Whether a token sets the order; `is_big` then says to what. It may be the string of a _Pragma. */
static bool sets_order(const RawFile *file, size_t at, bool *is_big)
{
    const char *word = word_at(file, at);
    if (!strstr(word, "scalar_storage_order"))
        return false;
    const char *order = *word == '"' ? word : word_at(file, at + 1);
    order = equal(order, "(") ? word_at(file, at + 2) : order;
    /* Any other word may be a macro's parameter. */
    *is_big = !strstr(order, "little") && !strstr(order, "default") && !equal(order, ")");
    return true;
}

/* Searches the text and its macros in every #if branch, because code often hides the attribute from
 * clang. */
static bool text_sets_order(RawSources *sources, TokenRange text, bool *is_big)
{
    TokenRanges texts = {0};
    Map seen = {0};
    bool is_set = false;
    PUSH(texts, text);
    for (size_t n = 0; n < texts.count && !(is_set && *is_big); n++)
        for (size_t at = texts.items[n].start; at < texts.items[n].end && !(is_set && *is_big);
             at++) {
            const RawFile *file = texts.items[n].file;
            const Name *name = find_name(sources, word_at(file, at));
            is_set |= sets_order(file, at, is_big);
            if (!name || map_get(&seen, name->text))
                continue;
            map_put(&seen, name->text, &seen);
            EACH(change, name->changes)
                PUSH(texts, change->body);
        }
    return is_set;
}

/* Whether the latest pragma before `end`, in this file or in one that includes it, sets big-endian
 * order. */
static bool follows_big_pragma(RawSources *sources, RawFile *file, size_t end, Map *seen)
{
    bool is_big = false;
    if (map_get(seen, file->source.path))
        return false;
    map_put(seen, file->source.path, seen);
    for (size_t at = end; at--;) {
        const bool is_pragma = equal(word_at(file, at - 1), "pragma");
        if (!is_pragma && file->source.tokens.items[at].is_in_directive)
            continue;
        const Name *name = find_name(sources, word_at(file, at));
        const bool may_be_pragma =
            is_pragma || equal(word_at(file, at - 2), "_Pragma") ||
            (name && name->changes.count &&
             strings_contain(with_macros(sources->unit, (Strings){(const char *[]){name->text}, 1}),
                             "_Pragma"));
        if (may_be_pragma && text_sets_order(sources, (TokenRange){file, at, at + 1}, &is_big))
            return is_big;
    }
    EACH(site, file->sites)
        if (follows_big_pragma(sources, site->file, site->start, seen))
            return true;
    return false;
}

static bool is_big_endian(RawSources *sources, CXCursor record)
{
    RawFile *file = raw_file_of(sources, file_of_cursor(record));
    if (!file)
        return false;
    const Span span = span_of(sources->unit, record);
    TokenRange text = {file, token_from(&file->source, span.start),
                       token_from(&file->source, span.end)};
    while (text.end < file->source.tokens.count && !is_one_of(word_at(file, text.end), "; {"))
        text.end++;
    bool is_big = false;
    return text_sets_order(sources, text, &is_big)
               ? is_big
               : follows_big_pragma(sources, file, text.start, &(Map){0});
}

void check_storage_order(const Unit *unit, Nodes nodes)
{
    if (!any_contains(users_texts(unit), "scalar_storage_order"))
        return;
    RawSources *sources = read_raw_sources(unit, (Map){0});
    CursorMap checked = {0};
    EACH(node, nodes) {
        if ((*node)->kind != CXCursor_MemberRefExpr && (*node)->kind != CXCursor_InitListExpr)
            continue;
        const CXCursor record =
            (*node)->kind == CXCursor_MemberRefExpr
                ? clang_getCursorSemanticParent(clang_getCursorReferenced((*node)->cursor))
                : clang_getTypeDeclaration(type_of((*node)->cursor));
        if (!is_class(record) || cursor_map_get(&checked, record))
            continue;
        cursor_map_put(&checked, record, sources);
        if (!is_big_endian(sources, record))
            continue;
        const Location where = location_of(unit, record);
        error_at(where, "C++ ignores the 'scalar_storage_order' of this struct");
        note_at(where, "kgen compiles C as C++, as GPU compilers do: remove it, and swap the "
                       "bytes in your code");
    }
}

/* Whether it is a bit-field of a signed type that neither it nor its typedef declares `signed`. */
static bool is_plain_bit_field(const Unit *unit, CXCursor field)
{
    if (!clang_Cursor_isBitField(field) || type_of(field).kind < CXType_Char_S ||
        type_of(field).kind > CXType_Int128)
        return false;
    CXCursor declaration = field;
    for (CXCursor named = clang_getTypeDeclaration(clang_getCursorType(field));
         named.kind == CXCursor_TypedefDecl;
         named = clang_getTypeDeclaration(clang_getTypedefDeclUnderlyingType(named)))
        declaration = named;
    return !strings_contain(with_macros(unit, tokens_of(unit, declaration)), "signed");
}

void check_lost_flags(const Unit *unit, Nodes nodes)
{
    EACH(flag, unit->options->compiler.lost_flags) {
        const bool is_for_fields = strstr(*flag, "bitfields");
        EACH(node, nodes) {
            const CXCursor cursor = (*node)->cursor;
            if (is_for_fields ? cursor.kind != CXCursor_MemberRefExpr ||
                                    !is_plain_bit_field(unit, clang_getCursorReferenced(cursor))
                              : cursor.kind != CXCursor_FloatingLiteral ||
                                    type_of(cursor).kind != CXType_Double)
                continue;
            const Location where = location_of(unit, cursor);
            error_at(where,
                     "the host's flag %s changes this %s, but the %s backend has no such flag",
                     *flag, is_for_fields ? "bit-field" : "constant", unit->options->backend->name);
            note_at(where, "%s, or remove the flag",
                    is_for_fields ? "declare each bit-field 'unsigned' or 'signed'"
                                  : "give each constant the suffix 'f'");
            break;
        }
    }
}
