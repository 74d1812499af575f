#include "clang/mark_places.h"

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

/* Terms such as (a), a::b<c> and requires (a) { b; }, joined by && and ||. */
static size_t after_constraint(const Source *source, size_t at)
{
    do {
        at += equal(token_text(source, at), "::");
        const bool is_requires = equal(token_text(source, at), "requires");
        at = after_brackets(source, at);
        while (is_one_of(token_text(source, at), is_requires ? "( {" : "<"))
            at = after_brackets(source, at);
    } while (is_one_of(token_text(source, at), ":: && ||") && ++at);
    return at;
}

/* The first token from which a mark may stand: after template heads, linkage and attributes. */
static size_t first_specifier(const Source *source, size_t at, bool is_in_macro)
{
    while (at < source->tokens.count) {
        const char *text = token_text(source, at);
        if (source->tokens.items[at].is_in_directive && !is_in_macro)
            at++;
        else if (is_one_of(text, "template _Pragma"))
            at = after_brackets(source, at + 1);
        else if (equal(text, "requires"))
            at = after_constraint(source, at + 1);
        else if (equal(text, "["))
            at = after_brackets(source, at);
        else if (equal(text, "extern") && *token_text(source, at + 1) == '"')
            at += 2;
        else
            break;
    }
    return at;
}

/* The index of the token in INPUT that a location is spelt by; past the end if it is elsewhere. */
static size_t spelling_of(const Unit *unit, CXSourceLocation location)
{
    const CXSourceLocation spelt = token_at(unit, location).start;
    return clang_File_isEqual(file_of(spelt), unit->parsed.input)
               ? token_from(&unit->source, offset_at(unit, spelt))
               : unit->source.tokens.count;
}

/* Of the declaration in a #define that holds the token `at`. */
static size_t start_in_definition(const Source *source, size_t at)
{
    const Token *tokens = source->tokens.items;
    size_t first = at;
    while (!tokens[first].opens_directive)
        first--;
    first += 3;
    if (equal(tokens[first].text, "(") && tokens[first].start == tokens[first - 1].end)
        first = after_brackets(source, first);
    while (at > first && !is_one_of(tokens[at - 1].text, "; { }"))
        at--;
    return at;
}

/* Whether the function is no template, and the first thing that its macro call declares. */
static bool can_mark_before_call(const Unit *unit, CXCursor function, Span span)
{
    EACH(declaration, unit->parsed.declarations)
        if (declaration->span.end > span.start)
            return function.kind != CXCursor_FunctionTemplate &&
                   (declaration->span.start < span.start ||
                    clang_equalCursors(declaration->cursor, function));
    return false;
}

static size_t place_in_macro(const Unit *unit, CXCursor function, Span span)
{
    const Source *source = &unit->source;
    const Cursors children = children_of(function);
    const bool has_body =
        children.count && clang_isStatement(children.items[children.count - 1].kind);
    const CXCursor part = has_body ? children.items[children.count - 1] : function;
    const size_t inside = spelling_of(unit, clang_getRangeStart(clang_getCursorExtent(part)));
    const size_t start = spelling_of(unit, clang_getRangeStart(clang_getCursorExtent(function)));
    if (inside < source->tokens.count && source->tokens.items[inside].is_in_directive)
        return first_specifier(source, start_in_definition(source, inside), true);
    const size_t name = spelling_of(unit, clang_getCursorLocation(function));
    const bool is_whole_argument = start < name && name < inside && inside < source->tokens.count &&
                                   !source->tokens.items[start].is_in_directive &&
                                   is_one_of(token_text(source, name + 1), "( <");
    if (is_whole_argument)
        return first_specifier(source, start, false);
    return can_mark_before_call(unit, function, span)
               ? first_specifier(source, token_from(source, span.start), false)
               : source->tokens.count;
}

const Token *place_for_mark(const Unit *unit, CXCursor function)
{
    const Source *source = &unit->source;
    const Span span = span_of(unit, function);
    const Declaration *call = macro_call_at(unit, span.start);
    const size_t at = call && call->span.end >= span.end
                          ? place_in_macro(unit, function, span)
                          : first_specifier(source, token_from(source, span.start), false);
    return at < source->tokens.count ? &source->tokens.items[at] : NULL;
}
