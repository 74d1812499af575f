#include "clang/targets.h"

#include "clang/global_functions.h"
#include "clang/includes.h"

#include <ctype.h>
#include <kgen/architectures.h>
#include <stdlib.h>
#include <string.h>

static Target target_for(const char *architecture)
{
    return (Target){.architecture = architecture,
                    .warp_size = kgen_architectures[kgen_architecture_row(architecture)].warp_size};
}

int gfx_family(const char *architecture)
{
    const size_t prefix = strlen("gfx");
    const size_t model = strlen("0a");
    return (int)strtol(slice(architecture + prefix, strlen(architecture) - prefix - model), NULL,
                       10);
}

Target first_target(const Options *options)
{
    Target target = target_for(options->backend->first_architecture);
    target.warp_size = options->backend->is_gpu ? target.warp_size : options->warp_size;
    target.is_first = true;
    return target;
}

/* Whether `__CUDA_ARCH__` is used for more than telling the device from the host. */
static bool compares_cuda_arch(Strings texts)
{
    EACH(text, texts) {
        for (const char *at = *text; (at = strstr(at, "__CUDA_ARCH__")); at++) {
            const char *end = at;
            while (end > *text && strchr(" \t(", end[-1]))
                end--;
            const char *start = end;
            while (start > *text && islower((unsigned char)start[-1]))
                start--;
            if (!is_one_of(slice(start, (size_t)(end - start)), "ifdef ifndef defined"))
                return true;
        }
    }
    return false;
}

/* A comparison with a number can tell apart the architecture of that number and the next. */
static bool is_sm_told_apart(Strings texts, int sm)
{
    int previous = 0;
    bool is_newest = true;
    for (size_t n = 0; n < KGEN_ARCHITECTURE_COUNT; n++) {
        const int other = kgen_architectures[n].sm;
        previous = other < sm && other > previous ? other : previous;
        is_newest &= other <= sm;
    }
    return !previous || is_newest || any_contains(texts, format("%d0", sm)) ||
           any_contains(texts, format("%d0", previous));
}

static void add_target(Targets *targets, const Unit *unit, const char *architecture)
{
    const Target target = target_for(architecture);
    EACH(known, *targets)
        if (equal(known->architecture, architecture))
            return;
    if (!equal(architecture, unit->target.architecture) ||
        target.warp_size != unit->target.warp_size)
        PUSH(*targets, target);
}

Targets other_targets(const Unit *unit, Strings texts)
{
    Targets targets = {0};
    static const char *const constants[] = {"KGEN_WARP_SIZE",        "KGEN_LOG_",
                                            "KGEN_NUM_BANKS",        "warpSize",
                                            "KGEN_MAX_SHARED_BYTES", "KGEN_CONFLICT_FREE_OFFSET",
                                            "WAVEFRONT_SIZE"};
    /* For each machine constant and each first target, one of these has another value. */
    for (size_t n = 0; n < COUNT_OF(constants); n++) {
        if (any_contains(texts, constants[n])) {
            add_target(&targets, unit, "gfx950");
            if (unit->target.warp_size != 32)
                add_target(&targets, unit, "gfx1030");
        }
    }
    const bool compares_sm = compares_cuda_arch(texts);
    const bool names_gfx = any_contains(texts, "__gfx") || any_contains(texts, "__GFX");
    for (size_t n = 0; n < KGEN_ARCHITECTURE_COUNT; n++) {
        const kgen_architecture *row = &kgen_architectures[n];
        const bool is_asked =
            row->sm
                ? compares_sm && is_sm_told_apart(texts, row->sm)
                : names_gfx && (any_contains(texts, format("__%s__", row->name)) ||
                                any_contains(texts, format("__GFX%d__", gfx_family(row->name))) ||
                                is_one_of(row->name, "gfx906 gfx1030"));
        if (is_asked && is_architecture_of(unit->options->backend, row->name))
            add_target(&targets, unit, row->name);
    }
    return targets;
}

static ClauseId differing_clause(const Kernel *kernel, const Kernel *other)
{
    for (size_t n = 0; n < kernel->parameters.count && n < other->parameters.count; n++)
        if (kernel->parameters.items[n].length != other->parameters.items[n].length)
            return CLAUSE_REDUCE;
    const Request *a = &kernel->request;
    const Request *b = &other->request;
    if (memcmp(a->block, b->block, sizeof a->block) != 0)
        return CLAUSE_BLOCK;
    if (memcmp(a->cluster, b->cluster, sizeof a->cluster) != 0)
        return CLAUSE_CLUSTER;
    const int pairs[][3] = {{CLAUSE_ITEMS, a->items, b->items},
                            {CLAUSE_MAX_THREADS, a->max_threads, b->max_threads},
                            {CLAUSE_MIN_BLOCKS, a->min_blocks, b->min_blocks},
                            {CLAUSE_MIN_WARPS_PER_EU, a->min_warps_per_eu, b->min_warps_per_eu},
                            {CLAUSE_LANES, a->lanes, b->lanes},
                            {CLAUSE_COOPERATIVE, a->cooperative, b->cooperative},
                            {CLAUSE_SHARED, a->shared, b->shared}};
    for (size_t n = 0; n < COUNT_OF(pairs); n++)
        if (pairs[n][1] != pairs[n][2])
            return (ClauseId)pairs[n][0];
    return CLAUSE_COUNT;
}

static void merge_kernel(Kernel *kernel, Kernel *other, Target target)
{
    PUSH(kernel->bodies, other ? other->bodies.items[0] : (Body){0});
    if (!other)
        return;
    merge_global_function(kernel, other);
    EACH(assumption, other->assumptions)
        PUSH(kernel->assumptions, *assumption);
    const ClauseId clause = differing_clause(kernel, other);
    if (clause != CLAUSE_COUNT || (kernel->callee && !equal(kernel->callee, other->callee))) {
        const ClauseId culprit = clause == CLAUSE_COUNT ? CLAUSE_INSTANCE : clause;
        const Location where =
            kernel->clause_at[culprit].file ? kernel->clause_at[culprit] : kernel->where;
        error_at(where, "the argument of '%s' depends on the architecture",
                 clause_rules[culprit].name);
        note_at(where,
                "it is different on %s, but the host needs one value for all architectures; write "
                "a plain number",
                target.architecture);
    }
}

void merge_target(Module *module, const Module *other, Target target)
{
    Map by_name = {0};
    EACH(kernel, other->kernels)
        map_put(&by_name, kernel->name, kernel);
    EACH(kernel, module->kernels)
        merge_kernel(kernel, map_get(&by_name, kernel->name), target);
    EACH(program, other->programs)
        PUSH(module->programs, *program);
    EACH(edit, other->edits)
        PUSH(module->edits, *edit);
    EACH(name, other->extern_shared)
        strings_add_once(&module->extern_shared, *name);
    EACH(dependency, other->dependencies)
        PUSH(module->dependencies, *dependency);
}
