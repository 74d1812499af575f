#include "clang/macros/platforms.h"

#include "pragma/clauses.h"

#include <ctype.h>
#include <stdlib.h>

static const char cuda_macros[] = "__CUDA_ARCH__ __CUDACC__ __NVCC__";
static const char hip_macros[] =
    "__HIP_DEVICE_COMPILE__ __HIPCC__ __HIP__ __HIP_PLATFORM_AMD__ __AMDGCN__";

typedef struct {
    RawSources *sources;
    Platform platform;
    Map changes;   /* the latest MacroChange of each macro */
    Map differing; /* the macros that may not be as libclang had them */
    Map visited;
} Replay;

/* One condition, with its macros expanded. */
typedef struct {
    const Replay *replay;
    Strings tokens;
    size_t next;
    bool differs, is_unknown;
} Evaluation;

/* NULL if the platform does not set the macro, and "" if it removes it. */
static const char *platform_value(Platform platform, const char *word)
{
    if (platform == WITH_CUDA || platform == WITH_HIP)
        return !is_one_of(word, platform == WITH_CUDA ? cuda_macros : hip_macros) ? NULL
               : equal(word, "__CUDA_ARCH__")                                     ? "900"
                                                                                  : "1";
    if (is_one_of(word, platform == WITH_OPENMP ? "_OPENMP" : "KGEN_EMULATE"))
        return platform == WITH_OPENMP ? "201511" : "1";
    return is_one_of(word, cuda_macros) || is_one_of(word, hip_macros) || equal(word, "__CUDA__")
               ? ""
               : NULL;
}

static Strings texts_in(TokenRange text)
{
    return texts_between(&text.file->source, text.start, text.end);
}

/* False if it is not defined. */
static bool look_up(Evaluation *evaluation, const char *word, Strings *body)
{
    const Replay *replay = evaluation->replay;
    const MacroChange *change = map_get(&replay->changes, word);
    const char *value = platform_value(replay->platform, word);
    const Name *name = find_name(replay->sources, word);
    evaluation->differs |= value || map_get(&replay->differing, word);
    *body = (Strings){0};
    if (change) {
        *body = texts_in(change->body);
        return change->defines;
    }
    if (value) {
        PUSH(*body, value);
        return *value;
    }
    if (!name || name->origin == FROM_NOWHERE)
        return false;
    const Strings tokens = tokens_of(replay->sources->unit, name->outer_definition);
    for (size_t n = 1; n < tokens.count; n++)
        PUSH(*body, tokens.items[n]);
    return true;
}

static void expand(Evaluation *evaluation, Strings words, int depth)
{
    enum { DEEPEST = 16, MOST_TOKENS = 1000 };
    evaluation->is_unknown |= depth > DEEPEST || evaluation->tokens.count > MOST_TOKENS;
    for (size_t n = 0; n < words.count && !evaluation->is_unknown; n++) {
        const char *word = words.items[n];
        const bool is_called = n + 1 < words.count && equal(words.items[n + 1], "(");
        Strings body;
        if (equal(word, "defined") && n + 1 + is_called < words.count) {
            const bool is_defined = look_up(evaluation, words.items[n + 1 + is_called], &body);
            PUSH(evaluation->tokens, is_defined ? "1" : "0");
            n += is_called ? 3 : 1;
        } else if (!is_identifier(word) || is_one_of(word, "and or not")) {
            PUSH(evaluation->tokens, word);
        } else if (is_called) {
            evaluation->is_unknown = true;
        } else if (look_up(evaluation, word, &body)) {
            expand(evaluation, body, depth + 1);
        } else {
            PUSH(evaluation->tokens, equal(word, "true") ? "1" : "0");
        }
    }
}

static const char *peek(const Evaluation *evaluation)
{
    return evaluation->next < evaluation->tokens.count ? evaluation->tokens.items[evaluation->next]
                                                       : "";
}

/* Enough for tests of versions and architectures. `level` counts into the table. */
static double evaluate(Evaluation *evaluation, size_t level)
{
    static const char *const levels[] = {"|| or", "&& and", "== !=", "< <= > >=", "+ -"};
    if (level == COUNT_OF(levels)) {
        const char *token = peek(evaluation);
        evaluation->next++;
        if (is_one_of(token, "! not"))
            return evaluate(evaluation, level) == 0;
        const bool is_nested = equal(token, "(");
        const double value = is_nested ? evaluate(evaluation, 0) : strtod(token, NULL);
        evaluation->is_unknown |=
            is_nested ? !equal(peek(evaluation), ")") : !isdigit((unsigned char)*token);
        evaluation->next += is_nested;
        return value;
    }
    double left = evaluate(evaluation, level + 1);
    for (const char *sign; is_one_of(sign = peek(evaluation), levels[level]);) {
        evaluation->next++;
        const double right = evaluate(evaluation, level + 1);
        if (level < 2)
            left = level ? left != 0 && right != 0 : left != 0 || right != 0;
        else if (is_one_of(sign, "+ -"))
            left += *sign == '+' ? right : -right;
        else
            left = is_one_of(sign, left < right   ? "< <= !="
                                   : left > right ? "> >= !="
                                                  : "<= >= ==");
    }
    return left;
}

/* Assumes that no earlier branch of its group is taken. */
static bool is_condition_true(const Replay *replay, const Branch *branch)
{
    RawFile *file = branch->text.file;
    const char *directive = word_at(file, branch->directive + 1);
    if (equal(directive, "else"))
        return true;
    Evaluation evaluation = {.replay = replay};
    Strings body;
    bool is_true;
    if (ends_with(directive, "def")) {
        is_true = look_up(&evaluation, word_at(file, branch->directive + 2), &body) !=
                  ends_with(directive, "ndef");
    } else {
        expand(&evaluation, texts_in(operands_of(file, branch->directive)), 0);
        is_true = evaluate(&evaluation, 0) != 0;
        evaluation.is_unknown |= evaluation.next != evaluation.tokens.count;
    }
    return evaluation.is_unknown || (branch->is_taken && !evaluation.differs) ? branch->is_taken
                                                                              : is_true;
}

static void replay_branch(Replay *replay, Branch *branch, bool is_file_live)
{
    const unsigned bit = 1U << replay->platform;
    Group *group = branch->group;
    /* A file that is included twice may take both of a group's branches. */
    const bool took_several = branch->is_taken && branch->is_skipped;
    if (is_file_live && (!group->parent || group->parent->platforms & bit) &&
        (took_several || (!(group->platforms & bit) && is_condition_true(replay, branch)))) {
        branch->platforms |= bit;
        group->platforms |= bit;
    }
    if (is_branch_live(branch, replay->platform) != branch->is_taken)
        replay->sources->differing_platforms |= bit;
}

static void replay_change(Replay *replay, RawFile *file, size_t at, bool is_live)
{
    const char *macro = word_at(file, at + 2);
    if (is_live == is_token_skipped(file, at))
        map_put(&replay->differing, macro, replay);
    if (!is_live)
        return;
    MacroChange *change = NEW(MacroChange);
    *change = (MacroChange){.body = operands_of(file, at),
                            .defines = equal(word_at(file, at + 1), "define")};
    change->body.start += change->body.start < change->body.end;
    map_put(&replay->changes, macro, change);
}

static void replay_file(Replay *replay, RawFile *file, bool is_file_live)
{
    const char *key = format("%d%p", is_file_live, (void *)file);
    if (map_get(&replay->visited, key) || file->platforms & 1U << replay->platform)
        return;
    map_put(&replay->visited, key, file);
    file->platforms |= (unsigned)is_file_live << replay->platform;
    for (size_t at = 0; at + 1 < file->source.tokens.count; at++) {
        if (!file->source.tokens.items[at].opens_directive)
            continue;
        Branch *opened = file->branches[at + 1];
        const bool is_live = is_token_live(file, at, replay->platform);
        if (opened && opened->directive == at)
            replay_branch(replay, opened, is_file_live);
        else if (file->included[at])
            replay_file(replay, file->included[at], is_live);
        else if (is_one_of(word_at(file, at + 1), "define undef"))
            replay_change(replay, file, at, is_live);
    }
}

bool replay_directives(RawSources *sources, Platform platform)
{
    const unsigned bit = 1U << platform;
    Replay replay = {.sources = sources, .platform = platform};
    if (!(sources->replayed_platforms & bit))
        EACH(file, sources->roots)
            replay_file(&replay, *file, true);
    sources->replayed_platforms |= bit;
    return sources->differing_platforms & bit;
}

bool is_branch_live(const Branch *branch, Platform platform)
{
    return platform == AS_READ ? branch->is_taken : branch->platforms & 1U << platform;
}

bool is_token_live(const RawFile *file, size_t index, Platform platform)
{
    const Branch *branch = file->branches[index];
    return platform == AS_READ ? !is_token_skipped(file, index)
                               : (branch ? branch->platforms : file->platforms) & 1U << platform;
}
