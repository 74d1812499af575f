/* A candidate is a request, and gets the wrappers that a pragma with that request would.
 *
 * Requests come from the pragma's tune() lists, or else from a table of recipes. A recipe sets only
 * what the pragma leaves open and the function cannot notice, so many come to the same wrappers. */
#include "tune/candidates.h"

#include <kgen/architectures.h>

typedef LIST(Request) Requests;

/* 0 leaves a thing as it is. */
typedef struct {
    int threads;
    int row;      /* threads along x, where there are several indices */
    int loads;    /* items, in units of what one load moves */
    int resident; /* threads on a multiprocessor, which sets min_blocks */
    int lanes;
} Recipe;

enum { RECIPES = 13, MOST_RECIPE_ITEMS = 32 };
/* A bit that no flag has. Fingerprints depend on it. */
enum { HAS_ROWS = 128 };

/* clang-format off */
/* For a light function, which memory limits: these vary the number of loads in flight. */
static const Recipe for_light[RECIPES] = {
    {128,  32, 1, 0, 0}, {128,  32, 2, 0, 0}, {128,  32, 4, 0, 0}, {128,  32, 8, 0, 0},
    {256,  64, 1, 0, 0}, {256,  64, 2, 0, 0}, {256,  64, 4, 0, 0}, {256,  64, 8, 0, 0},
    {512, 128, 1, 0, 0}, {512, 128, 2, 0, 0}, {512, 128, 4, 0, 0}, {512, 128, 8, 0, 0},
    {256,  32, 16, 0, 0}};

/* For any other function: these trade registers for resident threads. */
static const Recipe for_heavy[RECIPES] = {
    { 64,  32, 0,    0, 0}, {128, 128, 0,    0, 0}, {512, 128, 0,    0, 0},
    {256,  32, 2,    0, 0}, {128,  32, 4,    0, 0},
    {256,  64, 0,  256, 0}, {128,  32, 0,  384, 0}, {128,  32, 0,  512, 0}, {128,  32, 0, 640, 0},
    {256,  64, 0,  768, 0}, {256,  64, 0, 1024, 0}, {256,  64, 0, 1536, 0}, {256,  64, 0, 2048, 0}};

/* With lanes(auto), the number of lanes matters far more than the rest. */
static const Recipe for_lanes[RECIPES] = {
    {128, 64, 0, 0, 1}, {128, 64, 0, 0, 2}, {128, 64, 0, 0,  4}, {128, 64, 0, 0,  8},
    {256, 64, 0, 0, 1}, {256, 64, 0, 0, 2}, {256, 64, 0, 0,  4}, {256, 64, 0, 0,  8},
    {128, 64, 0, 0, 16}, {128, 64, 0, 0, 32}, {256, 64, 0, 0, 16}, {256, 64, 0, 0, 32},
    {256, 64, 0, 0, 64}};
/* clang-format on */

static const Variant *plain_variant(Variants variants)
{
    return &variants.items[variants.count - 1];
}

/* Whether the block may change. A function that sees its block, or might, can depend on its
 * size. */
static bool is_shape_hidden(const Kernel *kernel)
{
    return kernel->kind == KERNEL_RANGE && thread_bound_effect(kernel) == EFFECT_COUNT &&
           !count_role(kernel, ROLE_ACTIVE) && !has_effect(kernel, EFFECT_UNSEEN);
}

/* Whether min_blocks may change. A callee in another file that needs more registers than the bounds
 * leave would not link. */
static bool are_bounds_open(const Kernel *kernel)
{
    const Request *request = &kernel->request;
    return !request->min_blocks && !request->min_warps_per_eu && !request->is_unbounded &&
           !has_effect(kernel, EFFECT_UNSEEN);
}

static Request follow_recipe(const Plan *plan, Recipe recipe)
{
    const Kernel *kernel = plan->kernel;
    Request request = kernel->request;
    int threads = plain_variant(plan->variants)->max_threads;
    if (is_shape_hidden(kernel) && !request.block[0]) {
        threads = recipe.threads;
        request.block[0] = kernel->rank > 1 ? recipe.row : threads;
        request.block[1] = threads / request.block[0];
        request.block[2] = 1;
    }
    const Variant *best = &plan->variants.items[0];
    /* A scan's usual tile is as large as the recipes' largest. */
    const int unit = is_scan(kernel) ? (best->items + 7) / 8 : kernel->rank == 1 ? best->vector : 1;
    const int items = recipe.loads * unit;
    if (is_shape_hidden(kernel) && !request.items && items <= MOST_RECIPE_ITEMS)
        request.items = items;
    if (are_bounds_open(kernel))
        request.min_blocks = recipe.resident / threads;
    if (request.has_auto_lanes)
        request.lanes = recipe.lanes;
    return request;
}

/* The cpu backend has no shape or bounds that make it faster. */
static Requests from_recipes(const Plan *plan, const Options *options)
{
    const Request *request = &plan->kernel->request;
    const bool is_light = !request->items && plan->variants.items[0].items > 1;
    const Recipe *recipes = request->has_auto_lanes ? for_lanes : is_light ? for_light : for_heavy;
    Requests requests = {0};
    /* The block of a kernel with lane loops follows from its lanes. */
    if (plan->variants.items[0].walker == WALK_LANES) {
        Request other = *request;
        for (other.lanes = 1; !request->lanes && other.lanes <= KGEN_BLOCK_LIMIT; other.lanes *= 2)
            PUSH(requests, other);
        return requests;
    }
    for (size_t n = 0; options->backend->is_gpu && n < RECIPES; n++)
        PUSH(requests, follow_recipe(plan, recipes[n]));
    return requests;
}

static Request with_clause(Request request, ClauseId clause, int value)
{
    *request_field(&request, clause) = value;
    for (int axis = 1; request.block[0] && axis < KGEN_MAX_RANK; axis++)
        request.block[axis] += !request.block[axis];
    return request;
}

/* Every combination of the lists' values. Lists of one clause count as one. */
static Requests from_lists(const Kernel *kernel, const Options *options)
{
    Requests requests = {0};
    PUSH(requests, kernel->request);
    for (ClauseId clause = 0; clause < CLAUSE_COUNT; clause++) {
        if (clause == CLAUSE_LANES && kernel->request.has_auto_lanes && !options->backend->is_gpu)
            continue;
        Requests wider = {0};
        EACH(request, requests)
            EACH(list, kernel->tune)
                for (size_t n = 0; list->clause == clause && n < list->values.count; n++)
                    PUSH(wider, with_clause(*request, clause, list->values.items[n]));
        requests = wider.count ? wider : requests;
    }
    return requests;
}

static const char *why_not_tunable(const Kernel *kernel, ClauseId clause)
{
    const Request *request = &kernel->request;
    if (kernel->kind == KERNEL_TEAM && (clause == CLAUSE_BLOCK || clause == CLAUSE_ITEMS))
        return "a team runs on its caller's grid";
    if (is_cooperative(kernel))
        return "it would change how large a cooperative grid may be";
    if (clause == CLAUSE_LANES && !request->lanes && !request->has_auto_lanes &&
        !lane_code_of(kernel))
        return "the pragma has no 'lanes' clause; add lanes(auto) if any number of them is right";
    if (request->is_unbounded && (clause == CLAUSE_MIN_BLOCKS || clause == CLAUSE_MIN_WARPS_PER_EU))
        return "'unbounded' drops the launch bounds";
    return NULL;
}

void check_tune_lists(const Kernel *kernel)
{
    const Location where = kernel->clause_at[CLAUSE_TUNE];
    size_t values[CLAUSE_COUNT] = {0};
    EACH(list, kernel->tune) {
        values[list->clause] += list->values.count;
        const char *why = why_not_tunable(kernel, list->clause);
        if (why)
            error_at(where, "'%s' cannot be tuned here: %s", clause_rules[list->clause].name, why);
    }
    double combinations = 1;
    for (ClauseId clause = 0; clause < CLAUSE_COUNT; clause++)
        combinations *= values[clause] ? (double)values[clause] : 1;
    if (combinations > KGEN_MAX_CANDIDATES)
        error_at(where, "these 'tune' lists make %.0f candidates; the limit is %d", combinations,
                 KGEN_MAX_CANDIDATES);
}

static bool is_valid(Request request, const Plan *plan, const Options *options)
{
    const Variant *plain = plain_variant(plan->variants);
    const int lanes = request.lanes && !lane_code_of(plan->kernel) ? request.lanes : 1;
    /* The caller of a team counts on its block, which the number of lanes must not change. */
    const bool keeps_block = !request.block[0] && !is_shape_hidden(plan->kernel);
    return request.block[0] * request.block[1] * request.block[2] <= KGEN_BLOCK_LIMIT &&
           request.block[0] % lanes == 0 && lanes <= options->backend->widest_warp &&
           (!keeps_block || plain->max_threads % lanes == 0);
}

static const char *label_of(Request request, Request stated)
{
    Strings clauses = {0};
    const int *block = request.block;
    if (block[0] != stated.block[0])
        PUSH(clauses, block[2] > 1   ? format("block(%d, %d, %d)", block[0], block[1], block[2])
                      : block[1] > 1 ? format("block(%d, %d)", block[0], block[1])
                                     : format("block(%d)", block[0]));
    if (request.items != stated.items)
        PUSH(clauses, format("items(%d)", request.items));
    if (request.lanes != stated.lanes)
        PUSH(clauses, format("lanes(%d)", request.lanes));
    if (request.min_blocks != stated.min_blocks)
        PUSH(clauses, format("min_blocks(%d)", request.min_blocks));
    if (request.min_warps_per_eu != stated.min_warps_per_eu)
        PUSH(clauses, format("min_warps_per_eu(%d)", request.min_warps_per_eu));
    return join(clauses, " ");
}

const char *describe_variants(Variants variants)
{
    Text text = {0};
    EACH(variant, variants) {
        text_put(&text, format("%d ", variant->walker));
        /* These only choose or refuse launches, and leave the wrapper as it is. */
        const unsigned limits =
            KGEN_VARIANT_ONE_GRID | KGEN_VARIANT_WHOLE_TILES | KGEN_VARIANT_IN_PLACE;
        const unsigned flags = (variant->flags & ~limits) | (variant->rows > 1 ? HAS_ROWS : 0);
        if (variant->walker != WALK_LOOP)
            text_put(&text, format("%u %d %d %d %d %d %d %d %d %d;", flags, variant->block[0],
                                   variant->block[1], variant->block[2], variant->max_threads,
                                   variant->items, variant->vector, variant->lanes,
                                   variant->min_blocks, variant->min_warps_per_eu));
        if (variant->sweep > 1)
            text_put(&text, format("sweep %d;", variant->sweep));
    }
    return text_string(&text);
}

Candidates candidates_for(const Plan *plan, const Options *options)
{
    const Kernel *kernel = plan->kernel;
    if (is_cooperative(kernel))
        return (Candidates){0};
    const Requests requests =
        kernel->tune.count ? from_lists(kernel, options) : from_recipes(plan, options);
    Candidates candidates = {0};
    Strings known = {0};
    PUSH(known, describe_variants(plan->variants));
    EACH(request, requests) {
        if (!is_valid(*request, plan, options))
            continue;
        const Variants variants = plan_kernel(kernel, *request, options).variants;
        const char *description = describe_variants(variants);
        if (!strings_contain(known, description))
            PUSH(candidates, {label_of(*request, kernel->request), variants});
        PUSH(known, description);
    }
    return candidates;
}
