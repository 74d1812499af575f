#include "parse/views.h"

#include "parse/includes.h"

#include <kgen/architectures.h>
#include <string.h>

static View view_of(const char *architecture)
{
    return (View){architecture, kgen_architectures[kgen_architecture_row(architecture)].warp_size};
}

View first_view(const Options *options)
{
    if (options->backend->id == BACKEND_HIP)
        return view_of("gfx90a");
    return (View){"sm_90", options->backend->is_gpu ? 32 : options->warp_size};
}

static bool mention(Strings texts, const char *word)
{
    EACH(text, texts)
        if (strstr(*text, word))
            return true;
    return false;
}

static void add_view(Views *views, const Unit *unit, const char *architecture)
{
    const View view = view_of(architecture);
    EACH(known, *views)
        if (equal(known->architecture, architecture))
            return;
    if (!equal(architecture, unit->view.architecture) || view.warp_size != unit->view.warp_size)
        PUSH(*views, view);
}

Views other_views(const Unit *unit)
{
    Strings texts = {0};
    PUSH(texts, unit->source.text);
    PUSH(texts, join(unit->options->parse_flags, " "));
    EACH(include, unit->parsed.includes) {
        const char *text = is_users_header(unit, include)
                               ? clang_getFileContents(unit->parsed.tu, include->file, NULL)
                               : NULL;
        if (text)
            PUSH(texts, text);
    }
    Views views = {0};
    static const char *const constants[] = {"WARP_SIZE",
                                            "warpSize",
                                            "NUM_BANKS",
                                            "KGEN_MAX_SHARED_BYTES",
                                            "KGEN_CONFLICT_FREE_OFFSET",
                                            "WAVEFRONT_SIZE"};
    /* Between them these differ from every first view in every machine constant. */
    for (size_t n = 0; n < COUNT_OF(constants); n++) {
        if (mention(texts, constants[n])) {
            add_view(&views, unit, "gfx950");
            if (unit->view.warp_size != 32)
                add_view(&views, unit, "gfx1030");
        }
    }
    const BackendId backend = unit->options->backend->id;
    const bool compares_sm = backend == BACKEND_CUDA && mention(texts, "__CUDA_ARCH__");
    for (size_t n = 0; n < KGEN_ARCHITECTURE_COUNT; n++) {
        const kgen_architecture *row = &kgen_architectures[n];
        enum { OLDEST_SM = 70, NEWEST_SM = 120 };
        const bool is_asked =
            row->sm
                ? compares_sm && (row->sm == OLDEST_SM || row->sm == NEWEST_SM ||
                                  mention(texts, format(" %d0", row->sm)))
                : backend == BACKEND_HIP && mention(texts, "__gfx") &&
                      (mention(texts, format("__%s__", row->name)) || equal(row->name, "gfx906"));
        if (is_asked)
            add_view(&views, unit, row->name);
    }
    return views;
}

static ClauseId differing_clause(const Request *a, const Request *b)
{
    if (memcmp(a->block, b->block, sizeof a->block) != 0)
        return CLAUSE_BLOCK;
    const int pairs[][3] = {{CLAUSE_ITEMS, a->items, b->items},
                            {CLAUSE_MAX_THREADS, a->max_threads, b->max_threads},
                            {CLAUSE_MIN_BLOCKS, a->min_blocks, b->min_blocks},
                            {CLAUSE_MIN_WARPS_PER_EU, a->min_warps_per_eu, b->min_warps_per_eu},
                            {CLAUSE_LANES, a->lanes, b->lanes},
                            {CLAUSE_SHARED, a->shared, b->shared}};
    for (size_t n = 0; n < COUNT_OF(pairs); n++)
        if (pairs[n][1] != pairs[n][2])
            return (ClauseId)pairs[n][0];
    return CLAUSE_COUNT;
}

static void merge_kernel(Kernel *kernel, const Kernel *other, View view)
{
    const Doubt differs = {"what it touches depends on the architecture", kernel->where};
    if (!other) {
        kernel->elementwise = kernel->stageable = differs;
        return;
    }
    const ClauseId clause = differing_clause(&kernel->request, &other->request);
    if (clause != CLAUSE_COUNT || (kernel->callee && !equal(kernel->callee, other->callee))) {
        const ClauseId culprit = clause == CLAUSE_COUNT ? CLAUSE_INSTANCE : clause;
        const Location where =
            kernel->clause_at[culprit].file ? kernel->clause_at[culprit] : kernel->where;
        error_at(where, "the argument of '%s' depends on the architecture",
                 clause_rules[culprit].name);
        note_at(
            where,
            "it is different on %s, but the host launches one shape on all; write a plain number",
            view.architecture);
    }
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        if (!has_effect(kernel, effect))
            kernel->effects[effect] = other->effects[effect];
    kernel->elementwise = kernel->elementwise.why ? kernel->elementwise : other->elementwise;
    kernel->stageable = kernel->stageable.why ? kernel->stageable : other->stageable;
    for (size_t n = 0; n < kernel->parameters.count && !kernel->elementwise.why; n++)
        if (n >= other->parameters.count ||
            kernel->parameters.items[n].access != other->parameters.items[n].access)
            kernel->elementwise = kernel->stageable = differs;
}

void merge_view(Module *module, const Module *other, View view)
{
    Map by_name = {0};
    EACH(kernel, other->kernels)
        map_put(&by_name, kernel->name, kernel);
    EACH(kernel, module->kernels)
        merge_kernel(kernel, map_get(&by_name, kernel->name), view);
    EACH(edit, other->edits)
        PUSH(module->edits, *edit);
    EACH(name, other->extern_shared)
        strings_add_once(&module->extern_shared, *name);
    EACH(dependency, other->dependencies)
        PUSH(module->dependencies, *dependency);
}
