/* Times are compared only within a round. The ratios of rounds on one device and of like size form
 * a sample, whose median has a confidence interval by the sign test: it assumes nothing about the
 * noise, and a stray slow launch does not move it.
 *
 * A candidate qualifies if it is surely faster at some size, and surely slower at none from half
 * that size up. Of those, the one that would have saved the run the most time wins. */
#include "tune/verdict.h"

#include "support/map.h"

#include <math.h>
#include <stdlib.h>

/* Clocks and caches alone shift times by this much. */
static const double least_gain = 1.01;
/* In standard deviations; wide, since a dozen candidates each get a chance to be lucky. */
static const double confidence = 2.7;

typedef LIST(double) Numbers;

typedef struct {
    Rounds rounds;
    double least_per_sm, most_per_sm; /* indices */
    double nanoseconds;               /* that the default would spend on all their launches */
} SizeClass;

typedef LIST(SizeClass *) SizeClasses;

/* Of the default's time over a candidate's. */
typedef struct {
    size_t rounds;
    double low, median, high;
} Ratio;

static int compare_numbers(const void *a, const void *b)
{
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

static double sort_for_median(Numbers numbers)
{
    if (!numbers.count)
        return 0;
    qsort(numbers.items, numbers.count, sizeof *numbers.items, compare_numbers);
    return (numbers.items[(numbers.count - 1) / 2] + numbers.items[numbers.count / 2]) / 2;
}

static void weigh(SizeClass *class)
{
    Numbers times = {0};
    double launches = 0;
    class->least_per_sm = INFINITY;
    EACH(round, class->rounds) {
        const double size = (*round)->size[0] * (*round)->size[1] * (*round)->size[2];
        class->least_per_sm = fmin(class->least_per_sm, size / (*round)->multiprocessors);
        class->most_per_sm = fmax(class->most_per_sm, size / (*round)->multiprocessors);
        launches += (*round)->launches;
        PUSH(times, nanoseconds_of(*round, DEFAULT_LABEL));
    }
    class->nanoseconds = launches * sort_for_median(times);
}

static SizeClasses classify(Rounds rounds)
{
    SizeClasses classes = {0};
    Map by_key = {0};
    EACH(round, rounds) {
        if (!nanoseconds_of(*round, DEFAULT_LABEL))
            continue;
        const char *key = format("%ld %ld %ld %s", lround(log2((*round)->size[0])),
                                 lround(log2((*round)->size[1])), lround(log2((*round)->size[2])),
                                 (*round)->device);
        SizeClass *class = map_get(&by_key, key);
        if (!class) {
            class = NEW(SizeClass);
            map_put(&by_key, key, class);
            PUSH(classes, class);
        }
        PUSH(class->rounds, *round);
    }
    EACH(class, classes)
        weigh(*class);
    return classes;
}

/* With too few rounds, the ratio is 1. */
static Ratio ratio_in(const SizeClass *class, const char *label)
{
    Numbers ratios = {0};
    EACH(round, class->rounds)
        if (nanoseconds_of(*round, label))
            PUSH(ratios, nanoseconds_of(*round, DEFAULT_LABEL) / nanoseconds_of(*round, label));
    if (ratios.count < FEWEST_ROUNDS)
        return (Ratio){ratios.count, 1, 1, 1};
    const double median = sort_for_median(ratios);
    const double count = (double)ratios.count;
    const size_t outliers = (size_t)fmax(0, (count - confidence * sqrt(count)) / 2);
    return (Ratio){ratios.count, ratios.items[outliers], median,
                   ratios.items[ratios.count - 1 - outliers]};
}

/* The nanoseconds that the candidate would have saved; 0 if it does not qualify. */
static double try_candidate(SizeClasses classes, const char *label, Verdict *verdict)
{
    *verdict = (Verdict){.winner = label, .indices_per_sm = INFINITY};
    EACH(class, classes)
        if (ratio_in(*class, label).low > least_gain)
            verdict->indices_per_sm = fmin(verdict->indices_per_sm, (*class)->least_per_sm / 2);
    double before = 0;
    double after = 0;
    EACH(class, classes) {
        const Ratio ratio = ratio_in(*class, label);
        if ((*class)->most_per_sm < verdict->indices_per_sm || ratio.rounds < FEWEST_ROUNDS)
            continue;
        if (ratio.high < 1 / least_gain)
            return 0;
        before += (*class)->nanoseconds;
        after += (*class)->nanoseconds / ratio.median;
        verdict->rounds += ratio.rounds;
        verdict->margin = before / after;
    }
    return before - after;
}

Verdict judge(Rounds rounds, Strings labels)
{
    const SizeClasses classes = classify(rounds);
    Verdict best = {0};
    EACH(class, classes)
        if ((*class)->rounds.count > best.rounds)
            best.rounds = (*class)->rounds.count;
    double most_saved = 0;
    EACH(label, labels) {
        Verdict verdict;
        const double saved = try_candidate(classes, *label, &verdict);
        if (saved > most_saved) {
            most_saved = saved;
            best = verdict;
        }
    }
    return best;
}
