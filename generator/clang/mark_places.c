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

/* The first token that a mark may go before: after template heads, linkage and attributes. */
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

/* The first token of the declaration, in a #define, that holds the token `at`. */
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

/* Whether the function is not a template, and is the first thing that its macro call declares. */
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
    const size_t inside = spelling_of(unit, cursor_start(part));
    const size_t start = spelling_of(unit, cursor_start(function));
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

/* Where a location's token is written, if that is in text that kgen can edit. */
static TokenPlace written_token(Unit *unit, CXSourceLocation location)
{
    return editable_token(unit, token_at(unit, location).start);
}

/* Whether the declaration, which starts at this token, lies within one macro call. */
static bool is_from_macro(const Unit *unit, CXCursor declaration, const Source *source, size_t at)
{
    const char *first = token_text(source, at);
    if (!is_identifier(first) || equal(first, name_of(declaration)))
        return false;
    const size_t last =
        equal(token_text(source, at + 1), "(") ? after_brackets(source, at + 1) - 1 : at;
    return source->tokens.items[last].end >= span_of(unit, declaration).end;
}

/* For a declaration that a macro makes. Its body or its initialiser shows which #define holds
 * it. */
static TokenPlace place_in_headers_macro(Unit *unit, CXCursor declaration)
{
    const Cursors children = children_of(declaration);
    const CXCursor last = children.count ? children.items[children.count - 1] : declaration;
    const CXCursor part = last.kind == CXCursor_CompoundStmt || last.kind == CXCursor_InitListExpr
                              ? last
                              : declaration;
    const TokenPlace inside = written_token(unit, cursor_start(part));
    const Source *source = inside.source;
    if (!source || inside.index >= source->tokens.count)
        return (TokenPlace){0};
    if (source->tokens.items[inside.index].is_in_directive)
        return (TokenPlace){
            source, first_specifier(source, start_in_definition(source, inside.index), true)};
    const TokenPlace start = written_token(unit, cursor_start(declaration));
    const TokenPlace name = written_token(unit, clang_getCursorLocation(declaration));
    const bool is_whole_argument = start.source == source && name.source == source &&
                                   start.index < name.index && name.index < inside.index &&
                                   !source->tokens.items[start.index].is_in_directive &&
                                   is_one_of(token_text(source, name.index + 1), "( < [ =");
    return is_whole_argument ? (TokenPlace){source, first_specifier(source, start.index, false)}
                             : (TokenPlace){0};
}

TokenPlace place_in_header(Unit *unit, CXCursor declaration)
{
    const CXSourceLocation name = clang_getCursorLocation(declaration);
    const Source *source = editable_source(unit, file_of(name));
    if (!source)
        return (TokenPlace){0};
    Span span = span_of(unit, declaration);
    /* libclang gives no start for a function that is a template only through `auto` parameters. */
    if (!file_of(cursor_start(declaration)))
        span.start = statement_start(source, offset_at(unit, name));
    const size_t first = token_from(source, span.start);
    const TokenPlace place = is_from_macro(unit, declaration, source, first)
                                 ? place_in_headers_macro(unit, declaration)
                                 : (TokenPlace){source, first_specifier(source, first, false)};
    return place.source && place.index < place.source->tokens.count ? place : (TokenPlace){0};
}

const Token *place_for_mark(const Unit *unit, CXCursor function)
{
    const Source *source = &unit->source;
    const Span span = span_of(unit, function);
    const MacroCall *call = macro_call_at(unit, span.start);
    const size_t at = call && call->span.end >= span.end
                          ? place_in_macro(unit, function, span)
                          : first_specifier(source, token_from(source, span.start), false);
    return at < source->tokens.count ? &source->tokens.items[at] : NULL;
}
