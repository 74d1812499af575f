/* A #pragma line is read from INPUT's tokens, where nothing can hide it. A _Pragma exists only
 * during preprocessing, and shows as an "unknown pragma" warning that points at its text. */
#include "clang/pragmas.h"

#include <stdlib.h>
#include <string.h>

static void find_directives(const Unit *unit, PragmaSites *found, Module *module)
{
    const Source *source = &unit->source;
    const Token *tokens = source->tokens.items;
    for (size_t n = 0; n < source->tokens.count; n++) {
        if (!opens_directive(source, n, "pragma") || is_skipped(unit, tokens[n].start))
            continue;
        const size_t end = directive_end(source, n);
        PragmaSite site = {.span = {tokens[n].start, tokens[end - 1].end}, .is_directive = true};
        for (size_t at = n + 2; at < end; at++)
            PUSH(site.tokens, {tokens[at].text, locate(source, tokens[at].start)});
        const bool is_ours = is_meant_for_kgen(site.tokens);
        if (is_ours)
            PUSH(*found, site);
        /* Compilers warn about `#pragma once` in the file that they are given. */
        if (is_ours || equal(token_text(source, n + 2), "once"))
            PUSH(module->edits, {.kind = EDIT_REMOVE,
                                 .offset = site.span.start,
                                 .length = site.span.end - site.span.start});
    }
}

/* The preprocessor keeps each _Pragma's text on a line of its own, in a buffer that is no file. */
static Phrases scratch_line(const Unit *unit, CXSourceLocation at, Location where)
{
    CXTranslationUnit tu = unit->parsed.tu;
    Phrases phrases = {0};
    unsigned first_line = 0;
    for (bool is_on_line = true; is_on_line;) {
        CXToken *token = NULL;
        unsigned count = 0;
        unsigned line = 0;
        clang_tokenize(tu, clang_getRange(at, at), &token, &count);
        if (count)
            clang_getFileLocation(clang_getTokenLocation(tu, *token), NULL, &line, NULL, NULL);
        first_line = first_line ? first_line : line;
        is_on_line = count && line == first_line;
        if (is_on_line) {
            if (clang_getTokenKind(*token) != CXToken_Comment)
                PUSH(phrases, {take_string(clang_getTokenSpelling(tu, *token)), where});
            at = clang_getRangeEnd(clang_getTokenExtent(tu, *token));
        }
        clang_disposeTokens(tu, token, count);
    }
    return phrases;
}

typedef LIST(CXSourceLocation) Places;

/* libclang warns of each pragma that it does not know, kgen's among them. */
static Places unknown_pragmas(const Unit *unit, bool in_input)
{
    Places places = {0};
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit->parsed.tu);
    for (unsigned n = 0; n < clang_getNumDiagnosticsInSet(all); n++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, n);
        const CXSourceLocation at = clang_getDiagnosticLocation(diagnostic);
        if (equal(take_string(clang_getDiagnosticOption(diagnostic, NULL)), "-Wunknown-pragmas") &&
            (clang_File_isEqual(file_of(at), unit->parsed.input) != 0) == in_input)
            PUSH(places, at);
    }
    return places;
}

static void find_operators(const Unit *unit, PragmaSites *found, Map *seen_calls)
{
    const Source *source = &unit->source;
    const Places places = unknown_pragmas(unit, true);
    EACH(place, places) {
        const CXSourceLocation at = *place;
        const MacroCall *call = macro_call_at(unit, offset_at(unit, at));
        size_t token = token_from(source, offset_at(unit, at));
        if (!call || source->tokens.items[token].is_in_directive)
            continue;
        PragmaSite site = {.span = call->span};
        if (equal(token_text(source, token), "_Pragma")) {
            while (token + 1 < source->tokens.count && !equal(token_text(source, token), ")"))
                token++;
            site.span.end = source->tokens.items[token].end;
        }
        site.tokens = scratch_line(unit, at, locate(source, call->span.start));
        if (is_meant_for_kgen(site.tokens)) {
            PUSH(*found, site);
            map_put(seen_calls, format("%zu", site.span.start), found);
        }
    }
}

HeaderPragmas find_header_pragmas(const Unit *unit)
{
    HeaderPragmas found = {0};
    const Places places = unknown_pragmas(unit, false);
    EACH(place, places) {
        const CXSourceLocation at = *place;
        const Phrases tokens = scratch_line(unit, at, location_at(unit, at));
        /* A _Pragma starts where the operator or its macro stands. */
        if (is_meant_for_kgen(tokens))
            PUSH(found, {tokens, where_expanded(unit, at)});
    }
    return found;
}

enum { SAYS_PRAGMA = 1, SAYS_KGEN = 2 };

/* Whether the tokens, or the macros that they name, hold `_Pragma` and the word `kgen`. */
static unsigned pragma_clues(const Unit *unit, Strings tokens, Map *memo)
{
    unsigned clues = 0;
    EACH(token, tokens) {
        clues |= equal(*token, "_Pragma") ? SAYS_PRAGMA : 0;
        const bool is_bare = equal(*token, "kgen") && token + 1 < tokens.items + tokens.count &&
                             is_identifier(token[1]);
        clues |= is_bare || starts_with(*token, "\"kgen ") ? SAYS_KGEN : 0;
        const CXCursor *macro = map_get(&unit->parsed.macros, *token);
        unsigned *known = macro ? map_get(memo, *token) : NULL;
        if (macro && !known) {
            map_put(memo, *token, known = NEW(unsigned));
            *known = pragma_clues(unit, tokens_of(unit, *macro), memo);
        }
        clues |= known ? *known : 0;
    }
    return clues;
}

static void report_hidden_operators(const Unit *unit, const Map *seen_calls)
{
    const Source *source = &unit->source;
    Map memo = {0};
    EACH(call, unit->parsed.macro_calls) {
        const size_t first = token_from(source, call->span.start);
        if (first == source->tokens.count || source->tokens.items[first].is_in_directive ||
            map_get(seen_calls, format("%zu", call->span.start)))
            continue;
        Strings tokens = tokens_of(unit, call->cursor);
        if (equal(token_text(source, first), "_Pragma"))
            PUSH(tokens, token_text(source, first + 2));
        if (pragma_clues(unit, tokens, &memo) == (SAYS_PRAGMA | SAYS_KGEN)) {
            const Location where = locate(source, call->span.start);
            error_at(where,
                     "this kgen pragma is hidden, because -Wunknown-pragmas is turned off here");
            note_at(where,
                    "put the diagnostic pragma under '#ifndef %s', or write '#pragma kgen' "
                    "as a line of its own",
                    unit->options->backend->macro);
        }
    }
}

static int by_position(const void *a, const void *b)
{
    const PragmaSite *first = a;
    const PragmaSite *second = b;
    if (first->span.start != second->span.start)
        return first->span.start < second->span.start ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

/* Whether a brace or a semicolon stands between a pragma and the next declaration. */
static bool is_cut_off(const Unit *unit, size_t from, size_t to)
{
    const Source *source = &unit->source;
    for (size_t n = token_from(source, from); n < token_from(source, to); n++) {
        const Token *token = &source->tokens.items[n];
        if ((token->is_in_directive ? opens_directive(source, n, "include")
                                    : is_one_of(token->text, "{ } ;")) &&
            !is_skipped(unit, token->start))
            return true;
    }
    return false;
}

static bool can_mark(const PragmaSite *site, CXCursor cursor)
{
    if (site->pragma.directive == DIRECTIVE_SYMBOL)
        return cursor.kind == CXCursor_VarDecl;
    return is_function(cursor) && clang_getCursorResultType(cursor).kind == CXType_Void;
}

/* One macro call may make several pragmas and declarations, all at one offset. They are paired
 * in order. `siblings` are the call's pragmas, of which this one is `rank`. */
static const Declaration *pair_in_macro(const Unit *unit, const PragmaSite *site,
                                        const Declaration *first, size_t rank, size_t siblings)
{
    const Declaration *end = unit->parsed.declarations.items + unit->parsed.declarations.count;
    const Declaration *paired = NULL;
    size_t suitable = 0;
    size_t all = 0;
    for (; first + all < end && first[all].span.start < site->span.end; all++)
        if (can_mark(site, first[all].cursor) && suitable++ == rank)
            paired = first + all;
    if (all <= 1 || all == siblings)
        return all <= 1 ? first : first + rank;
    if (suitable == siblings)
        return paired;
    error_at(site->pragma.where, "cannot tell which of this macro's declarations the pragma marks");
    note_at(site->pragma.where, "declare the helpers in a macro of their own");
    return NULL;
}

static bool attach(const Unit *unit, PragmaSite *site, const Declaration *next, size_t rank,
                   size_t siblings)
{
    const char *wanted = site->pragma.directive == DIRECTIVE_SYMBOL ? "variable" : "function";
    if (!next || is_cut_off(unit, site->span.end, next->span.start)) {
        error_at(site->pragma.where, "no %s follows this pragma", wanted);
        note_at(site->pragma.where, "put it right before the %s that it marks", wanted);
        return false;
    }
    if (offset_at(unit, clang_getCursorLocation(next->cursor)) < site->span.start) {
        error_at(site->pragma.where, "this pragma is inside '%s'", name_of(next->cursor));
        note_at(site->pragma.where, "put it before a %s at file or namespace scope", wanted);
        return false;
    }
    site->declaration = site->is_directive ? next : pair_in_macro(unit, site, next, rank, siblings);
    return site->declaration != NULL;
}

size_t after_loop_pragma(const Unit *unit, size_t at, const PragmaSite *site)
{
    const Source *source = &unit->source;
    if (at == source->tokens.count)
        return at;
    const Token *token = &source->tokens.items[at];
    const bool is_live = !is_skipped(unit, token->start);
    if (token->start == site->span.start)
        return token_from(source, site->span.end);
    if (token->opens_directive)
        return is_live && token->start > site->span.start &&
                       (equal(token_text(source, at + 2), "kgen") ||
                        opens_directive(source, at, "include"))
                   ? at
                   : directive_end(source, at);
    if (!is_live)
        return at + 1;
    return equal(token->text, "_Pragma") && equal(token_text(source, at + 3), ")") ? at + 4 : at;
}

static bool attach_to_loop(const Unit *unit, PragmaSite *site, const Declaration *holder)
{
    const Source *source = &unit->source;
    size_t next = token_from(source, site->span.end);
    while (after_loop_pragma(unit, next, site) != next)
        next = after_loop_pragma(unit, next, site);
    bool holds_code = false;
    if (!site->is_directive) {
        const Strings words =
            with_macros(unit, tokens_of(unit, macro_call_at(unit, site->span.start)->cursor));
        EACH(word, words)
            holds_code |= is_one_of(*word, "for while do if else ; { }");
    }
    if (holds_code || !equal(token_text(source, next), "for") || !holder ||
        holder->span.start > site->span.start) {
        error_at(site->pragma.where, "no 'for' loop follows this pragma");
        note_at(site->pragma.where,
                "put it right before a 'for' in a %s function, outside any macro",
                site->pragma.directive == DIRECTIVE_FOR ? "host" : "kernel's");
        return false;
    }
    site->declaration = holder;
    site->loop = source->tokens.items[next].start;
    return true;
}

PragmaSites find_pragmas(Unit *unit, Module *module, PragmaSites *loops)
{
    PragmaSites found = {0};
    Map seen_calls = {0};
    find_directives(unit, &found, module);
    find_operators(unit, &found, &seen_calls);
    report_hidden_operators(unit, &seen_calls);
    EACH(site, found)
        site->order = (size_t)(site - found.items);
    if (found.count)
        qsort(found.items, found.count, sizeof(PragmaSite), by_position);

    PragmaSites attached = {0};
    size_t next = 0;
    for (size_t first = 0, end = 0; first < found.count; first = end) {
        const Span span = found.items[first].span;
        while (end < found.count && found.items[end].span.start == span.start)
            end++;
        if (!found.items[first].is_directive) {
            PUSH(module->edits, {.kind = EDIT_BEGIN_QUIET, .offset = span.start});
            PUSH(module->edits, {.kind = EDIT_END_QUIET, .offset = span.end});
        }
        while (next < unit->parsed.declarations.count &&
               unit->parsed.declarations.items[next].span.end <= span.start)
            next++;
        const Declaration *declaration =
            next < unit->parsed.declarations.count ? &unit->parsed.declarations.items[next] : NULL;
        for (size_t n = first; n < end; n++) {
            PragmaSite *site = &found.items[n];
            if (!parse_pragma(site->tokens, &site->pragma))
                continue;
            const bool is_loop = site->pragma.directive == DIRECTIVE_LANES ||
                                 site->pragma.directive == DIRECTIVE_FOR;
            if (is_loop ? attach_to_loop(unit, site, declaration)
                        : attach(unit, site, declaration, n - first, end - first))
                PUSH(*(is_loop ? loops : &attached), *site);
        }
    }
    return attached;
}
