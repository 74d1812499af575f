/* A winner is a candidate's variants again, marked for one architecture instead of for tuning. */
#include "tune/tune.h"

#include "support/files.h"
#include "support/map.h"
#include "tune/candidates.h"
#include "tune/verdict.h"

#include <inttypes.h>
#include <math.h>

enum { TUNING_FILE_LIMIT_MIB = 128 };

typedef struct {
    Plan *plan;
    Candidates candidates;
    Variants added;
} Tuning;

static void file_under(Map *map, const char *key, const Round *round)
{
    Rounds *rounds = map_get(map, key);
    if (!rounds) {
        rounds = NEW(Rounds);
        map_put(map, key, rounds);
    }
    PUSH(*rounds, round);
}

static Rounds rounds_under(const Map *map, const char *key)
{
    const Rounds *rounds = map_get(map, key);
    return rounds ? *rounds : (Rounds){0};
}

/* A measurement holds for one function and one default, so the fingerprint covers both. */
static const char *with_default(const char *fingerprint, const Plan *plan)
{
    return format("%016" PRIx64,
                  hash_text(format("%s %d %s", fingerprint, plan->kernel->request.shared,
                                   describe_variants(plan->variants))));
}

static void extend_fingerprint(Plan *plan)
{
    Kernel *kernel = NEW(Kernel);
    *kernel = *plan->kernel;
    kernel->fingerprint = with_default(kernel->fingerprint, plan);
    kernel->native_fingerprint = with_default(kernel->native_fingerprint, plan);
    plan->kernel = kernel;
}

static bool is_wanted(const char *architecture, const Options *options)
{
    EACH(wanted, options->architectures)
        if (names_architecture(*wanted, architecture))
            return true;
    return !options->architectures.count;
}

/* The rounds that are for this build. A file may serve several builds, so rounds from other GPUs
 * draw a warning only if there are no usable ones. */
static Rounds usable_rounds(const Kernel *kernel, Rounds rounds, const Options *options)
{
    Rounds usable = {0};
    const Round *foreign = NULL;
    const Round *stale = NULL;
    for (size_t n = 0; n < rounds.count; n++) {
        const Round *round = rounds.items[n];
        if (!equal(round->backend, options->backend->name) ||
            !is_wanted(round->architecture, options))
            foreign = foreign ? foreign : round;
        else if (!equal(round->fingerprint, kernel->fingerprint) &&
                 !equal(round->fingerprint, kernel->native_fingerprint))
            stale = stale ? stale : round;
        else
            PUSH(usable, round);
    }
    if (stale) {
        warn_at(WARNING_TUNING, kernel->where,
                "'%s' or its default shape has changed since it was measured; those measurements "
                "are skipped",
                kernel->name);
        note_at(stale->where, "the first is here; delete them, or tune again into a new file");
    } else if (foreign && !usable.count) {
        warn_at(WARNING_TUNING, kernel->where,
                "'%s' was measured on another device (%s, %s) than this build is for, and keeps "
                "its default",
                kernel->name, c_escaped(foreign->backend), foreign->architecture);
        note_at(foreign->where, "the first measurement is here");
    }
    return usable;
}

static void add_winner(Tuning *tuning, const char *architecture, Verdict verdict)
{
    const int least = (int)fmin(verdict.indices_per_sm, INT32_MAX);
    EACH(candidate, tuning->candidates) {
        for (size_t n = 0; candidate->label == verdict.winner && n < candidate->variants.count;
             n++) {
            Variant variant = candidate->variants.items[n];
            variant.suffix = format("_%s%s", architecture, variant.suffix);
            variant.architecture = architecture;
            if (tuning->plan->kernel->kind == KERNEL_RANGE) {
                variant.flags |= KGEN_VARIANT_LARGE;
                if (least > variant.min_indices_per_sm)
                    variant.min_indices_per_sm = least;
            }
            PUSH(tuning->added, variant);
        }
    }
}

static const char *in_words(Verdict verdict, size_t candidates)
{
    if (verdict.winner)
        return format("%s is %.2fx as fast as the default, over %zu rounds", verdict.winner,
                      verdict.margin, verdict.rounds);
    if (verdict.rounds >= FEWEST_ROUNDS)
        return format("no candidate beats the default beyond the noise, over %zu rounds",
                      verdict.rounds);
    return format("too few launches to tell; it takes %zu of similar size in one run",
                  (FEWEST_ROUNDS + 1) * (candidates + 1));
}

static void add_winners(Tuning *tuning, Rounds rounds)
{
    Strings labels = {0};
    EACH(candidate, tuning->candidates)
        PUSH(labels, candidate->label);
    Strings architectures = {0};
    Map rounds_on = {0};
    EACH(round, rounds) {
        if (!map_get(&rounds_on, (*round)->architecture))
            PUSH(architectures, (*round)->architecture);
        file_under(&rounds_on, (*round)->architecture, *round);
    }
    EACH(architecture, architectures) {
        const Verdict verdict = judge(rounds_under(&rounds_on, *architecture), labels);
        if (verdict.winner)
            add_winner(tuning, *architecture, verdict);
        PUSH(tuning->plan->reasons,
             format("tuned on %s: %s", *architecture, in_words(verdict, labels.count)));
    }
    if (!rounds.count && labels.count)
        PUSH(tuning->plan->reasons, "not tuned: the tuning file has no usable measurement of it");
}

static void add_candidates(Tuning *tuning)
{
    EACH(candidate, tuning->candidates) {
        EACH(planned, candidate->variants) {
            Variant variant = *planned;
            variant.suffix =
                format("_try%td%s", candidate - tuning->candidates.items + 1, variant.suffix);
            variant.candidate = candidate->label;
            PUSH(tuning->added, variant);
        }
    }
    if (!tuning->candidates.count)
        PUSH(tuning->plan->reasons,
             "it has no candidates, because tuning can vary nothing on this backend");
}

static void tune_plan(Plan *plan, Rounds rounds, const Options *options)
{
    extend_fingerprint(plan);
    Tuning tuning = {.plan = plan, .candidates = candidates_for(plan, options)};
    if (options->tuned)
        add_winners(&tuning, usable_rounds(plan->kernel, rounds, options));
    if (options->tune)
        add_candidates(&tuning);
    EACH(variant, plan->variants)
        PUSH(tuning.added, *variant);
    plan->variants = tuning.added;
}

static Map read_rounds_by_kernel(const char *path)
{
    Map by_kernel = {0};
    Text text = {0};
    if (!read_file_up_to(path, TUNING_FILE_LIMIT_MIB, &text)) {
        error_at(NOWHERE, "cannot read the tuning file '%s': %s", path, read_failure());
        return by_kernel;
    }
    const Rounds rounds = read_rounds(path, text);
    EACH(round, rounds)
        file_under(&by_kernel, (*round)->kernel, *round);
    return by_kernel;
}

void tune_plans(Module *module, Plans plans, const Options *options)
{
    const size_t mark = diagnostics_mark();
    EACH(plan, plans)
        check_tune_lists(plan->kernel);
    if (has_errors_since(mark) || (!options->tune && !options->tuned))
        return;
    Map by_kernel = {0};
    if (options->tuned) {
        by_kernel = read_rounds_by_kernel(options->tuned);
        PUSH(module->dependencies, {.path = options->tuned});
    }
    EACH(plan, plans)
        tune_plan(plan, rounds_under(&by_kernel, plan->kernel->name), options);
}
