#include "rewrite/lockstep.h"

#include "analyse/lockstep.h"
#include "analyse/polling_loops.h"
#include "ir/evaluation.h"
#include "support/text.h"

/* What a piece of code holds. */
enum {
    HAS_STEP = 1,
    NEEDS_STEP = 2, /* before it, so that lanes come to it together */
    HAS_LOAD = 4,   /* a volatile one, or a compiler's atomic */
    HAS_UNCOUNTED_LOAD = 8,
    HAS_UNCOUNTED_VOLATILE = 16,
    HAS_STORE = 32,
    GIVES_WAY = 64, /* to other threads of the block, sooner or later */
    HAS_ATOMIC = 128,
    MAY_WAIT = 256 /* in a loop, for another thread */
};

typedef struct {
    unsigned holds;
    const Ir *polling_loop, *endless_loop; /* one that gives way, and one that cannot */
} Summary;

typedef struct {
    Module *module;
    bool edits, orders_accesses, orders_fences;
    Map summaries; /* by function */
    Map edited;    /* by the offset and the name of an edit: the instances of a template share it */
    int last_order;
} Rewriter;

/* Edits at one offset are sorted by name. */
static void insert(Rewriter *rewriter, size_t offset, const char *name, const char *text)
{
    const char *key = format("%zu %s", offset, name);
    if (!rewriter->edits || map_get(&rewriter->edited, key))
        return;
    map_put(&rewriter->edited, key, rewriter);
    PUSH(rewriter->module->edits,
         {.kind = EDIT_INSERT, .offset = offset, .text = text, .name = name});
}

static void merge(Summary *into, Summary part)
{
    into->holds |= part.holds;
    into->polling_loop = into->polling_loop ? into->polling_loop : part.polling_loop;
    into->endless_loop = into->endless_loop ? into->endless_loop : part.endless_loop;
}

static unsigned rewrite_access(Rewriter *rewriter, const StepPlace *place)
{
    const unsigned holds = (place->loads ? HAS_LOAD : 0) | (place->stores ? HAS_STORE : 0);
    const bool is_step = rewriter->orders_accesses;
    if (!place->end)
        return holds | (place->loads ? HAS_UNCOUNTED_LOAD | HAS_UNCOUNTED_VOLATILE : 0) |
               (is_step ? NEEDS_STEP : 0);
    if (place->loads || is_step) {
        /* The longer of two that start together opens first. */
        insert(rewriter, place->start, format("~%020zu", SIZE_MAX - place->end),
               format(" KGEN_VOLATILE_%s(%d)(", place->loads ? "LOAD" : "STORE",
                      is_step ? ++rewriter->last_order : 0));
        insert(rewriter, place->end, format(" end %zu", place->start), ")");
    }
    return holds | (place->loads ? GIVES_WAY : 0) | (is_step ? HAS_STEP : 0);
}

/* A `for` is a scope that ends with its loop. NULL for a loop that the IR does not show. */
static const Ir *loop_in(const Ir *node)
{
    while ((node->kind == IR_SCOPE || node->kind == IR_SEQUENCE) && node->operands.count)
        node = node->operands.items[node->operands.count - 1];
    return node->kind == IR_LOOP ? node : NULL;
}

static void rewrite_loop(Rewriter *rewriter, const Ir *node, Summary *summary)
{
    const StepPlace *place = node->step_place;
    const char *end = place->is_round_in_body ? ";" : ",";
    const unsigned holds = summary->holds;
    if (place->round && (holds & HAS_UNCOUNTED_LOAD)) {
        insert(rewriter, place->round, " round 1", format(" KGEN_POLL()%s ", end));
        summary->holds =
            (holds & ~(unsigned)(HAS_UNCOUNTED_LOAD | HAS_UNCOUNTED_VOLATILE)) | GIVES_WAY;
    }
    if (place->round && (holds & (HAS_STEP | NEEDS_STEP))) {
        insert(rewriter, place->round, " round 2",
               format(" KGEN_STEP(%d)%s ", ++rewriter->last_order, end));
        summary->holds |= HAS_STEP;
    }
    const Ir *loop = loop_in(node);
    if (!(holds & (HAS_LOAD | HAS_ATOMIC)) || !loop || !may_repeat(loop))
        return;
    const LoopEnd ending = find_loop_end(loop);
    if (ending != ENDS_BY_COUNTER)
        summary->holds |= MAY_WAIT;
    if (ending != ENDS_BY_MEMORY || (holds & (HAS_LOAD | HAS_STORE)) != HAS_LOAD)
        return;
    if (summary->holds & GIVES_WAY)
        merge(summary, (Summary){.polling_loop = node});
    else if (holds & HAS_UNCOUNTED_VOLATILE)
        merge(summary, (Summary){.endless_loop = node});
}

static unsigned held_by_primitive(const Rewriter *rewriter, const Function *function)
{
    if (is_one_of(function->name,
                  "__activemask __ballot __any __all __shfl __shfl_up __shfl_down __shfl_xor") ||
        (rewriter->orders_fences && starts_with(function->name, "__threadfence")))
        return NEEDS_STEP | GIVES_WAY;
    if (starts_with(function->name, "atomic"))
        return HAS_ATOMIC | GIVES_WAY;
    if (is_one_of(function->name, "__atomic_* __sync_*"))
        return HAS_LOAD | HAS_UNCOUNTED_LOAD;
    return function->effects ? GIVES_WAY : 0;
}

static Summary rewrite_node(Rewriter *rewriter, const Ir *node);

static Summary rewrite_function(Rewriter *rewriter, const Function *function)
{
    if (function->kind == FUNCTION_PRIMITIVE || !function->body)
        return (Summary){.holds = held_by_primitive(rewriter, function)};
    const char *key = format("%p", (const void *)function);
    Summary *summary = map_get(&rewriter->summaries, key);
    if (summary)
        return *summary;
    map_put(&rewriter->summaries, key, summary = NEW(Summary));
    EACH(edge, function->edges)
        if (edge->is_live && edge->node->function)
            rewrite_function(rewriter, edge->node->function);
    *summary = rewrite_node(rewriter, function->body);
    if (summary->holds & HAS_STEP)
        summary->holds |= NEEDS_STEP;
    return *summary;
}

static Summary rewrite_node(Rewriter *rewriter, const Ir *node)
{
    const StepPlace *place = node->step_place;
    const int order = place && place->statement ? ++rewriter->last_order : 0;
    Summary summary = {0};
    int64_t holds = 0;
    const bool is_settled =
        node->kind == IR_IF && has_constant_value(node->operands.items[0], &holds);
    for (size_t n = 0; n < node->operands.count; n++)
        if (!is_settled || n != (holds ? 2 : 1))
            merge(&summary, rewrite_node(rewriter, evaluated_operand(node, n)));
    if (node->function)
        merge(&summary, rewrite_function(rewriter, node->function));
    if ((node->effects & EFFECT(ORDERED)) && node->operands.count)
        summary.holds |= HAS_LOAD | HAS_UNCOUNTED_LOAD;
    if (!place)
        return summary;
    if (place->loads || place->stores)
        summary.holds |= rewrite_access(rewriter, place);
    if (place->is_loop)
        rewrite_loop(rewriter, node, &summary);
    if (order && (summary.holds & NEEDS_STEP)) {
        insert(rewriter, place->statement, " statement", format("KGEN_STEP(%d); ", order));
        summary.holds = (summary.holds & ~(unsigned)NEEDS_STEP) | HAS_STEP;
    }
    return summary;
}

static void refuse_lockstep(const Kernel *kernel, Lockstep found)
{
    error_at(found.load->span.start,
             "'%s' reads volatile memory that another lane has just written, with no __syncwarp() "
             "between; the cpu backend cannot keep lanes in lockstep inside a header or a macro",
             kernel->function);
    note_at(found.store->span.start,
            "the write is here; call __syncwarp() before it and after it, as GPUs from sm_70 on "
            "also need");
}

static void refuse_endless_loop(const Kernel *kernel, const Ir *loop)
{
    error_at(loop->span.start,
             "'%s' waits in this loop for another thread, but the cpu backend cannot let other "
             "threads run inside a header or a macro",
             kernel->function);
    note_at(loop->span.start, "call __threadfence() or __nanosleep() in the loop");
}

/* Whether its threads are emulated, whatever its loops do. */
static bool has_threads(const Kernel *kernel)
{
    return kernel->kind == KERNEL_TEAM || count_role(kernel, ROLE_ACTIVE) ||
           thread_bound_effect(kernel) != EFFECT_COUNT || kernel->request.lanes > 1;
}

typedef struct {
    const Kernel *kernel;
    Lockstep lockstep;
    bool orders_accesses, orders_fences;
} Needs;

/* A step in a critical section hands the turn to lanes that can only spin. So a kernel that may
 * take a lock gets steps only on strong evidence. */
static Needs find_needs(const Kernel *kernel, Summary summary, Map *flows)
{
    if (!has_threads(kernel))
        return (Needs){.kernel = kernel};
    const Lockstep lockstep = find_lockstep(kernel->bodies.items[0].function, flows);
    const bool may_wait = summary.holds & MAY_WAIT;
    return (Needs){kernel, lockstep, may_wait ? lockstep.is_likely : lockstep.is_possible,
                   !may_wait};
}

static void rewrite_kernel(Rewriter *rewriter, const Needs *needs)
{
    Summary summary = {0};
    rewriter->orders_accesses = needs->orders_accesses;
    rewriter->orders_fences = needs->orders_fences;
    EACH(body, needs->kernel->bodies)
        if (body->function)
            merge(&summary, rewrite_function(rewriter, body->function));
    if (needs->lockstep.store)
        refuse_lockstep(needs->kernel, needs->lockstep);
    else if (summary.endless_loop && has_threads(needs->kernel))
        refuse_endless_loop(needs->kernel, summary.endless_loop);
}

void add_emulator_steps(Module *module, const Backend *backend)
{
    if (backend->is_gpu)
        return;
    Rewriter reader = {.module = module};
    Map flows = {0};
    LIST(Needs) all = {0};
    EACH(kernel, module->kernels) {
        const Function *function = kernel->bodies.count ? kernel->bodies.items[0].function : NULL;
        if (!function || (!has_effect(kernel, EFFECT_ORDERED) && !has_effect(kernel, EFFECT_WARP)))
            continue;
        const Summary summary = rewrite_function(&reader, function);
        kernel->has_polling_loop = summary.polling_loop != NULL;
        if (has_threads(kernel) || kernel->has_polling_loop)
            PUSH(all, find_needs(kernel, summary, &flows));
    }
    /* A function is edited for the first kernel that reaches it, so those that need most go first.
     */
    Rewriter writer = {.module = module, .edits = true};
    for (int wanted = 3; wanted >= 0; wanted--)
        EACH(needs, all)
            if (2 * needs->orders_accesses + needs->orders_fences == wanted)
                rewrite_kernel(&writer, needs);
}
