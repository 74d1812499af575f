#include "clang/macros/reach.h"

#include <ctype.h>
#include <string.h>

Reach new_reach(RawSources *sources, Following following)
{
    return (Reach){.sources = sources, .following = following, .visit = ++sources->visits};
}

void reach_text(Reach *reach, TokenRange text)
{
    PUSH(reach->texts, text);
}

static void reach_file(Reach *reach, RawFile *file)
{
    if (file->visit == reach->visit)
        return;
    file->visit = reach->visit;
    EACH(site, file->sites) {
        reach_branch(reach, site->file->branches[site->start]);
        reach_file(reach, site->file);
    }
}

/* What sets a macro that a condition tests, and so on for the macros that it is made of. */
static void reach_tested(Reach *reach, TokenRange condition)
{
    for (size_t at = condition.start; at < condition.end; at++) {
        Name *name = find_name(reach->sources, word_at(condition.file, at));
        if (!name || name->tested_visit == reach->visit)
            continue;
        name->tested_visit = reach->visit;
        EACH(change, name->changes) {
            reach_branch(reach, change->body.file->branches[change->body.end - 1]);
            reach_file(reach, change->body.file);
            reach_text(reach, change->body);
        }
    }
}

static void reach_group(Reach *reach, Group *group)
{
    if (group->visit == reach->visit)
        return;
    group->visit = reach->visit;
    const bool is_read = !is_token_skipped(group->file, group->branches.items[0]->directive);
    if (is_read)
        PUSH(reach->groups, group);
    EACH(branch, group->branches)
        if (reach->following == FOLLOW_SKIPPED)
            reach_tested(reach, operands_of(group->file, (*branch)->directive));
    reach_branch(reach, group->parent);
}

void reach_branch(Reach *reach, const Branch *branch)
{
    if (branch && branch->group->looks_like_guard)
        reach_branch(reach, branch->group->parent);
    else if (branch)
        reach_group(reach, branch->group);
}

/* Advice to a compiler, which changes no result. */
static bool is_hint(const char *word)
{
    return is_one_of(word,
                     "( ) , [ ] :: _Pragma __attribute__ __declspec gnu clang static inline "
                     "__inline __inline__ __forceinline __forceinline__ __noinline__ "
                     "always_inline __always_inline__ noinline flatten hot cold unused "
                     "__unused__ maybe_unused nodiscard warn_unused_result noexcept "
                     "constexpr deprecated __deprecated__ __extension__ artificial pure __pure__ "
                     "fallthrough __host__ __device__ KGEN_FUNCTION visibility \"default\" "
                     "\"hidden\" dllexport dllimport \"unroll* \"nounroll\"") ||
           starts_with(word, "\"GCC unroll") || starts_with(word, "\"clang loop unroll") ||
           starts_with(word, "\"GCC diagnostic") || starts_with(word, "\"clang diagnostic");
}

static const char restrict_words[] = "restrict __restrict __restrict__";

/* Whether only the compiler's own macros choose this definition, and no setting of the user's. */
static bool is_chosen_by_compiler(const MacroChange *change)
{
    RawFile *file = change->body.file;
    for (const Branch *around = branch_around(file, change->body.end - 1); around;
         around = around->group->parent) {
        EACH(branch, around->group->branches) {
            const TokenRange condition = operands_of(file, (*branch)->directive);
            for (size_t at = condition.start; at < condition.end; at++)
                if (isalpha((unsigned char)*word_at(file, at)) &&
                    !equal(word_at(file, at), "defined"))
                    return false;
        }
    }
    return true;
}

static bool is_hint_macro(const RawSources *sources, const Name *name, int depth)
{
    enum { DEEPEST = 3 };
    if (!name || depth > DEEPEST || name->origin == FROM_FLAG)
        return false;
    bool has_body = depth && name->changes.count;
    EACH(change, name->changes) {
        for (size_t at = change->body.start; at < change->body.end; at++) {
            const char *word = word_at(change->body.file, at);
            /* A correct program obeys `restrict` whether or not a compiler is told of it. */
            const bool is_promise =
                is_one_of(word, restrict_words) && is_chosen_by_compiler(change);
            if (!is_hint(word) && !is_promise &&
                !is_hint_macro(sources, find_name(sources, word), depth + 1))
                return false;
            has_body |= isalpha((unsigned char)*word) || *word == '_';
        }
    }
    return has_body && !name->declarations.count;
}

/* kgen makes such a statement atomic itself, whether or not the compiler has OpenMP. */
static bool holds_lone_atomic(const Group *group)
{
    const Branch *branch = group->branches.items[0];
    const TokenRange text = branch->text;
    bool tests_openmp = false;
    for (size_t at = branch->directive; at < text.start; at++)
        tests_openmp |= equal(word_at(text.file, at), "_OPENMP");
    return tests_openmp && group->branches.count == 1 &&
           is_one_of(word_at(text.file, branch->directive + 1), "if ifdef") &&
           directive_end(&text.file->source, text.start) == text.end &&
           equal(word_at(text.file, text.start + 3), "atomic");
}

static bool is_openmp_hint(const Group *group, size_t at)
{
    const char *construct = word_at(group->file, at + 1);
    return equal(word_at(group->file, at), "omp") &&
           (is_one_of(construct, "simd declare end unroll") || holds_lone_atomic(group) ||
            (equal(construct, "parallel") && equal(word_at(group->file, at + 2), "for")));
}

/* Such as `__host__ __device__` or an attribute, before a declaration. */
static bool is_specifiers(TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++)
        if (!is_hint(word_at(text.file, at)) || equal(word_at(text.file, at), "static"))
            return false;
    return is_identifier(word_at(text.file, text.start));
}

/* Such as `#pragma unroll` for one compiler, and `#pragma GCC unroll 4` for another. */
static bool holds_only_hints(const Group *group)
{
    const Source *source = &group->file->source;
    EACH(branch, group->branches) {
        if (is_specifiers((*branch)->text))
            continue;
        for (size_t at = (*branch)->text.start; at < (*branch)->text.end;) {
            const char *first = word_at(group->file, at + 2);
            const char *hint = word_at(group->file, at + 2 + is_one_of(first, "GCC clang"));
            if (!opens_directive(source, at, "pragma") ||
                (!is_one_of(hint, "unroll nounroll loop diagnostic nv_diag* warning") &&
                 !is_openmp_hint(group, at + 2)))
                return false;
            at = directive_end(source, at);
        }
    }
    return true;
}

static bool is_followed(NamedText *declaration, Following following)
{
    if (following == FOLLOW_SKIPPED)
        return true;
    /* Other members come with their class. */
    if (declaration->kind != DECLARES_FUNCTION)
        return !declaration->is_member;
    /* It may run in a type or a constant, which the IR does not show. */
    if (declaration->constness == CONSTEXPR_UNKNOWN)
        declaration->constness = is_constexpr(declaration->cursor) ? CONSTEXPR_YES : CONSTEXPR_NO;
    return declaration->constness == CONSTEXPR_YES;
}

typedef LIST(Name *) Names;

/* If the text is in a namespace that has not been reached, the name waits for that. */
static bool is_in_scope(Reach *reach, Name *name, TokenRange text, const char *scope)
{
    const char *own = text.file->scopes[text.start];
    if (scope)
        return own && equal(own, scope);
    if (!own || map_get(&reach->words, own))
        return true;
    Names *waiting = map_get(&reach->waiting, own);
    if (!waiting)
        map_put(&reach->waiting, own, waiting = NEW(Names));
    if (!waiting->count || waiting->items[waiting->count - 1] != name)
        PUSH(*waiting, name);
    return false;
}

/* Adds the name's declarations in `scope`; or if that is NULL, in all namespaces that have been
 * reached. */
static void reach_declarations(Reach *reach, Name *name, const char *scope)
{
    EACH(declaration, name->declarations)
        if (is_in_scope(reach, name, declaration->text, scope) &&
            is_followed(declaration, reach->following))
            reach_text(reach, declaration->text);
    EACH(skipped, name->skipped_declarations) {
        if (!is_in_scope(reach, name, skipped->text, scope))
            continue;
        reach_group(reach, skipped->branch->group);
        reach_file(reach, skipped->branch->text.file);
    }
}

void reach_name(Reach *reach, Name *name)
{
    if (name->visit == reach->visit)
        return;
    name->visit = reach->visit;
    if (is_hint_macro(reach->sources, name, 0))
        return;
    PUSH(reach->names, name);
    const Strings flag = name->origin == FROM_FLAG
                             ? tokens_of(reach->sources->unit, name->outer_definition)
                             : (Strings){0};
    EACH(word, flag)
        reach_word(reach, *word);
    EACH(change, name->changes) {
        const Branch *branch = change->body.file->branches[change->body.end - 1];
        /* A guard whose macro is used is a default value. */
        if (branch && branch->group->looks_like_guard &&
            equal(word_at(change->body.file, branch->directive + 2), name->text))
            reach_group(reach, branch->group);
        reach_branch(reach, branch);
        reach_file(reach, change->body.file);
        if (!change->is_skipped || reach->following == FOLLOW_SKIPPED)
            reach_text(reach, change->body);
    }
    reach_declarations(reach, name, NULL);
}

void reach_word(Reach *reach, const char *word)
{
    if (map_get(&reach->words, word))
        return;
    map_put(&reach->words, word, reach);
    reach->pastes |= equal(word, "##");
    const Names *waiting = map_get(&reach->waiting, word);
    for (size_t n = 0; waiting && n < waiting->count; n++)
        reach_declarations(reach, waiting->items[n], word);
    Name *name = find_name(reach->sources, word);
    if (name)
        reach_name(reach, name);
}

typedef struct Callee {
    const Function *function;
    const TokenRanges *texts;
    LIST(struct Callee *) callees;
    bool is_filled;
    size_t visit;
} Callee;

static Callee *callee_of(RawSources *sources, const Function *function)
{
    const char *key = format("%p", (const void *)function);
    Callee *callee = map_get(&sources->callees, key);
    if (!callee) {
        map_put(&sources->callees, key, callee = NEW(Callee));
        callee->function = function;
        callee->texts = map_get(&sources->functions, place_key(function->where));
    }
    return callee;
}

static void add_callees(RawSources *sources, Callee *caller, const Ir *node)
{
    if (!node)
        return;
    if (node->function)
        PUSH(caller->callees, callee_of(sources, node->function));
    EACH(operand, node->operands)
        add_callees(sources, caller, *operand);
}

void reach_function(Reach *reach, const Function *function)
{
    LIST(Callee *) queue = {0};
    PUSH(queue, callee_of(reach->sources, function));
    for (size_t n = 0; n < queue.count; n++) {
        Callee *callee = queue.items[n];
        if (callee->visit == reach->visit)
            continue;
        callee->visit = reach->visit;
        if (!callee->is_filled) {
            add_callees(reach->sources, callee, callee->function->body);
            EACH(parameter, callee->function->parameters)
                add_callees(reach->sources, callee, (*parameter)->default_argument);
            callee->is_filled = true;
        }
        for (size_t at = 0; callee->texts && at < callee->texts->count; at++) {
            reach_text(reach, callee->texts->items[at]);
            PUSH(reach->functions, callee->texts->items[at]);
        }
        EACH(next, callee->callees)
            if ((*next)->visit != reach->visit)
                PUSH(queue, *next);
    }
}

static void follow(Reach *reach, TokenRange text)
{
    RawFile *file = text.file;
    reach_file(reach, file);
    if (file->scopes[text.start])
        reach_word(reach, file->scopes[text.start]);
    for (size_t at = text.start; at < text.end; at++) {
        const Branch *branch = file->branches[at];
        const bool is_directive = file->source.tokens.items[at].opens_directive;
        if (branch && branch->group->visit != reach->visit &&
            (at == text.start || branch != file->branches[at - 1]) &&
            !holds_only_hints(branch->group))
            reach_branch(reach, branch);
        if (is_token_skipped(file, at) && reach->following != FOLLOW_SKIPPED)
            continue;
        RawFile *header = file->included[at];
        if (header && header->unread_visit != reach->visit) {
            header->unread_visit = reach->visit;
            reach_text(reach, (TokenRange){header, 0, header->source.tokens.count});
        }
        if (is_directive && is_one_of(word_at(file, at + 1), "if* el* endif include*")) {
            const size_t end = directive_end(&file->source, at);
            for (; at + 1 < end; at++)
                if (file->branches[at + 1] && !holds_only_hints(file->branches[at + 1]->group))
                    reach_branch(reach, file->branches[at + 1]);
        } else {
            reach_word(reach, word_at(file, at));
        }
    }
}

/* Whether ## could make it from words that have been reached. */
static bool may_be_pasted(const Reach *reach, const char *name)
{
    const size_t length = strlen(name);
    for (size_t tail = length - 1; tail > 0 && tail < length; tail--) {
        if (!map_get(&reach->words, name + tail))
            continue;
        char *head = slice(name, tail);
        for (size_t cut = tail; cut > 0; cut--) {
            head[cut] = '\0';
            if (map_get(&reach->words, head))
                return true;
        }
        break;
    }
    return false;
}

void finish_reach(Reach *reach)
{
    while (reach->followed < reach->texts.count) {
        while (reach->followed < reach->texts.count)
            follow(reach, reach->texts.items[reach->followed++]);
        if (!reach->pastes || !reach->sources->has_choices)
            continue;
        EACH(name, reach->sources->names)
            if ((*name)->visit != reach->visit && may_be_pasted(reach, (*name)->text))
                reach_name(reach, *name);
    }
}
