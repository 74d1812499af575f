#include "clang/c/standard_macros.h"

#include "clang/includes.h"

#include <string.h>

static const struct {
    const char *headers, *macros;
} standard[] = {
    {"math.h tgmath.h", "fpclassify isfinite isinf isnan isnormal signbit isgreater isgreaterequal "
                        "isless islessequal islessgreater isunordered"},
    {"stdbool.h", "bool true false"},
    {"assert.h", "static_assert"},
    {"stdalign.h", "alignas alignof"},
};

/* Of <math.h>, which g++ always gets. */
static const char constants[] = "M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI "
                                "M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2";

typedef struct {
    RawSources *sources;
    bool is_included[COUNT_OF(standard)];
    Map walked;   /* files, by path */
    Map includes; /* by path, the Includes of a library's file */
    Map bodies;   /* by name, the TokenRange of the user's latest #define or #undef */
    NewSpellings found, of_constants;
} Walk;

typedef LIST(const Include *) Includes;

/* A library's header may include the standard one. What only C++ reads does not count. */
static void note_library(Walk *walk, const Include *include)
{
    for (size_t n = 0; n < COUNT_OF(standard); n++)
        walk->is_included[n] |= is_one_of(include->name, standard[n].headers);
    if (strstr(include->path, "/c++/") || map_get(&walk->walked, include->path) ||
        (is_embedded_file(include->file) && !equal(include->name, "kgen.h") &&
         !ends_with(include->name, ".kgen.h")))
        return;
    map_put(&walk->walked, include->path, walk);
    const Includes *inner = map_get(&walk->includes, include->path);
    for (size_t n = 0; inner && n < inner->count; n++)
        note_library(walk, inner->items[n]);
}

static bool is_standard_macro(const Walk *walk, const char *word)
{
    for (size_t n = 0; n < COUNT_OF(standard); n++)
        if (walk->is_included[n] && is_one_of(word, standard[n].macros))
            return !map_get(&walk->bodies, word);
    return false;
}

/* Adds what the word expands to, parentheses apart. */
static void add_expansion(const Walk *walk, const char *word, Map *seen, Strings *words)
{
    const TokenRange *body = map_get(&walk->bodies, word);
    if (body && !map_get(seen, word)) {
        map_put(seen, word, seen);
        for (size_t at = body->start; at < body->end; at++)
            add_expansion(walk, word_at(body->file, at), seen, words);
    } else if (!is_one_of(word, "( )")) {
        PUSH(*words, word);
    }
}

static void check_truth(Walk *walk, Group *group, size_t at)
{
    const Unit *unit = walk->sources->unit;
    if (is_standard_macro(walk, "true") || map_get(&walk->bodies, "true") ||
        unit->options->compiler.c_standard == C23)
        return;
    const char *word = word_at(group->file, at);
    Strings words = {0};
    add_expansion(walk, word, &(Map){0}, &words);
    EACH(each, words)
        if (strings_contain(unit->options->parse_flags, format("%s=true", *each)))
            *each = "true";
    if (strings_contain(words, "true"))
        PUSH(walk->found, {group, at, .text = words.count == 1 ? "0" : NULL});
}

static void note_constant(Walk *walk, Group *group, size_t at)
{
    if (is_one_of(word_at(group->file, at), constants))
        PUSH(walk->of_constants, {group, at, .must_vanish = true});
}

/* Whether C's <math.h> defines the constants anywhere in INPUT. */
static bool has_constants(const Walk *walk)
{
    const Unit *unit = walk->sources->unit;
    const Strings texts = users_texts(unit);
    return walk->is_included[0] &&
           (!unit->options->compiler.is_strict_c || any_contains(texts, "_XOPEN_SOURCE") ||
            any_contains(texts, "_GNU_SOURCE") || any_contains(texts, "_DEFAULT_SOURCE") ||
            any_contains(texts, "_BSD_SOURCE"));
}

static void check_condition(Walk *walk, Group *group, size_t directive)
{
    RawFile *file = group->file;
    const char *keyword = word_at(file, directive + 1);
    const TokenRange text = operands_of(file, directive);
    if (ends_with(keyword, "def")) {
        note_constant(walk, group, text.start);
        if (!is_standard_macro(walk, word_at(file, text.start)))
            return;
        PUSH(walk->found,
             {group, directive + 1, .text = starts_with(keyword, "el") ? "elif" : "if"});
        PUSH(walk->found, {group, text.start, .text = ends_with(keyword, "ndef") ? "0" : "1"});
        return;
    }
    for (size_t at = text.start; at < text.end; at++) {
        if (!equal(word_at(file, at), "defined")) {
            check_truth(walk, group, at);
            continue;
        }
        const size_t name = at + 1 + equal(word_at(file, at + 1), "(");
        note_constant(walk, group, name);
        if (is_standard_macro(walk, word_at(file, name))) {
            PUSH(walk->found, {group, at, .text = "!"});
            PUSH(walk->found, {group, name, .text = "0"});
        }
        at = name;
    }
}

static void note_include(Walk *walk, const RawFile *file, size_t at)
{
    const Unit *unit = walk->sources->unit;
    EACH(include, unit->parsed.includes)
        if (include->is_written_by_user && include->is_system &&
            raw_file_of(walk->sources, include->from) == file &&
            token_from(&file->source, span_of(unit, include->cursor).start) == at)
            note_library(walk, include);
}

static void walk_file(Walk *walk, RawFile *file)
{
    if (map_get(&walk->walked, file->source.path))
        return;
    map_put(&walk->walked, file->source.path, walk);
    for (size_t at = 0; at < file->source.tokens.count; at++) {
        if (!file->source.tokens.items[at].opens_directive)
            continue;
        const char *keyword = word_at(file, at + 1);
        Group *group = is_one_of(keyword, "if* elif*") && at + 2 < file->source.tokens.count &&
                               file->branches[at + 2]
                           ? file->branches[at + 2]->group
                           : NULL;
        if (is_token_skipped(file, group ? group->branches.items[0]->directive : at))
            continue;
        if (group) {
            check_condition(walk, group, at);
        } else if (file->included[at]) {
            walk_file(walk, file->included[at]);
        } else if (equal(keyword, "include")) {
            note_include(walk, file, at);
        } else if (is_one_of(keyword, "define undef")) {
            TokenRange *body = NEW(TokenRange);
            *body = operands_of(file, at);
            map_put(&walk->bodies, word_at(file, body->start++), body);
        }
    }
}

bool may_test_standard_macros(Strings texts)
{
    EACH(text, texts)
        for (const char *at = *text; (at = strchr(at, '#'));) {
            char *line = slice(at, strcspn(at, "\n"));
            at += strlen(line);
            const bool is_condition = strstr(line, "if") || strstr(line, "define");
            if (is_condition && ends_with(line, "\\"))
                return true;
            for (const char *word; is_condition && (word = strsep(&line, " \t\r()!&|=/"));)
                for (size_t n = 0; n < COUNT_OF(standard); n++)
                    if (is_one_of(word, standard[n].macros) || is_one_of(word, constants))
                        return true;
        }
    return any_contains(texts, "=true");
}

NewSpellings find_standard_macro_tests(RawSources *sources)
{
    Walk walk = {.sources = sources};
    EACH(include, sources->unit->parsed.includes) {
        const char *from = path_of(include->from);
        if (!map_get(&walk.includes, from))
            map_put(&walk.includes, from, NEW(Includes));
        Includes *known = map_get(&walk.includes, from);
        PUSH(*known, include);
    }
    EACH(include, sources->unit->parsed.includes) {
        RawFile *forced = include->from ? NULL : raw_file_of(sources, include->file);
        if (forced)
            walk_file(&walk, forced);
        else if (!include->from && !is_embedded_file(include->file) &&
                 !strstr(include->name, "__clang"))
            note_library(&walk, include);
    }
    walk_file(&walk, sources->input);
    if (walk.of_constants.count && !has_constants(&walk))
        EACH(test, walk.of_constants)
            if (!any_contains(sources->unit->options->parse_flags,
                              word_at(test->group->file, test->token)))
                PUSH(walk.found, *test);
    return walk.found;
}
