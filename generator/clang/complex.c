#include "clang/complex.h"

#include "support/files.h"
#include "clang/expansions.h"
#include "clang/header_copies.h"
#include "clang/includes.h"
#include "clang/types.h"

#include <string.h>

typedef struct {
    Unit *unit;
    const Source *source;
    char *text;
    bool has_complex_macro;
} Respelling;

static bool is_complex_word(const Respelling *respelling, const char *word)
{
    return is_one_of(word, "_Complex __complex__ __complex") ||
           (respelling->has_complex_macro && equal(word, "complex"));
}

static bool is_other_specifier(const char *word)
{
    return is_one_of(word, "const volatile static extern inline typedef register");
}

static bool expands_to(const Unit *unit, const char *macro, const char *words)
{
    Strings tokens = {0};
    PUSH(tokens, macro);
    tokens = with_macros(unit, tokens);
    EACH(token, tokens)
        if (is_one_of(*token, words))
            return true;
    return false;
}

/* The first token of the directive that holds this one, or SIZE_MAX outside directives. */
static size_t directive_of(const Source *source, size_t index)
{
    if (!source->tokens.items[index].is_in_directive)
        return SIZE_MAX;
    while (!source->tokens.items[index].opens_directive)
        index--;
    return index;
}

static bool is_macro_parameter(const Source *source, size_t define, const char *word)
{
    const Token *name = &source->tokens.items[define + 2];
    if (source->text[name->end] != '(')
        return false;
    for (size_t n = define + 4;
         !is_one_of(token_text(source, n), ") #") && n < source->tokens.count; n++)
        if (equal(token_text(source, n), word))
            return true;
    return false;
}

/* A macro or a macro's parameter, as in `REAL complex`. */
static bool stands_for_real(const Respelling *respelling, size_t define, size_t index)
{
    const Source *source = respelling->source;
    const char *word = token_text(source, index);
    if (!is_identifier(word) || equal(token_text(source, index - 1), "##") ||
        equal(token_text(source, index + 1), "##"))
        return false;
    return expands_to(respelling->unit, word, "float double") ||
           (define != SIZE_MAX && is_macro_parameter(source, define, word));
}

/* Does nothing unless the span is on one line and the new text fits, since offsets must not
 * move. */
static void overwrite(Respelling *respelling, size_t start, size_t end, const char *text)
{
    char *at = respelling->text + start;
    const size_t length = strlen(text);
    if (length > end - start || memchr(at, '\n', end - start) || memchr(at, '\r', end - start))
        return;
    memset(at, ' ', end - start);
    for (size_t n = 0; n < length; n++)
        at[n] = text[n];
}

/* The tokens from `low` to `high` are all that may belong to the type of the word at `index`. */
static void respell_type(Respelling *respelling, size_t index, size_t define, size_t low,
                         size_t high)
{
    const Source *source = respelling->source;
    size_t first = index;
    size_t last = index;
    while (first > low && is_other_specifier(token_text(source, first - 1)))
        first--;
    while (last < high && is_other_specifier(token_text(source, last + 1)))
        last++;
    const char *keywords = "float double long";
    const bool has_keyword = (first > low && is_one_of(token_text(source, first - 1), keywords)) ||
                             (last < high && is_one_of(token_text(source, last + 1), keywords));
    if (has_keyword) {
        while (first > low && is_one_of(token_text(source, first - 1), keywords))
            first--;
        while (last < high && is_one_of(token_text(source, last + 1), keywords))
            last++;
    } else if (first > low && stands_for_real(respelling, define, first - 1)) {
        first--;
    } else if (last < high && stands_for_real(respelling, define, last + 1)) {
        last++;
    }
    Strings others = {0};
    Strings real = {0};
    for (size_t n = first; n <= last; n++)
        if (n != index)
            PUSH(*(is_other_specifier(token_text(source, n)) ? &others : &real),
                 token_text(source, n));
    if (!real.count || (strings_contain(real, "long") && !strings_contain(real, "double")))
        return;
    PUSH(others, format("kgen_z<%s>", join(real, " ")));
    overwrite(respelling, source->tokens.items[first].start, source->tokens.items[last].end,
              join(others, " "));
}

static void respell_word(Respelling *respelling, size_t index)
{
    const Source *source = respelling->source;
    const size_t directive = directive_of(source, index);
    if (directive != SIZE_MAX) {
        const bool is_define = opens_directive(source, directive, "define");
        if ((is_define || opens_directive(source, directive, "pragma")) && index > directive + 2)
            respell_type(respelling, index, is_define ? directive : SIZE_MAX, directive + 3,
                         directive_end(source, index) - 1);
        return;
    }
    /* No type has more words than this on one side. */
    enum { REACH = 8 };
    const Token *tokens = source->tokens.items;
    size_t low = index;
    size_t high = index;
    while (low && index - low < REACH && !tokens[low - 1].is_in_directive)
        low--;
    while (high + 1 < source->tokens.count && high - index < REACH &&
           !tokens[high + 1].is_in_directive)
        high++;
    respell_type(respelling, index, SIZE_MAX, low, high);
}

/* A string or a pasted name must keep the user's words, even if the code then has errors. */
static bool may_respell(Unit *unit, const Source *source, size_t index)
{
    const TokenUses uses = uses_of_token(unit, source, index);
    return uses.quoting < (uses.copies ? QUOTED_OR_PASTED : QUOTED_IN_MESSAGE);
}

/* NULL if nothing changes. */
static const char *respelled(Unit *unit, const Source *source)
{
    Respelling respelling = {.unit = unit,
                             .source = source,
                             .text = slice(source->text, source->length),
                             .has_complex_macro =
                                 (unit->complex.is_in_c && unit->complex.replaces_library) ||
                                 expands_to(unit, "complex", "_Complex __complex__")};
    for (size_t n = 0; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        const bool is_type = is_complex_word(&respelling, token->text);
        if ((!is_type && !is_one_of(token->text, "__real* __imag* __builtin_complex")) ||
            !may_respell(unit, source, n))
            continue;
        if (is_type)
            respell_word(&respelling, n);
        else if (is_one_of(token->text, "__real__ __real"))
            overwrite(&respelling, token->start, token->end, " +*");
        else if (is_one_of(token->text, "__imag__ __imag"))
            overwrite(&respelling, token->start, token->end, " -*");
        else if (equal(token->text, "__builtin_complex"))
            overwrite(&respelling, token->start, token->end, "kgen_z_of");
    }
    return equal(respelling.text, source->text) ? NULL : respelling.text;
}

static bool includes_library(const Unit *unit, const char *name)
{
    EACH(include, unit->parsed.includes)
        if (include->is_written_by_user && include->is_system && equal(include->name, name))
            return true;
    return false;
}

static bool any_mentions(CXDiagnosticSet set, enum CXDiagnosticSeverity least, const char *word)
{
    for (unsigned n = 0; n < clang_getNumDiagnosticsInSet(set); n++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(set, n);
        const char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
        if (clang_getDiagnosticSeverity(diagnostic) >= least &&
            !starts_with(text, "conditional expression") &&
            (strstr(text, word) ||
             any_mentions(clang_getChildDiagnostics(diagnostic), CXDiagnostic_Note, word)))
            return true;
    }
    return false;
}

static bool has_error_about(const Unit *unit, const char *word)
{
    return any_mentions(clang_getDiagnosticSetFromTU(unit->parsed.tu), CXDiagnostic_Error, word);
}

/* Whether INPUT needs C's <complex.h>. In C++ that header is <complex>, and a program may rely on
 * that. */
static bool needs_c_library(const Unit *unit, bool is_c)
{
    const bool has_complex_h = includes_library(unit, "complex.h");
    if (is_c)
        return has_complex_h || (includes_library(unit, "tgmath.h") && has_error_about(unit, ""));
    if (!has_complex_h)
        return false;
    const Strings texts = users_texts(unit);
    return any_contains(texts, "_Complex") || any_contains(texts, "__complex__");
}

static bool respell_files(Unit *unit)
{
    const char *input = respelled(unit, &unit->source);
    bool has_changes = input != NULL;
    const UserHeaders headers = editable_headers(unit);
    EACH(header, headers) {
        const char *text = respelled(unit, &(*header)->source);
        if (text)
            change_header(unit, *header, text);
        has_changes |= text != NULL;
    }
    if (input) {
        unit->source.text = input;
        unit->source.tokens.items = NULL;
        unit->source.tokens.count = 0;
    }
    return has_changes;
}

bool respell_complex(Unit *unit)
{
    ComplexState *state = &unit->complex;
    if (state->is_respelled) {
        if (!state->is_in_c || state->converts_to_real)
            return false;
        state->converts_to_real = has_error_about(unit, "kgen_z<");
        return state->converts_to_real;
    }
    state->is_in_c = is_c_input(unit);
    state->replaces_library = needs_c_library(unit, state->is_in_c);
    const bool needs_class =
        state->is_reached && (state->is_in_c || unit->options->backend->is_gpu);
    if (!state->replaces_library && !needs_class)
        return false;
    state->is_respelled = respell_files(unit) || state->replaces_library;
    if (!state->is_respelled)
        return false;
    /* The probes name the old types. */
    unit->probes.items = NULL;
    unit->probes.count = 0;
    unit->probes_by_text = (Map){0};
    unit->c.written = (Map){0};
    return true;
}

/* g++ does not pack a member whose class has constructors. */
static enum CXChildVisitResult refuse_packed(CXCursor cursor, CXCursor parent, CXClientData unit)
{
    if (is_library_cursor(cursor) || clang_isExpression(cursor.kind))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_FieldDecl &&
        complex_part(innermost_element(type_of(cursor))).kind != CXType_Invalid &&
        has_child(parent, CXCursor_PackedAttr))
        error_at(location_of(unit, cursor),
                 "the complex member '%s' cannot be in a packed struct; remove the attribute, or "
                 "use two real members",
                 name_of(cursor));
    return CXChildVisit_Recurse;
}

static void refuse_quoted(Unit *unit, const Source *source)
{
    for (size_t n = 0; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        if (equal(token->text, "complex") && !may_respell(unit, source, n) &&
            uses_of_token(unit, source, n).copies)
            error_at(locate(source, token->start),
                     "a macro applies # or ## to this complex type, so kgen cannot replace it with "
                     "a C++ class; give the type a name with typedef");
    }
}

void check_complex(Unit *unit)
{
    if (!unit->complex.is_respelled)
        return;
    clang_visitChildren(clang_getTranslationUnitCursor(unit->parsed.tu), refuse_packed, unit);
    /* Only kgen's <complex.h> lacks a built-in type to fall back on. */
    if (!unit->complex.is_in_c || !unit->complex.replaces_library)
        return;
    refuse_quoted(unit, &unit->source);
    const UserHeaders headers = editable_headers(unit);
    EACH(header, headers)
        refuse_quoted(unit, &(*header)->source);
}
