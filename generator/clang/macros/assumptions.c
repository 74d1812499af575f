#include "clang/macros/assumptions.h"

#include "clang/c/skipped_branches.h"
#include "clang/macros/checks.h"
#include "clang/macros/declared.h"
#include "clang/macros/hazards.h"
#include "clang/macros/libraries.h"
#include "clang/macros/serial_branches.h"

#include <string.h>

static const Declaration *marked_declaration(const Unit *unit, const Kernel *kernel)
{
    size_t low = 0;
    for (size_t high = unit->parsed.declarations.count; low + 1 < high;) {
        const size_t middle = (low + high - 1) / 2;
        if (unit->parsed.declarations.items[middle].span.end <= kernel->offset)
            low = middle + 1;
        else
            high = middle + 1;
    }
    return &unit->parsed.declarations.items[low];
}

/* From the kernel's pragma to the end of what it marks. */
static TokenRange marked_text(const RawSources *sources, const Kernel *kernel)
{
    const Unit *unit = sources->unit;
    const Source *source = &unit->source;
    size_t start = token_from(source, kernel->offset);
    while (source->tokens.items[start].is_in_directive &&
           !source->tokens.items[start].opens_directive)
        start--;
    return (TokenRange){sources->input, start,
                        token_from(source, marked_declaration(unit, kernel)->span.end)};
}

static void reach_kernel(Reach *reach, const Kernel *kernel)
{
    reach_text(reach, marked_text(reach->sources, kernel));
    const Body *body = &kernel->bodies.items[0];
    reach_function(reach, body->function);
    EACH(helper, body->helpers)
        reach_function(reach, *helper);
    reach_name(reach, &reach->sources->unnamed);
}

/* The text up to the opening brace of the body. */
static TokenRange head_of(TokenRange text)
{
    size_t at = text.start;
    while (at < text.end &&
           (is_token_skipped(text.file, at) || !equal(word_at(text.file, at), "{")))
        at++;
    return (TokenRange){text.file, text.start, at};
}

static bool contains(TokenRange text, TokenRange part)
{
    const size_t length = part.end - part.start;
    for (size_t at = text.start; at + length <= text.end; at++) {
        size_t same = 0;
        while (same < length &&
               equal(word_at(text.file, at + same), word_at(part.file, part.start + same)))
            same++;
        if (same == length)
            return true;
    }
    return false;
}

static bool is_in_every_branch(TokenRange head)
{
    for (const Branch *around = branch_around(head.file, head.start); around;
         around = around->group->parent)
        EACH(branch, around->group->branches)
            if (!contains((*branch)->text, head))
                return false;
    return true;
}

static bool holds_pragma(TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++)
        if (is_one_of(word_at(text.file, at), "kgen \"kgen*"))
            return true;
    return false;
}

/* What chooses the pragma itself, as opposed to the values in it. */
static Reach reach_pragma(RawSources *sources, const Kernel *kernel)
{
    Reach reach = new_reach(sources, FOLLOW_READ);
    const TokenRange head = head_of(marked_text(sources, kernel));
    if (!is_in_every_branch(head))
        reach_branch(&reach, head.file->branches[head.start]);
    for (size_t at = head.start; at < head.end; at++) {
        const Name *macro = find_name(sources, word_at(head.file, at));
        const Branch *branch = head.file->branches[at];
        if (branch != head.file->branches[head.start] &&
            holds_pragma((TokenRange){head.file, at, at + 1}))
            reach_branch(&reach, branch);
        for (size_t n = 0; macro && n < macro->changes.count; n++) {
            const TokenRange body = macro->changes.items[n].body;
            if (holds_pragma(body))
                reach_branch(&reach, body.file->branches[body.start]);
        }
    }
    return reach;
}

/* What the numbers in the parentheses after these words come from. "[0:" stands for the length of
 * a reduction. */
static Reach reach_numbers(RawSources *sources, const Kernel *kernel, const char *openers)
{
    Reach reach = new_reach(sources, FOLLOW_READ);
    const TokenRange head = head_of(marked_text(sources, kernel));
    int depth = 0;
    if (head.file->scopes[head.start])
        reach_word(&reach, head.file->scopes[head.start]);
    for (size_t at = head.start; at < head.end; at++) {
        const char *word = word_at(head.file, at);
        if (depth && !is_token_skipped(head.file, at))
            reach_word(&reach, word);
        if (depth || is_one_of(word_at(head.file, at - 1), openers))
            depth += is_one_of(word, "( [") - (depth && is_one_of(word, ") ]"));
        else if (equal(word, ":") && equal(word_at(head.file, at - 1), "0"))
            depth = is_one_of("[0:", openers);
    }
    finish_reach(&reach);
    return reach;
}

/* A wrapper has its own copy of each subscript, and of the helpers that it calls. */
static Reach reach_subscripts(RawSources *sources, const Kernel *kernel)
{
    Reach reach = reach_numbers(sources, kernel, "reduce");
    EACH(parameter, kernel->parameters)
        if (parameter->subscript)
            reach_function(&reach, parameter->subscript->function);
    finish_reach(&reach);
    return reach;
}

/* Whether the clauses' arguments mean the same after INPUT as they did at the pragma. */
static bool clauses_keep_meaning(const Reach *numbers, const Kernel *kernel)
{
    const RawSources *sources = numbers->sources;
    const CXCursor marked = marked_declaration(sources->unit, kernel)->cursor;
    const size_t start = marked_text(sources, kernel).start;
    EACH(name, numbers->names)
        EACH(change, (*name)->changes)
            if (change->body.file == sources->input && change->body.start > start)
                return false;
    return equal(scope_of(marked), "::") ||
           clang_equalCursors(clang_getCursorSemanticParent(marked),
                              clang_getCursorLexicalParent(marked));
}

/* Returns the kernel's own copy, which may be an earlier one with the same test. */
static Assumption *add_assumption(Kernel *kernel, Map *known, const Assumption *assumption)
{
    const char *key = format("%d %s", assumption->is_early, assumption->test);
    size_t *position = map_get(known, key);
    if (!position) {
        map_put(known, key, position = NEW(size_t));
        *position = kernel->assumptions.count;
        PUSH(kernel->assumptions, *assumption);
    }
    return &kernel->assumptions.items[*position];
}

static void add_assumptions(Kernel *kernel, Map *known, Assumptions found, const Hazard *hazard)
{
    EACH(assumption, found) {
        Assumption *kept = add_assumption(kernel, known, assumption);
        if (!kept->call) {
            kept->call = assumption->call;
            kept->expansion = assumption->expansion;
            kept->unexpanded = assumption->unexpanded;
        }
        if (!kept->obstacle && hazard->obstacle) {
            kept->obstacle = hazard->obstacle;
            kept->where = assumption->where;
        }
        for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
            if (!kept->effects[effect].count)
                kept->effects[effect] = hazard->effects[effect];
        if (!hazard->device_obstacle)
            continue;
        Assumption on_device = *assumption;
        on_device.test = format("!defined(KGEN_EMULATE) && (%s)", assumption->test);
        on_device.obstacle = hazard->device_obstacle;
        add_assumption(kernel, known, &on_device);
    }
}

/* Whether `char` stands anywhere without `signed` or `unsigned`. */
static bool has_plain_char(const Reach *reach)
{
    EACH(text, reach->texts)
        for (size_t at = text->start; at < text->end; at++)
            if (equal(word_at(text->file, at), "char") &&
                !is_one_of(word_at(text->file, at - 1), "signed unsigned"))
                return true;
    return false;
}

static Assumptions checks_of_words(const Reach *reach, const Kernel *kernel)
{
    Assumptions found = {0};
    EACH(name, reach->names)
        if ((*name)->origin != FROM_NOWHERE)
            add_checks_of_word(reach->sources, (*name)->text, kernel->where, &found);
    if (map_get(&reach->words, "char") && has_plain_char(reach))
        add_checks_of_word(reach->sources, "char", kernel->where, &found);
    return found;
}

/* A hazard, and what is needed to add it to the assumptions of the groups that cause it. */
typedef struct {
    RawSources *sources;
    Kernel *kernel;
    Map *known;
    const Hazard *hazard;
    size_t visit;
} Cause;

static void assume_group(const Cause *cause, Group *group);

static void assume_place(const Cause *cause, RawFile *file, size_t at)
{
    for (const Branch *around = branch_around(file, at); around; around = around->group->parent)
        if (!around->group->looks_like_guard)
            assume_group(cause, around->group);
    if (file->visit == cause->visit)
        return;
    file->visit = cause->visit;
    EACH(site, file->sites)
        assume_place(cause, site->file, site->start);
}

/* A group that has no exact check changes when those that set its macros do. */
static void assume_group(const Cause *cause, Group *group)
{
    if (group->visit == cause->visit ||
        is_token_skipped(group->file, group->branches.items[0]->directive))
        return;
    group->visit = cause->visit;
    const Checks *checks = checks_of_group(cause->sources, group);
    add_assumptions(cause->kernel, cause->known, checks->assumptions, cause->hazard);
    for (size_t n = 0; checks->is_indirect && n < checks->tested.count; n++) {
        const Name *name = find_name(cause->sources, checks->tested.items[n]);
        for (size_t at = 0; name && at < name->changes.count; at++) {
            const TokenRange body = name->changes.items[at].body;
            assume_place(cause, body.file, body.end - 1);
        }
    }
}

static void assume_all(Kernel *kernel, Map *known, Reach reach, const char *obstacle)
{
    const Hazard hazard = {.obstacle = obstacle};
    const Cause cause = {reach.sources, kernel, known, &hazard, ++reach.sources->visits};
    add_assumptions(kernel, known, checks_of_words(&reach, kernel), &hazard);
    EACH(group, reach.groups)
        assume_group(&cause, *group);
}

/* Adds the assumptions behind the pragma. Where the compiler can check a clause's value itself,
 * none is needed for that. */
static void assume_clauses(RawSources *sources, Kernel *kernel, Map *known)
{
    static const char obstacle[] = "it decides the value of a clause";
    const char *openers = "[0:";
    for (ClauseId id = 0; id < CLAUSE_COUNT; id++)
        if (request_field(&kernel->request, id))
            openers = format("%s %s", clause_rules[id].name, openers);
    const Reach numbers = reach_numbers(sources, kernel, openers);
    kernel->checks_clause_values = clauses_keep_meaning(&numbers, kernel);
    kernel->namespaces = namespaces_of(marked_declaration(sources->unit, kernel)->cursor);
    if (!kernel->checks_clause_values)
        assume_all(kernel, known, numbers, obstacle);
    assume_all(kernel, known, reach_numbers(sources, kernel, "__launch_bounds__"), obstacle);
    if (first_subscripted(kernel))
        assume_all(kernel, known, reach_subscripts(sources, kernel),
                   "it decides the subscript of a reduction");
    assume_all(kernel, known, reach_pragma(sources, kernel), "it decides the pragma");
}

/* kgen marks as device code only the functions that libclang has read. */
static bool lacks_device_mark(const RawSources *sources, const Name *name, const Branch *branch)
{
    bool has_read_version = false;
    EACH(declaration, name->declarations)
        has_read_version |=
            declaration->kind == DECLARES_FUNCTION && declaration->text.file == sources->input &&
            branch->group->branches.items[0]->directive < declaration->text.start &&
            declaration->text.start <
                branch->group->branches.items[branch->group->branches.count - 1]->text.end;
    for (size_t at = branch->text.start; has_read_version && at < branch->text.end; at++) {
        const char *word = word_at(branch->text.file, at);
        const Name *macro = find_name(sources, word);
        if (is_one_of(word, "__device__ __global__ KGEN_FUNCTION constexpr") ||
            (macro && macro->changes.count))
            return false;
    }
    return has_read_version && branch->text.file == sources->input;
}

static void assume_marked(Kernel *kernel, Map *known, const Reach *reach)
{
    RawSources *sources = reach->sources;
    EACH(name, reach->names)
        EACH(skipped, (*name)->skipped_declarations)
            if (lacks_device_mark(sources, *name, skipped->branch))
                assume_group(&(Cause){sources, kernel, known,
                                      &(Hazard){.obstacle = format(
                                                    "the other '%s' is not marked KGEN_FUNCTION",
                                                    (*name)->text)},
                                      ++sources->visits},
                             skipped->branch->group);
}

static void assume_for_kernel(RawSources *sources, Kernel *kernel)
{
    Reach reach = new_reach(sources, FOLLOW_READ);
    reach_kernel(&reach, kernel);
    finish_reach(&reach);
    check_serial_branches(&reach, kernel);
    const Assumptions of_words = checks_of_words(&reach, kernel);
    const Hazard common =
        of_words.count || reach.groups.count ? hazard_of_read_text(&reach) : (Hazard){0};
    Map known = {0};
    EACH(group, reach.groups) {
        const Checks *checks = checks_of_group(sources, *group);
        Hazard hazard = *hazard_of_group(sources, *group);
        merge_hazard(&hazard, &common);
        merge_hazard(&hazard, &(Hazard){.obstacle = c_obstacle(&reach, *group)});
        assume_group(&(Cause){sources, kernel, &known, &hazard, ++sources->visits}, *group);
        add_assumptions(kernel, &known, checks->assumptions,
                        &(Hazard){.obstacle = unknown_statement(&reach, *group)});
    }
    add_assumptions(kernel, &known, of_words, &common);
    assume_clauses(sources, kernel, &known);
    if (sources->unit->options->backend->is_gpu)
        assume_marked(kernel, &known, &reach);
}

/* Whether the kernel uses a global name of the library, such as `glm`, but not `length` inside that
 * namespace. */
static bool names_library(RawSources *own, const RawSources *with_libraries, const Kernel *kernel)
{
    Reach reach = new_reach(own, FOLLOW_READ);
    reach_kernel(&reach, kernel);
    finish_reach(&reach);
    bool names_one = reach.pastes || with_libraries->extends_library;
    EACH(name, with_libraries->names) {
        bool is_global = (*name)->is_global_in_library;
        EACH(change, (*name)->changes)
            is_global |= change->body.file->is_library && !change->is_skipped;
        names_one |= is_global && map_get(&reach.words, (*name)->text);
    }
    return names_one;
}

/* In a large library each name seems to lead to a barrier. So a condition there that the compiler
 * reads otherwise costs the fast wrappers at most, and never the build. */
static void assume_for_libraries(RawSources *own, Module *module)
{
    const Unit *unit = own->unit;
    const Map libraries = find_users_libraries(unit);
    if (!libraries.count)
        return;
    RawSources *sources = read_raw_sources(unit, libraries);
    add_declarations(sources);
    EACH(kernel, module->kernels) {
        if (!names_library(own, sources, kernel))
            continue;
        const Assumptions earlier = kernel->assumptions;
        Map known = {0};
        kernel->assumptions = (Assumptions){0};
        EACH(assumption, earlier)
            add_assumption(kernel, &known, assumption);
        Reach reach = new_reach(sources, FOLLOW_READ);
        reach_kernel(&reach, kernel);
        finish_reach(&reach);
        assume_all(kernel, &known, reach, NULL);
        if (!has_errors_since(0))
            check_serial_branches(&reach, kernel);
    }
}

static void add_words(Text *words, TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++) {
        text_put(words, word_at(text.file, at));
        text_put(words, " ");
    }
}

Reach reach_all_branches(RawSources *sources, const Module *module)
{
    Reach all = new_reach(sources, FOLLOW_SKIPPED);
    EACH(kernel, module->kernels)
        reach_kernel(&all, kernel);
    finish_reach(&all);
    /* A branch beside reached code may hold what another architecture has in its place. */
    for (size_t n = 0; n < all.groups.count;) {
        for (; n < all.groups.count; n++)
            EACH(branch, all.groups.items[n]->branches)
                if ((*branch)->is_skipped)
                    reach_text(&all, (*branch)->text);
        finish_reach(&all);
    }
    return all;
}

const char *find_reached_words(RawSources *sources, const Module *module)
{
    const Reach all = reach_all_branches(sources, module);
    Text words = {0};
    EACH(text, all.texts)
        add_words(&words, *text);
    EACH(group, all.groups)
        EACH(branch, (*group)->branches)
            add_words(&words,
                      (TokenRange){(*group)->file, (*branch)->directive, (*branch)->text.start});
    return text_string(&words);
}

RawSources *find_assumptions(const Unit *unit, Module *module)
{
    RawSources *sources = read_raw_sources(unit, (Map){0});
    add_declarations(sources);
    EACH(kernel, module->kernels)
        assume_for_kernel(sources, kernel);
    assume_for_libraries(sources, module);
    return sources;
}
