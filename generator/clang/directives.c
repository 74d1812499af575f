#include "clang/directives.h"

#include "clang/includes.h"
#include "clang/macros/libraries.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const Unit *unit;
    const Source *source;
    CXFile file;
    SkippedTexts skipped;
    bool *is_for_openmp; /* by token: it is in a group such as `#ifdef _OPENMP`, and skipped */
    Map *pragma_macros;  /* by name: whether the macro leads to _Pragma */
    Map *openmp_macros;  /* by name: the tokens of a definition in such a place */
    ForeignDirectives found;
} Scan;

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool has_word(Strings texts, const char *word)
{
    EACH(text, texts)
        for (const char *at = *text; (at = strstr(at, word)); at++)
            if ((at == *text || !is_word_character(at[-1])) && !is_word_character(at[strlen(word)]))
                return true;
    return false;
}

static Strings words_in(const char *text)
{
    Strings words = {0};
    while (*text) {
        size_t length = 0;
        while (is_word_character(text[length]))
            length++;
        if (length)
            PUSH(words, slice(text, length));
        text += length ? length : 1;
    }
    return words;
}

static bool is_token_skipped(const Scan *scan, size_t token)
{
    return FIND_SPAN_AT(scan->skipped, span, scan->source->tokens.items[token].start) != NULL;
}

/* The words that name the construct, as opposed to its clauses. */
static const char *name_from(Strings words)
{
    static const char constructs[] =
        "atomic barrier critical declare distribute flush for kernels loop masked master ordered "
        "parallel scan scope section sections simd single target task taskloop taskwait teams "
        "threadprivate";
    Strings name = {0};
    PUSH(name, words.items[0]);
    for (size_t n = 1;
         n < words.count && (name.count == 1 || is_one_of(words.items[n], constructs)); n++)
        if (is_one_of(words.items[n], constructs))
            PUSH(name, words.items[n]);
    if (name.count == 1 && words.count > 1)
        PUSH(name, words.items[1]);
    return join(name, " ");
}

/* The directive runs from the token `first` to the one before `end`. NULL unless it is OpenMP's or
 * OpenACC's. */
static ForeignDirective *add_directive(Scan *scan, Strings words, size_t first, size_t end)
{
    if (!words.count || !is_one_of(words.items[0], "omp acc"))
        return NULL;
    const Source *source = scan->source;
    const Token *tokens = source->tokens.items;
    size_t next = end;
    while (next < source->tokens.count &&
           (tokens[next].is_in_directive || is_token_skipped(scan, next)))
        next++;
    PUSH(scan->found, {.name = name_from(words),
                       .words = words,
                       .where = locate(source, tokens[first].start),
                       .span = {tokens[first].start, tokens[end - 1].end},
                       .next = next < source->tokens.count ? tokens[next].start : source->length,
                       .ends_block = equal(token_text(source, next), "}")});
    return &scan->found.items[scan->found.count - 1];
}

static bool opens_one_of(const Source *source, size_t index, const char *names)
{
    return index < source->tokens.count && source->tokens.items[index].opens_directive &&
           is_one_of(token_text(source, index + 1), names);
}

/* Whether the directive's #if branch holds no code. */
static bool stands_alone(const Source *source, size_t first, size_t end)
{
    while (opens_one_of(source, end, "pragma"))
        end = directive_end(source, end);
    return source->tokens.items[first - 1].is_in_directive &&
           opens_one_of(source, end, "endif elif else");
}

bool holds_only_directives(const Source *source, size_t first, size_t end)
{
    for (size_t n = first; n < end; n++) {
        const Token *token = &source->tokens.items[n];
        if (!token->is_in_directive || opens_directive(source, n, "include") ||
            ends_with(token->text, "=") || is_one_of(token->text, "++ -- ; {"))
            return false;
    }
    return true;
}

static void scan_line(Scan *scan, size_t first, size_t end)
{
    const bool is_skipped = is_token_skipped(scan, first);
    if (!opens_directive(scan->source, first, "pragma") ||
        (is_skipped && !(scan->is_for_openmp[first] && stands_alone(scan->source, first, end))))
        return;
    ForeignDirective *added =
        add_directive(scan, texts_between(scan->source, first + 2, end), first, end);
    if (added)
        added->needs_openmp = is_skipped;
}

/* The tokens, and those of all the macros that they use, also the ones defined only with OpenMP. */
static Strings with_openmp_macros(const Scan *scan, Strings tokens)
{
    for (size_t known = 0; known < tokens.count;) {
        known = tokens.count;
        Strings more = {0};
        EACH(token, tokens)
            PUSH(more, *token);
        EACH(token, tokens) {
            const Strings *body = map_get(scan->openmp_macros, *token);
            for (size_t n = 0; body && n < body->count; n++)
                PUSH(more, body->items[n]);
        }
        tokens = with_macros(scan->unit, more);
    }
    return tokens;
}

static bool leads_to_pragma(Scan *scan, const char *name)
{
    if (!map_get(&scan->unit->parsed.macros, name) && !map_get(scan->openmp_macros, name))
        return equal(name, "_Pragma");
    bool *leads = map_get(scan->pragma_macros, name);
    if (!leads) {
        map_put(scan->pragma_macros, name, leads = NEW(bool));
        const CXCursor *macro = map_get(&scan->unit->parsed.macros, name);
        const Strings *other = map_get(scan->openmp_macros, name);
        const Strings body = macro ? tokens_of(scan->unit, *macro) : (Strings){0};
        EACH(token, body)
            *leads = *leads || leads_to_pragma(scan, *token);
        for (size_t n = 0; other && n < other->count; n++)
            *leads = *leads || leads_to_pragma(scan, other->items[n]);
    }
    return *leads;
}

static size_t end_of_call(const Scan *scan, size_t first)
{
    const Source *source = scan->source;
    size_t end = first + 1;
    if (!equal(token_text(source, end), "("))
        return end;
    const CXCursor *macro = map_get(&scan->unit->parsed.macros, token_text(source, first));
    if (macro && !clang_Cursor_isMacroFunctionLike(*macro))
        return end;
    for (int depth = 0; end < source->tokens.count;) {
        depth += equal(token_text(source, end), "(") - equal(token_text(source, end), ")");
        end++;
        if (!depth)
            break;
    }
    return end;
}

/* A directive is a string among the macros' tokens, or else words that a macro makes into one. */
static size_t scan_call(Scan *scan, size_t first)
{
    const size_t end = end_of_call(scan, first);
    const size_t earlier = scan->found.count;
    const Strings active = with_macros(scan->unit, texts_between(scan->source, first, end));
    const bool needs_openmp = !strings_contain(active, "_Pragma");
    EACH(token, active)
        if (needs_openmp && is_one_of(*token, "atomicAdd* kgen_atomic_* __atomic_* __sync_*"))
            return first + 1;
    const Strings tokens = needs_openmp ? with_openmp_macros(scan, active) : active;
    Strings words = {0};
    EACH(token, tokens) {
        if (**token == '"')
            add_directive(scan, words_in(*token), first, end);
        else if (!words.count && is_one_of(*token, "omp acc"))
            PUSH(words, *token);
    }
    if (scan->found.count == earlier && words.count) {
        EACH(token, tokens)
            if (is_identifier(*token) && !equal(*token, words.items[0]) &&
                !leads_to_pragma(scan, *token))
                PUSH(words, *token);
        /* `acc` is a common name for a variable too. */
        if (strings_contain(tokens, "#") && !strings_contain(tokens, "kgen") &&
            !strings_contain(tokens, "unroll"))
            add_directive(scan, words, first, end);
    }
    for (size_t n = earlier; n < scan->found.count; n++)
        scan->found.items[n].needs_openmp = needs_openmp;
    /* The arguments of a macro that makes no directive may hold some. */
    return scan->found.count > earlier ? end : first + 1;
}

static bool tests_for_openmp(Strings condition)
{
    EACH(word, condition)
        if (strstr(*word, "OPENMP") || strstr(*word, "OPENACC") || ends_with(*word, "_OMP"))
            return true;
    return false;
}

/* Finds the skipped text, and which of it a compiler with OpenMP would read. */
static void read_conditions(Scan *scan)
{
    const Source *source = scan->source;
    scan->skipped = find_skipped_texts(scan->unit, scan->file);
    scan->is_for_openmp = arena_alloc(source->tokens.count + 1);
    LIST(bool) groups = {0}; /* the open ones: whether a condition has tested for it */
    PUSH(groups, false);
    for (size_t n = 0; n < source->tokens.count; n++) {
        if (!source->tokens.items[n].opens_directive)
            continue;
        const Strings operands = texts_between(source, n + 2, directive_end(source, n));
        if (opens_one_of(source, n, "if ifdef ifndef"))
            PUSH(groups, false);
        groups.count -= groups.count > 1 && opens_directive(source, n, "endif");
        bool *is_for_openmp = &groups.items[groups.count - 1];
        *is_for_openmp |= opens_one_of(source, n, "if* elif*") && tests_for_openmp(operands);
        scan->is_for_openmp[n] = *is_for_openmp && is_token_skipped(scan, n);
        if (scan->is_for_openmp[n] && opens_directive(source, n, "define") && operands.count &&
            !map_get(scan->openmp_macros, operands.items[0])) {
            Strings *body = NEW(Strings);
            *body = operands;
            map_put(scan->openmp_macros, operands.items[0], body);
        }
    }
}

static void scan_file(DirectiveIndex *index, Scan scan)
{
    const Source *source = scan.source;
    for (size_t n = 0, end = 0; n < source->tokens.count; n = end) {
        const Token *token = &source->tokens.items[n];
        end = token->opens_directive ? directive_end(source, n) : n + 1;
        if (token->opens_directive)
            scan_line(&scan, n, end);
        else if (leads_to_pragma(&scan, token->text) && !is_token_skipped(&scan, n))
            end = scan_call(&scan, n);
    }
    ForeignDirectives *kept = NEW(ForeignDirectives);
    *kept = scan.found;
    map_put(&index->by_path, path_of(scan.file), kept);
    EACH(directive, scan.found)
        if (equal(directive->name, "omp threadprivate"))
            for (size_t n = 1; n < directive->words.count; n++)
                map_put(&index->threadprivate, directive->words.items[n], directive);
}

DirectiveIndex index_directives(const Unit *unit)
{
    DirectiveIndex index = {0};
    const Map libraries = find_users_libraries(unit);
    Strings texts = users_texts(unit);
    Map with_directives = {0};
    EACH(include, unit->parsed.includes) {
        const char *text = map_get(&libraries, include->path) == include
                               ? clang_getFileContents(unit->parsed.tu, include->file, NULL)
                               : NULL;
        if (text && (strstr(text, "omp atomic") || strstr(text, "omp critical"))) {
            map_put(&with_directives, include->path, include);
            PUSH(texts, text);
        }
    }
    if (!has_word(texts, "omp") && !has_word(texts, "acc"))
        return index;
    LIST(Scan) scans = {0};
    Map listed = {0};
    PUSH(scans, {.source = &unit->source, .file = unit->parsed.input});
    map_put(&listed, path_of(unit->parsed.input), &listed);
    EACH(include, unit->parsed.includes) {
        if (!include->file || (include->is_system && !map_get(&with_directives, include->path)) ||
            map_get(&listed, include->path))
            continue;
        map_put(&listed, include->path, &listed);
        size_t length = 0;
        const char *text = clang_getFileContents(unit->parsed.tu, include->file, &length);
        const CXSourceLocation start =
            clang_getLocationForOffset(unit->parsed.tu, include->file, 0);
        Source *header = NEW(Source);
        *header = source_from(location_at(unit, start).file, text ? text : "", length);
        tokenize_source(header, unit->parsed.tu, include->file);
        PUSH(scans, {.source = header, .file = include->file});
    }
    Map pragma_macros = {0};
    Map openmp_macros = {0};
    EACH(scan, scans) {
        scan->unit = unit;
        scan->pragma_macros = &pragma_macros;
        scan->openmp_macros = &openmp_macros;
        read_conditions(scan);
    }
    EACH(scan, scans)
        scan_file(&index, *scan);
    return index;
}

ForeignDirectives directives_within(const DirectiveIndex *index, const Unit *unit, CXCursor cursor)
{
    const ForeignDirectives *all =
        index->by_path.count ? map_get(&index->by_path, path_of(file_of_cursor(cursor))) : NULL;
    if (!all || !all->count)
        return (ForeignDirectives){0};
    const Span span = span_of(unit, cursor);
    const size_t first = COUNT_SPANS_BEFORE(*all, span, span.start);
    const size_t end = COUNT_SPANS_BEFORE(*all, span, span.end);
    return (ForeignDirectives){all->items + first, end > first ? end - first : 0};
}
