#include "clang/c/branches.h"

#include "clang/c/standard_macros.h"
#include "clang/c/syntax.h"
#include "clang/compiler_errors.h"
#include "clang/header_copies.h"
#include "clang/includes.h"
#include "clang/macros/assumptions.h"
#include "clang/macros/declared.h"

#include <string.h>

static const char language_macros[] = "__cplusplus __STDC_VERSION__";
static const char respelled_macros[] =
    "KGEN_NO_CXX KGEN_NO_VERSION KGEN_C99_VERSION KGEN_C11_VERSION "
    "KGEN_C17_VERSION KGEN_C23_VERSION";

static bool has_word(TokenRange text, const char *words)
{
    for (size_t at = text.start; at < text.end; at++)
        if (is_one_of(word_at(text.file, at), words))
            return true;
    return false;
}

static TokenRange condition_of(const Branch *branch)
{
    return operands_of(branch->text.file, branch->directive);
}

static bool condition_has_word(const Group *group, const char *words)
{
    EACH(branch, group->branches)
        if (has_word(condition_of(*branch), words))
            return true;
    return false;
}

static bool branches_have_word(const Group *group, bool is_taken, const char *words)
{
    EACH(branch, group->branches)
        if ((*branch)->is_taken == is_taken && has_word((*branch)->text, words))
            return true;
    return false;
}

/* Most headers have such a group, and are not worth a copy for it. */
static bool only_sets_linkage(const Group *group)
{
    EACH(branch, group->branches)
        for (size_t at = (*branch)->text.start; at < (*branch)->text.end; at++)
            if (!is_one_of(word_at(group->file, at), "extern \"C\" { } # include < stdbool . h >"))
                return false;
    return true;
}

static bool defines_bool(const Group *group)
{
    EACH(branch, group->branches)
        for (size_t at = (*branch)->text.start; at < (*branch)->text.end; at++)
            if (equal(word_at(group->file, at), "bool") &&
                (equal(word_at(group->file, at - 1), "define") ||
                 equal(word_at(group->file, at + 1), ";")))
                return true;
    return false;
}

/* The user wrote the C++ branch for a GPU's compiler, or the C branch is no valid C++. */
static bool needs_cxx(const Group *group)
{
    /* These give libclang no error. */
    static const char only_for_clang[] =
        "_Generic _Atomic _Thread_local __auto_type __builtin_choose_expr stdatomic stdnoreturn";
    static const char for_gpus[] = "kgen __device__ __global__";
    return condition_has_word(group, "__CUDA* __NVCC__ __HIP*") || defines_bool(group) ||
           branches_have_word(group, false, only_for_clang) ||
           (branches_have_word(group, true, for_gpus) &&
            !branches_have_word(group, false, for_gpus));
}

static bool is_open_to_change(const Group *group)
{
    return condition_has_word(group, language_macros) &&
           !is_token_skipped(group->file, group->branches.items[0]->directive) &&
           !only_sets_linkage(group) && !needs_cxx(group);
}

/* Whether its braces do not match, as in each half of `extern "C" { }`. */
static bool is_unbalanced(const Group *group)
{
    int depth = 0;
    EACH(branch, group->branches)
        for (size_t at = (*branch)->text.start; at < (*branch)->text.end; at++)
            if (!is_token_skipped(group->file, at) &&
                !group->file->source.tokens.items[at].is_in_directive)
                depth +=
                    equal(word_at(group->file, at), "{") - equal(word_at(group->file, at), "}");
    return depth;
}

typedef struct {
    Unit *unit;
    RawSources *sources;
    Map texts; /* by path, the new text of a file */
    LIST(RawFile *) files;
    bool is_for_host;
} Respelling;

/* Lines keep their numbers through every edit of a header, but offsets do not. */
static const char *line_key(const RawFile *file, size_t at)
{
    return format("%u:%s", locate_token(&file->source, at).line, file->source.path);
}

static bool is_editable(const Respelling *respelling, const RawFile *file)
{
    const Unit *unit = respelling->unit;
    return file == respelling->sources->input ||
           find_header(unit, clang_getFile(unit->parsed.tu, file->source.path));
}

/* The new word is padded, so every offset stays valid. */
static void overwrite(Respelling *respelling, RawFile *file, size_t at, const char *word)
{
    const Source *source = &file->source;
    Token *token = &source->tokens.items[at];
    if (!is_editable(respelling, file)) {
        if (respelling->is_for_host)
            return;
        error_at(locate_token(&file->source, at),
                 "a kernel depends on %s, which differs in C and C++", token->text);
        note_at(locate_token(&file->source, at), "kgen compiles C as C++, and cannot edit a header "
                                                 "from -include: name it in an #include");
        return;
    }
    char *text = map_get(&respelling->texts, source->path);
    if (!text) {
        map_put(&respelling->texts, source->path, text = slice(source->text, source->length));
        PUSH(respelling->files, file);
    }
    token->text = word;
    memset(text + token->start, ' ', token->end - token->start);
    for (size_t n = 0; word[n]; n++)
        text[token->start + n] = word[n];
}

static bool keep_changes(const Respelling *respelling)
{
    Unit *unit = respelling->unit;
    EACH(file, respelling->files) {
        const char *path = (*file)->source.path;
        const char *text = map_get(&respelling->texts, path);
        /* RawSources shares INPUT's tokens, so those have changed already. */
        if (*file == respelling->sources->input)
            unit->source.text = text;
        else
            change_header(unit, find_header(unit, clang_getFile(unit->parsed.tu, path)), text);
    }
    return respelling->files.count;
}

static void respell_text(Respelling *respelling, TokenRange text)
{
    static const char *const versions[] = {[C89] = "KGEN_NO_VERSION",
                                           [C99] = "KGEN_C99_VERSION",
                                           [C11] = "KGEN_C11_VERSION",
                                           [C17] = "KGEN_C17_VERSION",
                                           [C23] = "KGEN_C23_VERSION"};
    const Unit *unit = respelling->unit;
    for (size_t at = text.start; at < text.end; at++)
        if (is_one_of(word_at(text.file, at), language_macros) &&
            !map_get(&unit->c.kept_cxx, line_key(text.file, at)))
            overwrite(respelling, text.file, at,
                      equal(word_at(text.file, at), "__cplusplus")
                          ? "KGEN_NO_CXX"
                          : versions[unit->options->compiler.c_standard]);
}

static void restore_text(Respelling *respelling, TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++) {
        const char *word = word_at(text.file, at);
        if (!is_one_of(word, respelled_macros))
            continue;
        map_put(&respelling->unit->c.kept_cxx, line_key(text.file, at), respelling->unit);
        overwrite(respelling, text.file, at,
                  equal(word, "KGEN_NO_CXX") ? "__cplusplus" : "__STDC_VERSION__");
    }
}

typedef void Change(Respelling *respelling, TokenRange text);

static void change_conditions(Respelling *respelling, const Group *group, Change *change)
{
    EACH(branch, group->branches)
        change(respelling, condition_of(*branch));
}

/* Also changes the groups that hold the other halves of its braces. */
static void change_group(Respelling *respelling, const Group *group, Change *change)
{
    change_conditions(respelling, group, change);
    if (is_unbalanced(group))
        EACH(other, respelling->sources->groups)
            if ((*other)->file == group->file && is_unbalanced(*other))
                change_conditions(respelling, *other, change);
}

static void respell_group(Respelling *respelling, const Group *group)
{
    if (is_open_to_change(group))
        change_group(respelling, group, respell_text);
}

/* Such as `#define HAS_C99 (__STDC_VERSION__ >= 199901L)`. */
static bool is_in_macro_body(const RawSources *sources)
{
    EACH(name, sources->names)
        EACH(change, (*name)->changes)
            if (has_word(change->body, language_macros))
                return true;
    return false;
}

/* Whether the group defines a `bool` for C only; see c/own_bool.h. */
static bool has_own_bool(const Group *group)
{
    return condition_has_word(group, language_macros) && defines_bool(group) &&
           !is_token_skipped(group->file, group->branches.items[0]->directive) &&
           !branches_have_word(group, false, "stdbool _Bool");
}

static void respell_standard_test(Respelling *respelling, NewSpelling spelling)
{
    RawFile *file = spelling.group->file;
    const bool is_keyword = is_one_of(word_at(file, spelling.token), "defined if* elif*");
    if (spelling.must_vanish) {
        strings_add_once(&respelling->unit->c.undefined, word_at(file, spelling.token));
    } else if (!spelling.text) {
        const Location where = locate_token(&file->source, spelling.token);
        error_at(where, "'%s' expands to 'true', which is 0 here in C but 1 in C++",
                 word_at(file, spelling.token));
        note_at(where, "kgen compiles C as C++: include <stdbool.h> first, or write 1");
    } else if (!is_keyword || is_editable(respelling, file)) {
        overwrite(respelling, file, spelling.token, spelling.text);
    }
}

static void respell_reach(Respelling *respelling, const Reach *reach, NewSpellings spellings)
{
    EACH(group, reach->groups)
        respell_group(respelling, *group);
    EACH(name, respelling->sources->names)
        EACH(change, (*name)->changes)
            if ((*name)->visit == reach->visit || (*name)->tested_visit == reach->visit)
                respell_text(respelling, change->body);
    /* A new branch may hold an #include or a #define that decides those. */
    if (!respelling->files.count)
        EACH(spelling, spellings)
            if (spelling->group->visit == reach->visit)
                respell_standard_test(respelling, *spelling);
}

static Reach reach_declarations(RawSources *sources)
{
    Reach reach = new_reach(sources, FOLLOW_SKIPPED);
    const Source *source = &sources->input->source;
    EACH(declaration, sources->unit->parsed.declarations)
        reach_text(&reach, (TokenRange){sources->input, token_from(source, declaration->span.start),
                                        token_from(source, declaration->span.end)});
    finish_reach(&reach);
    return reach;
}

static void respell_reached(Respelling *respelling, const Module *module, NewSpellings spellings)
{
    RawSources *sources = respelling->sources;
    bool may_change = spellings.count || is_in_macro_body(sources);
    EACH(group, sources->groups)
        may_change |= is_open_to_change(*group) || has_own_bool(*group);
    if (!may_change)
        return;
    add_declarations(sources);
    const Reach of_kernels = reach_all_branches(sources, module);
    EACH(group, sources->groups)
        if (has_own_bool(*group) && map_get(&of_kernels.words, "bool"))
            respelling->unit->c.own_bool =
                locate_token(&(*group)->file->source, (*group)->branches.items[0]->directive);
    respell_reach(respelling, &of_kernels, spellings);
    respelling->is_for_host = true;
    const Reach of_input = reach_declarations(sources);
    respell_reach(respelling, &of_input, spellings);
}

bool take_c_branches(Unit *unit, const Module *module, bool is_last_resort)
{
    unit->c.knows_reach |= module != NULL;
    const Strings texts = users_texts(unit);
    const bool tests_standard = (module || is_last_resort) && may_test_standard_macros(texts);
    if (!any_contains(texts, "__cplusplus") && !any_contains(texts, "__STDC_VERSION__") &&
        !tests_standard)
        return false;
    editable_headers(unit);
    Respelling respelling = {.unit = unit, .sources = read_raw_sources(unit, (Map){0})};
    const NewSpellings spellings =
        tests_standard ? find_standard_macro_tests(respelling.sources) : (NewSpellings){0};
    /* These headers change what other code means, though it names nothing of the group. */
    EACH(group, respelling.sources->groups)
        if (is_last_resort || branches_have_word(*group, false, "tgmath complex _Complex"))
            respell_group(&respelling, *group);
    if (module)
        respell_reached(&respelling, module, spellings);
    else if (!respelling.files.count)
        for (size_t n = 0; n < spellings.count; n++)
            if (spellings.items[n].text)
                respell_standard_test(&respelling, spellings.items[n]);
    return keep_changes(&respelling);
}

/* Whether the C++ branch can replace the C one. It cannot if statements or kernels would be
 * lost. */
static bool has_cxx_version(const RawSources *sources, const Group *group)
{
    const size_t offset =
        group->file->source.tokens.items[group->branches.items[0]->directive].start;
    if (branches_have_word(group, true, "kgen") && !branches_have_word(group, false, "kgen"))
        return false;
    EACH(branch, group->branches)
        if (!(*branch)->is_taken)
            return !opens_directive(&group->file->source, (*branch)->text.start, "error");
    EACH(function, sources->unit->parsed.functions) {
        const Span span = span_of(sources->unit, *function);
        if (span.start < offset && offset < span.end &&
            raw_file_of(sources, file_of_cursor(*function)) == group->file)
            return false;
    }
    return true;
}

/* The texts that make the group's conditions differ from C++'s: themselves, or their macros. */
static TokenRanges respelled_texts(const RawSources *sources, const Group *group)
{
    TokenRanges all = {0};
    TokenRanges respelled = {0};
    Map seen = {0};
    EACH(branch, group->branches)
        PUSH(all, condition_of(*branch));
    for (size_t n = 0; n < all.count; n++) {
        const TokenRange text = all.items[n];
        if (has_word(text, respelled_macros))
            PUSH(respelled, text);
        for (size_t at = text.start; at < text.end; at++) {
            const Name *name = find_name(sources, word_at(text.file, at));
            if (!name || map_get(&seen, name->text))
                continue;
            map_put(&seen, name->text, &seen);
            EACH(change, name->changes)
                PUSH(all, change->body);
        }
    }
    return respelled;
}

typedef LIST(const Group *) Groups;

/* Adds the nearest respelled group that the text at an error depends on. */
static void blame(RawSources *sources, CXSourceLocation error, bool takes_line, Groups *blamed)
{
    RawFile *file = raw_file_of(sources, file_of(error));
    const size_t at = file ? token_from(&file->source, offset_at(sources->unit, error)) : 0;
    if (!file || at >= file->source.tokens.count)
        return;
    TokenRange text = {file, at, at + 1};
    while (takes_line && text.start && equal(line_key(file, text.start - 1), line_key(file, at)))
        text.start--;
    while (takes_line && text.end < file->source.tokens.count &&
           equal(line_key(file, text.end), line_key(file, at)))
        text.end++;
    Reach reach = new_reach(sources, takes_line ? FOLLOW_SKIPPED : FOLLOW_READ);
    reach_text(&reach, text);
    finish_reach(&reach);
    EACH(group, reach.groups)
        if (respelled_texts(sources, *group).count && has_cxx_version(sources, *group)) {
            PUSH(*blamed, *group);
            return;
        }
}

/* An error in a library's header counts at the user's #include. */
static CXSourceLocation in_users_file(const Unit *unit, CXSourceLocation location)
{
    for (size_t n = unit->parsed.includes.count; n-- && is_in_library(location);)
        if (clang_File_isEqual(unit->parsed.includes.items[n].file, file_of(location)))
            location = clang_getCursorLocation(unit->parsed.includes.items[n].cursor);
    return location;
}

bool restore_cxx_branches(Unit *unit, bool is_parsed)
{
    const Strings texts = users_texts(unit);
    if (!any_contains(texts, "KGEN_NO_") && !any_contains(texts, "KGEN_C"))
        return false;
    SourceLocations errors = find_c_only_syntax(unit);
    const CompilerErrors of_compiler = collect_compiler_errors(unit);
    SourceLocations in_libraries = {0};
    EACH(error, of_compiler) {
        const CXSourceLocation at = clang_getDiagnosticLocation(error->diagnostic);
        /* Host code may use what only the compiler will have, such as the launchers. */
        if (error->kind != ERROR_IN_CODE || strstr(error->text, "_launch'") ||
            (is_parsed && (is_in_library(at) || strstr(error->text, "undeclared") ||
                           strstr(error->text, "unknown type"))))
            continue;
        SourceLocations *list = is_in_library(at) ? &in_libraries : &errors;
        PUSH(*list, in_users_file(unit, at));
    }
    errors = errors.count ? errors : in_libraries;
    if (!errors.count)
        return false;
    editable_headers(unit);
    Respelling respelling = {.unit = unit, .sources = read_raw_sources(unit, (Map){0})};
    add_declarations(respelling.sources);
    Groups blamed = {0};
    EACH(error, errors)
        blame(respelling.sources, *error, false, &blamed);
    for (size_t n = 0; n < errors.count && !blamed.count && !is_parsed; n++)
        blame(respelling.sources, errors.items[n], true, &blamed);
    EACH(group, blamed) {
        const TokenRanges respelled = respelled_texts(respelling.sources, *group);
        EACH(text, respelled)
            restore_text(&respelling, *text);
        change_group(&respelling, *group, restore_text);
    }
    return keep_changes(&respelling);
}
