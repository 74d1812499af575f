#include "clang/macros/assumptions.h"

#include "clang/c/unread.h"
#include "clang/macros/checks.h"
#include "clang/macros/declared.h"
#include "clang/macros/hazards.h"
#include "clang/macros/libraries.h"
#include "clang/macros/lost_atomics.h"

#include <string.h>

/* From the kernel's pragma to the end of what it marks. */
static Excerpt marked_text(const Outline *outline, const Kernel *kernel)
{
    const Unit *unit = outline->unit;
    const Source *source = &unit->source;
    const size_t offset =
        source->line_starts.items[kernel->where.line - 1] + kernel->where.column - 1;
    size_t low = 0;
    for (size_t high = unit->parsed.declarations.count; low + 1 < high;) {
        const size_t middle = (low + high - 1) / 2;
        if (unit->parsed.declarations.items[middle].span.end <= offset)
            low = middle + 1;
        else
            high = middle + 1;
    }
    size_t start = token_from(source, offset);
    while (source->tokens.items[start].is_in_directive &&
           !source->tokens.items[start].opens_directive)
        start--;
    return (Excerpt){outline->input, start,
                     token_from(source, unit->parsed.declarations.items[low].span.end)};
}

static void reach_kernel(Reach *reach, const Kernel *kernel)
{
    reach_text(reach, marked_text(reach->outline, kernel));
    const Body *body = &kernel->bodies.items[0];
    reach_function(reach, body->function);
    EACH(helper, body->helpers)
        reach_function(reach, *helper);
    reach_name(reach, &reach->outline->unnamed);
}

/* Up to the body. */
static Excerpt head_of(Excerpt text)
{
    size_t at = text.start;
    while (at < text.end &&
           (is_token_skipped(text.file, at) || !equal(word_at(text.file, at), "{")))
        at++;
    return (Excerpt){text.file, text.start, at};
}

static bool contains(Excerpt text, Excerpt part)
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

static bool is_in_every_branch(Excerpt head)
{
    for (const Branch *around = branch_around(head.file, head.start); around;
         around = around->group->parent)
        EACH(branch, around->group->branches)
            if (!contains((*branch)->text, head))
                return false;
    return true;
}

static bool is_parameter(const Kernel *kernel, const char *word)
{
    EACH(parameter, kernel->parameters)
        if (equal(parameter->name, word))
            return true;
    return false;
}

static void reach_head(Reach *reach, const Kernel *kernel, Excerpt head)
{
    const UserFile *file = head.file;
    const bool is_repeated = is_in_every_branch(head);
    for (size_t at = head.start; at < head.end; at++) {
        if (is_parameter(kernel, word_at(file, at)))
            continue;
        if (is_repeated && file->branches[at] == file->branches[head.start])
            reach_word(reach, word_at(file, at));
        else
            reach_text(reach, (Excerpt){head.file, at, at + 1});
    }
}

/* What the launcher's types come from. A class is only named there, so its inside may differ. */
static Reach reach_types(Outline *outline, const Kernel *kernel)
{
    Reach reach = new_reach(outline, FOLLOW_TYPES);
    const Excerpt text = marked_text(outline, kernel);
    reach_head(&reach, kernel, head_of(text));
    for (size_t at = text.start; at < text.end && !kernel->callee; at++)
        if (equal(word_at(text.file, at), "operator") && equal(word_at(text.file, at + 1), "("))
            reach_head(&reach, kernel, head_of((Excerpt){text.file, at, text.end}));
    finish_reach(&reach);
    return reach;
}

/* What the clauses' numbers come from. */
static Reach reach_numbers(Outline *outline, const Kernel *kernel)
{
    Reach reach = new_reach(outline, FOLLOW_READ);
    const Excerpt head = head_of(marked_text(outline, kernel));
    int depth = 0;
    for (size_t at = head.start; at < head.end; at++) {
        const char *word = word_at(head.file, at);
        if (depth && !is_token_skipped(head.file, at))
            reach_word(&reach, word);
        if (depth || is_one_of(word_at(head.file, at - 1),
                               "block items lanes shared max_threads min_blocks min_warps_per_eu "
                               "__launch_bounds__"))
            depth += equal(word, "(") - (depth && equal(word, ")"));
    }
    finish_reach(&reach);
    return reach;
}

/* Returns the kernel's, which may be an earlier one with the same test. */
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
        kept->obstacle = kept->obstacle ? kept->obstacle : hazard->obstacle;
        for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
            if (!kept->effects[effect].count)
                kept->effects[effect] = hazard->effects[effect];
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
            add_checks_of_word(reach->outline, (*name)->text, kernel->where, &found);
    if (reach->following != FOLLOW_TYPES && map_get(&reach->words, "char") && has_plain_char(reach))
        add_checks_of_word(reach->outline, "char", kernel->where, &found);
    return found;
}

static void assume_fixed(Kernel *kernel, Map *known, Reach reach, const char *obstacle)
{
    const Hazard hazard = {.obstacle = obstacle};
    add_assumptions(kernel, known, checks_of_words(&reach, kernel), &hazard);
    EACH(group, reach.groups)
        add_assumptions(kernel, known, checks_of_group(reach.outline, *group)->assumptions,
                        &hazard);
}

/* kgen marks as device code only the functions that libclang has read. */
static bool lacks_device_mark(const Outline *outline, const Name *name, const Branch *branch)
{
    bool has_twin = false;
    EACH(declaration, name->declarations)
        has_twin |= declaration->kind == DECLARES_FUNCTION &&
                    declaration->text.file == outline->input &&
                    branch->group->branches.items[0]->directive < declaration->text.start &&
                    declaration->text.start <
                        branch->group->branches.items[branch->group->branches.count - 1]->text.end;
    for (size_t at = branch->text.start; has_twin && at < branch->text.end; at++) {
        const char *word = word_at(branch->text.file, at);
        const Name *macro = find_name(outline, word);
        if (is_one_of(word, "__device__ __global__ KGEN_FUNCTION constexpr") ||
            (macro && macro->changes.count))
            return false;
    }
    return has_twin && branch->text.file == outline->input;
}

static void assume_marked(Kernel *kernel, Map *known, const Reach *reach)
{
    Outline *outline = reach->outline;
    EACH(name, reach->names)
        EACH(skipped, (*name)->skipped_declarations)
            if (lacks_device_mark(outline, *name, skipped->branch))
                add_assumptions(
                    kernel, known, checks_of_group(outline, skipped->branch->group)->assumptions,
                    &(Hazard){.obstacle = format("the other '%s' is not marked KGEN_FUNCTION",
                                                 (*name)->text)});
}

/* A group that has no exact check changes when those that set its macros do. */
static void assume_group(Kernel *kernel, Map *known, Outline *outline, Group *group,
                         const Hazard *hazard, size_t visit)
{
    if (group->visit == visit || is_token_skipped(group->file, group->branches.items[0]->directive))
        return;
    group->visit = visit;
    const Checks *checks = checks_of_group(outline, group);
    add_assumptions(kernel, known, checks->assumptions, hazard);
    for (size_t n = 0; checks->is_indirect && n < checks->tested.count; n++) {
        const Name *name = find_name(outline, checks->tested.items[n]);
        for (size_t at = 0; name && at < name->changes.count; at++) {
            const Excerpt body = name->changes.items[at].body;
            for (const Branch *around = branch_around(body.file, body.end - 1); around;
                 around = around->group->parent)
                if (!around->group->looks_like_guard)
                    assume_group(kernel, known, outline, around->group, hazard, visit);
            EACH(site, body.file->sites)
                if (!(*site)->group->looks_like_guard)
                    assume_group(kernel, known, outline, (*site)->group, hazard, visit);
        }
    }
}

static void assume_for_kernel(Outline *outline, Kernel *kernel)
{
    Reach reach = new_reach(outline, FOLLOW_READ);
    reach_kernel(&reach, kernel);
    finish_reach(&reach);
    refuse_lost_atomics(&reach, kernel);
    const Assumptions of_words = checks_of_words(&reach, kernel);
    if (!of_words.count && !reach.groups.count)
        return;
    const Hazard common = hazard_of_read_text(&reach);
    Map known = {0};
    EACH(group, reach.groups) {
        const Checks *checks = checks_of_group(outline, *group);
        Hazard hazard = *hazard_of_group(outline, *group);
        merge_hazard(&hazard, &common);
        merge_hazard(&hazard, &(Hazard){.obstacle = c_obstacle(&reach, *group)});
        assume_group(kernel, &known, outline, *group, &hazard, ++outline->visits);
        add_assumptions(kernel, &known, checks->assumptions,
                        &(Hazard){.obstacle = unknown_statement(&reach, *group)});
    }
    add_assumptions(kernel, &known, of_words, &common);
    assume_fixed(kernel, &known, reach_numbers(outline, kernel),
                 "it decides the value of a clause");
    assume_fixed(kernel, &known, reach_types(outline, kernel),
                 "it decides the pragma or the types of the parameters");
    if (outline->unit->options->backend->is_gpu)
        assume_marked(kernel, &known, &reach);
}

/* As `glm` does, but not `length`, which is inside that namespace. */
static bool names_library(Outline *own, const Outline *with_libraries, const Kernel *kernel)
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

/* Names have no scopes, so in a large library each seems to lead to a barrier or to a parameter's
 * type. Its conditions therefore cost the fast wrappers at most, and never the build. */
static void assume_for_libraries(Outline *own, Module *module)
{
    const Unit *unit = own->unit;
    const Map libraries = find_users_libraries(unit);
    if (!libraries.count)
        return;
    Outline *outline = make_outline(unit, libraries);
    add_declarations(outline);
    const Hazard none = {0};
    EACH(kernel, module->kernels) {
        if (!names_library(own, outline, kernel))
            continue;
        const Assumptions earlier = kernel->assumptions;
        Map known = {0};
        kernel->assumptions = (Assumptions){0};
        EACH(assumption, earlier)
            add_assumption(kernel, &known, assumption);
        Reach reach = new_reach(outline, FOLLOW_READ);
        reach_kernel(&reach, kernel);
        finish_reach(&reach);
        add_assumptions(kernel, &known, checks_of_words(&reach, kernel), &none);
        const size_t visit = ++outline->visits;
        EACH(group, reach.groups)
            assume_group(kernel, &known, outline, *group, &none, visit);
    }
}

static void add_words(Text *words, Excerpt text)
{
    for (size_t at = text.start; at < text.end; at++) {
        text_put(words, word_at(text.file, at));
        text_put(words, " ");
    }
}

Reach reach_all_branches(Outline *outline, const Module *module)
{
    Reach all = new_reach(outline, FOLLOW_SKIPPED);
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

const char *find_reached_words(Outline *outline, const Module *module)
{
    const Reach all = reach_all_branches(outline, module);
    Text words = {0};
    EACH(text, all.texts)
        add_words(&words, *text);
    EACH(group, all.groups)
        EACH(branch, (*group)->branches)
            add_words(&words,
                      (Excerpt){(*group)->file, (*branch)->directive, (*branch)->text.start});
    return text_string(&words);
}

Outline *find_assumptions(const Unit *unit, Module *module)
{
    Outline *outline = make_outline(unit, (Map){0});
    add_declarations(outline);
    EACH(kernel, module->kernels)
        assume_for_kernel(outline, kernel);
    assume_for_libraries(outline, module);
    return outline;
}
