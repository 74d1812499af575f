/* Walks each function once, callees first. Each piece of code is summed up by a set of flags, from
 * which the statement or the loop around it learns whether it needs a step or a poll. */
#include "rewrite/lockstep.h"

#include "analyse/lockstep.h"
#include "analyse/polling_loops.h"
#include "ir/evaluation.h"
#include "support/files.h"
#include "support/text.h"

/* What a piece of code contains. An "uncounted" load is one that could not be edited into a
 * poll. */
enum {
    HAS_STEP = 1,
    NEEDS_STEP = 2, /* before it, so that lanes come to it together */
    HAS_LOAD = 4,   /* a volatile one, or a compiler's atomic */
    HAS_UNCOUNTED_LOAD = 8,
    HAS_UNCOUNTED_VOLATILE = 16,
    HAS_STORE = 32,
    GIVES_WAY = 64,        /* to other threads of the block, sooner or later */
    NEEDS_STEP_AFTER = 128 /* so that a plain access after it finds its volatile ones done */
};

typedef struct {
    unsigned holds;
    const Ir *polling_loop, *endless_loop; /* one that gives way, and one that cannot */
} Summary;

typedef struct {
    Module *module;
    bool is_gpu, edits, orders_accesses;
    Map summaries; /* by function */
    Map edited;    /* by the offset and the name of an edit: the instances of a template share it */
    int last_order;
} Rewriter;

/* See Edit for `encloses` and `name`. */
static void insert(Rewriter *rewriter, size_t offset, size_t encloses, const char *name,
                   const char *text)
{
    const char *key = format("%zu %zu %s", offset, encloses, name);
    if (!rewriter->edits || map_get(&rewriter->edited, key))
        return;
    map_put(&rewriter->edited, key, rewriter);
    PUSH(rewriter->module->edits,
         {.kind = EDIT_INSERT, .offset = offset, .encloses = encloses, .text = text, .name = name});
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
               (is_step ? NEEDS_STEP | NEEDS_STEP_AFTER : 0);
    if (place->loads || is_step) {
        /* Inside a conversion of the same text. */
        insert(rewriter, place->start, place->end, "access",
               format(" KGEN_VOLATILE_%s(%d)(", place->loads ? "LOAD" : "STORE",
                      is_step ? ++rewriter->last_order : 0));
        insert(rewriter, place->end, 0, format(" end %zu", place->start), ")");
    }
    return holds | (place->loads ? GIVES_WAY : 0) | (is_step ? HAS_STEP | NEEDS_STEP_AFTER : 0);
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
    const char *end = place->is_step_in_body ? ";" : ",";
    const unsigned holds = summary->holds;
    if (place->round && (holds & HAS_UNCOUNTED_LOAD)) {
        insert(rewriter, place->round, 0, " round 1", format(" KGEN_POLL()%s ", end));
        summary->holds =
            (holds & ~(unsigned)(HAS_UNCOUNTED_LOAD | HAS_UNCOUNTED_VOLATILE)) | GIVES_WAY;
    }
    if (place->round && (holds & (HAS_STEP | NEEDS_STEP))) {
        insert(rewriter, place->round, 0, " round 2",
               format(" KGEN_LOCKSTEP(%d)%s ", ++rewriter->last_order, end));
        summary->holds |= HAS_STEP;
    }
    const Ir *loop = loop_in(node);
    if ((holds & (HAS_LOAD | HAS_STORE)) != HAS_LOAD || !loop || !may_repeat(loop) ||
        !only_memory_ends(loop))
        return;
    if (summary->holds & GIVES_WAY)
        merge(summary, (Summary){.polling_loop = node});
    else if (holds & HAS_UNCOUNTED_VOLATILE)
        merge(summary, (Summary){.endless_loop = node});
}

static unsigned held_by_primitive(const Function *function)
{
    if (is_one_of(function->name, "__activemask __ballot __any __all __shfl __shfl_up __shfl_down "
                                  "__shfl_xor __threadfence*"))
        return NEEDS_STEP | GIVES_WAY;
    if (is_one_of(function->name, "atomic* kgen_atomic_* #pragma*"))
        return GIVES_WAY;
    if (is_one_of(function->name, "__atomic_* __sync_*"))
        return HAS_LOAD | HAS_UNCOUNTED_LOAD;
    return function->effects ? GIVES_WAY : 0;
}

static Summary rewrite_node(Rewriter *rewriter, const Ir *node, bool follows_access);

static Summary rewrite_function(Rewriter *rewriter, const Function *function)
{
    if (function->kind == FUNCTION_PRIMITIVE || !function->body)
        return (Summary){.holds = held_by_primitive(function)};
    const char *key = format("%p", (const void *)function);
    Summary *summary = map_get(&rewriter->summaries, key);
    if (summary)
        return *summary;
    map_put(&rewriter->summaries, key, summary = NEW(Summary));
    EACH(edge, function->edges)
        if (edge->is_live && edge->node->function)
            rewrite_function(rewriter, edge->node->function);
    *summary = rewrite_node(rewriter, function->body, false);
    if (summary->holds & HAS_STEP)
        summary->holds |= NEEDS_STEP;
    return *summary;
}

/* `follows_access`: what runs just before it has NEEDS_STEP_AFTER. */
static Summary rewrite_node(Rewriter *rewriter, const Ir *node, bool follows_access)
{
    const StepPlace *place = node->step_place;
    const int order = place && place->statement ? ++rewriter->last_order : 0;
    Summary summary = {0};
    int64_t holds = 0;
    const bool is_settled =
        node->kind == IR_IF && has_constant_value(node->operands.items[0], &holds);
    bool is_after_access = follows_access && !order;
    for (size_t n = 0; n < node->operands.count; n++) {
        if (is_settled && n == (holds ? 2 : 1))
            continue;
        const Summary part = rewrite_node(rewriter, evaluated_operand(node, n), is_after_access);
        is_after_access =
            part.holds & NEEDS_STEP_AFTER || (is_after_access && !(part.holds & HAS_STEP));
        merge(&summary, part);
    }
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
    if (order && (follows_access || summary.holds & NEEDS_STEP)) {
        insert(rewriter, place->statement, 0, " statement", format(" KGEN_LOCKSTEP(%d); ", order));
        summary.holds = (summary.holds & ~(unsigned)NEEDS_STEP) | HAS_STEP;
    }
    return summary;
}

/* A GPU backend's source has no steps at all, and only fails to compile for the emulator. */
static void refuse(Rewriter *rewriter, const Ir *node, const char *fault, const Ir *cause,
                   const char *fix)
{
    const Location where = node->span.start;
    if (!rewriter->is_gpu) {
        error_at(where,
                 "%s; the cpu backend cannot let other threads run inside a header or a macro",
                 fault);
        note_at(cause->span.start, "%s", fix);
        return;
    }
    const char *message = format("%s:%u: %s; use --backend=cpu, or %s", path_name(where.file),
                                 where.line, fault, fix);
    PUSH(rewriter->module->edits,
         {.kind = EDIT_INSERT,
          .offset = rewriter->module->length,
          .name = message,
          .text =
              format("\n#if defined(KGEN_EMULATE)\n#error \"%s\"\n#endif\n", c_escaped(message))});
}

/* Whether the kernel's threads are emulated, even if it has no polling loop. */
static bool has_threads(const Kernel *kernel)
{
    return kernel->kind == KERNEL_TEAM || count_role(kernel, ROLE_ACTIVE) ||
           thread_bound_effect(kernel) != EFFECT_COUNT || kernel->request.lanes > 1;
}

typedef struct {
    const Kernel *kernel;
    Lockstep lockstep;
} Needs;

static void rewrite_kernel(Rewriter *rewriter, const Needs *needs)
{
    const Kernel *kernel = needs->kernel;
    Summary summary = {0};
    rewriter->orders_accesses = needs->lockstep.is_possible;
    EACH(body, kernel->bodies)
        if (body->function)
            merge(&summary, rewrite_function(rewriter, body->function));
    const Lockstep found = needs->lockstep;
    if (found.store)
        refuse(rewriter, found.load,
               format("'%s' reads volatile memory that another lane writes, with no "
                      "__syncwarp() between",
                      kernel->function),
               found.store,
               "call __syncwarp() before and after the write, as GPUs from sm_70 on also need");
    else if (summary.endless_loop && has_threads(kernel))
        refuse(rewriter, summary.endless_loop,
               format("'%s' waits in this loop for another thread", kernel->function),
               summary.endless_loop, "call __threadfence() or __nanosleep() in the loop");
}

void add_emulator_steps(Module *module, const Backend *backend)
{
    Rewriter reader = {.module = module};
    Map flows = {0};
    LIST(Needs) all = {0};
    EACH(kernel, module->kernels) {
        const Function *function = kernel->bodies.count ? kernel->bodies.items[0].function : NULL;
        if (!function || (!has_effect(kernel, EFFECT_ORDERED) && !has_effect(kernel, EFFECT_WARP)))
            continue;
        kernel->has_polling_loop =
            !backend->is_gpu && rewrite_function(&reader, function).polling_loop;
        if (has_threads(kernel))
            PUSH(all, {kernel, find_lockstep(function, &flows)});
        else if (kernel->has_polling_loop)
            PUSH(all, {.kernel = kernel});
    }
    /* A function is edited for the first kernel that reaches it, so those in lockstep go first. */
    Rewriter writer = {.module = module, .is_gpu = backend->is_gpu, .edits = true};
    for (int in_lockstep = 1; in_lockstep >= 0; in_lockstep--)
        EACH(needs, all)
            if (needs->lockstep.is_possible == in_lockstep)
                rewrite_kernel(&writer, needs);
}
