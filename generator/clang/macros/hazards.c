#include "clang/macros/hazards.h"

#include "pragma/clauses.h"
#include "clang/directives.h"
#include "clang/macros/checks.h"
#include "clang/primitives.h"

#include <string.h>

/* What kgen rewrites or refuses where it reads it. */
typedef enum { OPENMP_DIRECTIVE = 1, OPENACC_DIRECTIVE = 2, HOST_ONLY_TYPE = 4 } Construct;

static unsigned constructs_at(const RawFile *file, size_t at)
{
    const char *word = word_at(file, at);
    const bool is_quoted = starts_with(word, "\"omp ") || starts_with(word, "\"acc ");
    if (is_quoted ||
        ((equal(word, "omp") || equal(word, "acc")) && equal(word_at(file, at - 1), "pragma"))) {
        const bool binds = is_one_of(is_quoted ? word + strlen("\"omp ") : word_at(file, at + 1),
                                     "atomic* critical* barrier* ordered* threadprivate*");
        return !binds ? 0 : word[is_quoted] == 'o' ? OPENMP_DIRECTIVE : OPENACC_DIRECTIVE;
    }
    return equal(word, "_Complex") ||
                   (equal(word, "long") && equal(word_at(file, at + 1), "double"))
               ? HOST_ONLY_TYPE
               : 0;
}

static Effects effects_of_identifier(const RawSources *sources, const char *word)
{
    const Name *name = find_name(sources, word);
    if (name && name->declarations.count)
        return 0;
    if (is_thread_variable(word))
        return EFFECT(THREAD_ID);
    if (equal(word, "__shared__"))
        return EFFECT(SHARED);
    /* Cooperative groups, CUB and rocPRIM. */
    if (equal(word, "sync"))
        return EFFECT(BARRIER) | EFFECT(GROUP_BARRIER) | EFFECT(UNSEEN);
    if (is_one_of(word, "BlockReduce BlockScan BlockLoad BlockStore BlockRadix* "
                        "BlockExchange BlockHistogram block_reduce block_scan"))
        return EFFECT(BARRIER) | EFFECT(UNSEEN);
    if (equal(word, "this_grid"))
        return EFFECT(THIS_GRID) | EFFECT(UNSEEN);
    if (is_one_of(word, "shfl* ballot WarpReduce WarpScan warp_reduce warp_scan"))
        return EFFECT(WARP) | EFFECT(UNSEEN);
    return effects_of_primitive(word);
}

Effects effects_at(RawSources *sources, const RawFile *file, size_t at)
{
    const char *word = word_at(file, at);
    if (*word == '"')
        return strpbrk(word, ";_") ? effects_of_assembly(slice(word + 1, strlen(word) - 2)) : 0;
    if (!is_identifier(word))
        return 0;
    Effects *effects = map_get(&sources->effects, word);
    if (!effects) {
        map_put(&sources->effects, word, effects = NEW(Effects));
        *effects = effects_of_identifier(sources, word);
    }
    return *effects & EFFECT(UNSEEN) && !is_one_of(word_at(file, at + 1), "( <") ? 0 : *effects;
}

Name *used_name(const RawSources *sources, const RawFile *file, size_t at)
{
    const char *word = word_at(file, at);
    Name *name = is_identifier(word) ? find_name(sources, word) : NULL;
    const bool is_function =
        name && !name->changes.count &&
        (!name->declarations.count || name->declarations.items->kind == DECLARES_FUNCTION);
    return is_function && !is_one_of(word_at(file, at + 1), "( <") ? NULL : name;
}

bool is_ambiguous(const Name *name)
{
    enum { MOST_FUNCTIONS = 16 };
    size_t count = name->skipped_declarations.count;
    EACH(declaration, name->declarations)
        count += declaration->kind == DECLARES_FUNCTION;
    return count > MOST_FUNCTIONS && !name->changes.count;
}

/* True if that added any. */
static bool merge_effects(Hazard *hazard, const Hazard *other)
{
    bool has_grown = other->constructs & ~hazard->constructs;
    hazard->constructs |= other->constructs;
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        if (!hazard->effects[effect].count && other->effects[effect].count) {
            hazard->effects[effect] = other->effects[effect];
            has_grown = true;
        }
    }
    return has_grown;
}

static void add_own_effects(Hazard *hazard, RawSources *sources, const RawFile *file, size_t at)
{
    static const Effect binding[] = {EFFECT_BARRIER,   EFFECT_WARP,   EFFECT_LANES,
                                     EFFECT_THREAD_ID, EFFECT_SHARED, EFFECT_GROUP_BARRIER,
                                     EFFECT_THIS_GRID};
    const char *word = word_at(file, at);
    Effects effects = effects_at(sources, file, at);
    /* Where libclang has read such a call, the analysis has opened its body. */
    if (*word != '"' && effects & EFFECT(UNSEEN) && !is_token_skipped(file, at))
        effects = 0;
    hazard->constructs |= constructs_at(file, at);
    for (size_t n = 0; effects && n < COUNT_OF(binding); n++)
        if (effects & 1U << binding[n] && !hazard->effects[binding[n]].count)
            PUSH(hazard->effects[binding[n]], {.callee = *word == '"' ? "inline assembly" : word,
                                               .where = locate_token(&file->source, at)});
}

static void add_to_name(RawSources *sources, Name *name, TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++) {
        add_own_effects(name->hazard, sources, text.file, at);
        Name *used = used_name(sources, text.file, at);
        if (used && used->hazard &&
            (!used->users.count || used->users.items[used->users.count - 1] != name))
            PUSH(used->users, name);
    }
}

static void find_hazards_of_names(RawSources *sources)
{
    if (sources->has_hazards)
        return;
    sources->has_hazards = true;
    EACH(name, sources->names)
        (*name)->hazard = is_ambiguous(*name) ? NULL : NEW(Hazard);
    LIST(Name *) grown = {0};
    EACH(name, sources->names) {
        if (!(*name)->hazard)
            continue;
        EACH(change, (*name)->changes)
            add_to_name(sources, *name, change->body);
        EACH(declaration, (*name)->declarations)
            add_to_name(sources, *name, declaration->text);
        EACH(skipped, (*name)->skipped_declarations)
            add_to_name(sources, *name, extent_from(skipped->text));
        /* One overload for long double says nothing of a call. */
        if ((*name)->declarations.count > 2 || (*name)->skipped_declarations.count > 2)
            (*name)->hazard->constructs &= ~(unsigned)HOST_ONLY_TYPE;
        PUSH(grown, *name);
    }
    for (size_t n = 0; n < grown.count; n++) {
        const Name *used = grown.items[n];
        EACH(user, used->users) {
            /* Most of a numerical library leads to long double by some chain of names. */
            Hazard passed = *used->hazard;
            if (!(*user)->changes.count)
                passed.constructs &= ~(unsigned)HOST_ONLY_TYPE;
            if (merge_effects((*user)->hazard, &passed))
                PUSH(grown, *user);
        }
    }
}

static void add_effects(Hazard *hazard, RawSources *sources, const RawFile *file, size_t at)
{
    const Name *name = used_name(sources, file, at);
    add_own_effects(hazard, sources, file, at);
    if (name && name->hazard)
        merge_effects(hazard, name->hazard);
}

static const char *key_of(TokenRange text)
{
    return format("%p %zu", (void *)text.file, text.start);
}

/* Adds the name's declarations that the kernel did not reach, such as a specialisation that was not
 * chosen. `seen` holds the texts that are already counted. */
static void add_unreached(Hazard *hazard, RawSources *sources, const Name *name, Map *seen)
{
    Hazard all = *hazard;
    if (!name || !name->hazard || !merge_effects(&all, name->hazard) || map_get(seen, name->text))
        return;
    map_put(seen, name->text, seen);
    EACH(declaration, name->declarations) {
        const TokenRange text = declaration->text;
        if (map_get(seen, key_of(text)))
            continue;
        for (size_t at = text.start; at < text.end; at++)
            if (!is_token_skipped(text.file, at))
                add_effects(hazard, sources, text.file, at);
    }
}

Hazard hazard_of_read_text(const Reach *reach)
{
    RawSources *sources = reach->sources;
    Hazard hazard = {0};
    Map seen = {0};
    find_hazards_of_names(sources);
    EACH(text, reach->texts)
        map_put(&seen, key_of(*text), &seen);
    EACH(text, reach->texts) {
        for (size_t at = text->start; at < text->end; at++) {
            if (is_token_skipped(text->file, at))
                continue;
            add_own_effects(&hazard, sources, text->file, at);
            add_unreached(&hazard, sources, used_name(sources, text->file, at), &seen);
        }
    }
    return hazard;
}

/* An empty macro, or one such as `((void)0)`, stands in for a statement. */
static bool does_nothing(TokenRange body)
{
    const Token *tokens = body.file->source.tokens.items;
    size_t at = body.start;
    if (at < body.end && equal(tokens[at].text, "(") && tokens[at].start == tokens[at - 1].end)
        while (at < body.end && !equal(tokens[at++].text, ")"))
            continue;
    return at == body.end || is_one_of(tokens[at].text, "do { ;") ||
           (at + 2 < body.end &&
            (equal(tokens[at + 1].text, "void") || equal(tokens[at + 2].text, "void")));
}

const char *unknown_statement(const Reach *reach, const Group *group)
{
    const RawSources *sources = reach->sources;
    const Strings tested = group->checks->tested;
    EACH(word, tested) {
        const Name *name = find_name(sources, *word);
        if (**word == '_' || (name && name->origin != FROM_NOWHERE))
            continue;
        EACH(branch, group->branches) {
            const TokenRange text = (*branch)->text;
            for (size_t at = text.start; at < text.end; at++) {
                const Token *token = &text.file->source.tokens.items[at];
                if (!equal(token->text, *word))
                    continue;
                const bool is_default =
                    (*branch)->is_taken && opens_directive(&text.file->source, at - 2, "define");
                const TokenRange body = {text.file, at + 1, directive_end(&text.file->source, at)};
                if (is_default
                        ? map_get(&reach->words, *word) && does_nothing(body)
                        : !(*branch)->is_taken && !(name && name->changes.count) &&
                              !token->is_in_directive &&
                              is_one_of(word_at(text.file, at + 1), "; (") &&
                              (token[-1].is_in_directive || is_one_of(token[-1].text, "; { }")))
                    return format("kgen has not seen what %s stands for", *word);
            }
        }
    }
    return NULL;
}

static void add_text(Hazard *hazard, RawSources *sources, TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++) {
        add_effects(hazard, sources, text.file, at);
        RawFile *header = text.file->included[at];
        if (header && header->unread_visit != sources->visits) {
            header->unread_visit = sources->visits;
            add_text(hazard, sources, (TokenRange){header, 0, header->source.tokens.count});
        }
    }
}

const Hazard *hazard_of_group(RawSources *sources, Group *group)
{
    if (group->hazard)
        return group->hazard;
    find_hazards_of_names(sources);
    /* A host compiler that defines _OPENMP obeys the directives itself. */
    const bool tests_openmp = strings_contain(checks_of_group(sources, group)->tested, "_OPENMP");
    const bool is_gpu = sources->unit->options->backend->is_gpu;
    group->hazard = NEW(Hazard);
    sources->visits++;
    EACH(branch, group->branches) {
        const TokenRange text = (*branch)->text;
        Hazard own = {0};
        if ((*branch)->is_skipped)
            add_text(&own, sources, text);
        const bool has_openmp =
            tests_openmp &&
            (!is_gpu || holds_only_directives(&text.file->source, text.start, text.end));
        if (own.constructs & (OPENACC_DIRECTIVE | (has_openmp ? 0 : OPENMP_DIRECTIVE)))
            own.obstacle = "a branch that kgen skipped has an OpenMP or OpenACC directive";
        if (is_gpu && own.constructs & HOST_ONLY_TYPE)
            own.device_obstacle = "a branch that kgen skipped has a type that devices lack";
        merge_hazard(group->hazard, &own);
    }
    return group->hazard;
}

void merge_hazard(Hazard *hazard, const Hazard *other)
{
    hazard->obstacle = hazard->obstacle ? hazard->obstacle : other->obstacle;
    if (!hazard->device_obstacle)
        hazard->device_obstacle = other->device_obstacle;
    merge_effects(hazard, other);
}
