#include "clang/c/branches.h"

#include "clang/header_copies.h"
#include "clang/includes.h"
#include "clang/macros/assumptions.h"
#include "clang/macros/declared.h"

#include <string.h>

static const char language_macros[] = "__cplusplus __STDC_VERSION__";

static bool has_word(Excerpt text, const char *words)
{
    for (size_t at = text.start; at < text.end; at++)
        if (is_one_of(word_at(text.file, at), words))
            return true;
    return false;
}

static Excerpt condition_of(const Branch *branch)
{
    return operands_of(branch->text.file, branch->directive);
}

static bool tests(const Group *group, const char *words)
{
    EACH(branch, group->branches)
        if (has_word(condition_of(*branch), words))
            return true;
    return false;
}

static bool holds(const Group *group, bool is_taken, const char *words)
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
    static const char for_gpus[] = "kgen __device__ __global__";
    return tests(group, "__CUDA* __NVCC__ __HIP*") || defines_bool(group) ||
           holds(group, false, "_Generic _Atomic _Thread_local") ||
           (holds(group, true, for_gpus) && !holds(group, false, for_gpus));
}

static bool is_open_to_change(const Group *group)
{
    return tests(group, language_macros) &&
           !is_token_skipped(group->file, group->branches.items[0]->directive) &&
           !only_sets_linkage(group) && !needs_cxx(group);
}

/* As the two halves of `extern "C" { }` are. */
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
    Outline *outline;
    Map texts; /* by path, the new text of a file */
    LIST(UserFile *) files;
} Respelling;

/* The new name is padded, so every offset stays valid. */
static void respell_token(Respelling *respelling, UserFile *file, Token *token)
{
    if (!is_one_of(token->text, language_macros))
        return;
    const Source *source = &file->source;
    Unit *unit = respelling->unit;
    if (file != respelling->outline->input &&
        !find_header(unit, clang_getFile(unit->parsed.tu, source->path))) {
        error_at(locate(source, token->start), "a kernel depends on %s, which differs in C and C++",
                 token->text);
        note_at(locate(source, token->start), "kgen compiles C as C++, and cannot edit a header "
                                              "from -include: name it in an #include");
        return;
    }
    char *text = map_get(&respelling->texts, source->path);
    if (!text) {
        map_put(&respelling->texts, source->path, text = slice(source->text, source->length));
        PUSH(respelling->files, file);
    }
    token->text = equal(token->text, "__cplusplus") ? "KGEN_NO_CXX" : "KGEN_C_VERSION";
    memset(text + token->start, ' ', token->end - token->start);
    memcpy(text + token->start, token->text, strlen(token->text));
}

static void respell_conditions(Respelling *respelling, const Group *group)
{
    EACH(branch, group->branches) {
        const Excerpt condition = condition_of(*branch);
        for (size_t at = condition.start; at < condition.end; at++)
            respell_token(respelling, group->file, &group->file->source.tokens.items[at]);
    }
}

static void respell_group(Respelling *respelling, const Group *group)
{
    if (!is_open_to_change(group))
        return;
    respell_conditions(respelling, group);
    if (is_unbalanced(group))
        EACH(other, respelling->outline->groups)
            if ((*other)->file == group->file && tests(*other, language_macros) &&
                is_unbalanced(*other))
                respell_conditions(respelling, *other);
}

/* Such as `#define HAS_C99 (__STDC_VERSION__ >= 199901L)`. */
static bool is_in_macro_body(const Outline *outline)
{
    EACH(name, outline->names)
        EACH(change, (*name)->changes)
            if (has_word(change->body, language_macros))
                return true;
    return false;
}

/* Its size and its values differ from those of C++, and C++ cannot compile its definition. */
static bool has_own_bool(const Group *group)
{
    return tests(group, language_macros) && defines_bool(group) &&
           !is_token_skipped(group->file, group->branches.items[0]->directive) &&
           !holds(group, false, "stdbool _Bool");
}

static void refuse_own_bool(const Group *group)
{
    const Source *source = &group->file->source;
    const Location where =
        locate(source, source->tokens.items[group->branches.items[0]->directive].start);
    error_at(where, "a kernel uses 'bool', which this defines for C but not for C++");
    note_at(where, "kgen compiles C as C++: include <stdbool.h> instead, or rename the type");
}

static void respell_reached(Respelling *respelling, const Module *module)
{
    Outline *outline = respelling->outline;
    bool may_change = is_in_macro_body(outline);
    EACH(group, outline->groups)
        may_change |= is_open_to_change(*group) || has_own_bool(*group);
    if (!may_change)
        return;
    add_declarations(outline);
    const Reach reach = reach_all_branches(outline, module);
    EACH(group, outline->groups)
        if (has_own_bool(*group) && map_get(&reach.words, "bool"))
            refuse_own_bool(*group);
    EACH(group, reach.groups)
        respell_group(respelling, *group);
    EACH(name, outline->names)
        EACH(change, (*name)->changes)
            if ((*name)->visit == reach.visit || (*name)->tested_visit == reach.visit)
                for (size_t at = change->body.start; at < change->body.end; at++)
                    respell_token(respelling, change->body.file,
                                  &change->body.file->source.tokens.items[at]);
}

bool take_c_branches(Unit *unit, const Module *module, bool is_last_resort)
{
    const Strings texts = users_texts(unit);
    if (!mention(texts, "__cplusplus") && !mention(texts, "__STDC_VERSION__"))
        return false;
    editable_headers(unit);
    Respelling respelling = {.unit = unit, .outline = make_outline(unit, (Map){0})};
    /* These headers change what other code means, though it names nothing of the group. */
    EACH(group, respelling.outline->groups)
        if (is_last_resort || holds(*group, false, "tgmath complex _Complex"))
            respell_group(&respelling, *group);
    if (module)
        respell_reached(&respelling, module);
    EACH(file, respelling.files) {
        const char *path = (*file)->source.path;
        const char *text = map_get(&respelling.texts, path);
        /* The outline shares INPUT's tokens, so those have changed already. */
        if (*file == respelling.outline->input)
            unit->source.text = text;
        else
            change_header(unit, find_header(unit, clang_getFile(unit->parsed.tu, path)), text);
    }
    return respelling.files.count;
}
