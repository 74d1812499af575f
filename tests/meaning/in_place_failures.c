/* Loops whose launch is refused. With an argument, one without status() ends the program. */
#include "check.h"

enum { N = 100 };

struct view {
    double *cells;
};

static void check_refusal(kgen_status status, kgen_status expected, const char *message)
{
    CHECK_EQUAL(status, expected);
    CHECK_CONTAINS(kgen_last_error(), message);
}

static void check_bounds(double *x, int step, int limit)
{
    kgen_status status = KGEN_OK;
#pragma kgen for status(status)
    for (int i = 0; i < N; i += step)
        x[i] = 0;
    check_refusal(status, KGEN_ERROR_RANGE, "'i' starts at 0 and steps by 0");
#pragma kgen for status(status)
    for (unsigned char i = 0; i < limit; i++) /* NOLINT(bugprone-too-small-loop-variable) */
        x[i] = 0;
    check_refusal(status, KGEN_ERROR_RANGE, "'i' would overflow");
#pragma kgen for status(status)
    for (unsigned i = N - 1; i >= (unsigned)step; i--)
        x[i] = 0;
    check_refusal(status, KGEN_ERROR_RANGE, "'i' would overflow");
#pragma kgen for status(status)
    for (int i = limit; i < N; i += step)
        x[i] = 0;
    CHECK_EQUAL(status, KGEN_OK);
}

static void check_variables(const double *x)
{
    kgen_status status = KGEN_OK;
    double most = NAN;
    int ok = 2;
    double gain = 1;
    double *alias = &gain;
#pragma kgen for reduce(max: most) status(status)
    for (int i = 0; i < N; i++)
        most = fmax(most, x[i]);
    check_refusal(status, KGEN_ERROR_ARGUMENT, "'most' starts as a value");
#pragma kgen for reduce(&&: ok) status(status)
    for (int i = 0; i < N; i++)
        ok = ok && x[i] > 0;
    check_refusal(status, KGEN_ERROR_ARGUMENT, "'ok' starts as a value");
#pragma kgen for status(status)
    for (int i = 0; i < 1; i++) {
        alias[i] = 2;
        alias[i] += gain;
    }
    check_refusal(status, KGEN_ERROR_RACE, "'alias' reaches the memory of 'gain'");
}

static void check_changed_bound(int *counts, const int *count)
{
    kgen_status status = KGEN_OK;
#pragma kgen for status(status)
    for (int i = 0; i < *count; i++)
        counts[i] = 0;
    check_refusal(status, KGEN_ERROR_RACE, "'counts' reaches the memory of '*count'");
}

struct queue {
    int length;
    double *cells;
};

static void cut(struct queue *queue, int i)
{
    if (i == 3)
        queue->length = 5;
}

static void check_changed_member(double *x)
{
    kgen_status status = KGEN_OK;
    struct queue whole = {N, x};
    struct queue *queue = &whole;
    int *length = &queue->length;
#pragma kgen for status(status)
    for (int i = 0; i < queue->length; i++) {
        queue->cells[i] += 1;
        cut(queue, i);
    }
    check_refusal(status, KGEN_ERROR_RACE, "'queue' reaches the memory of 'queue->length'");
#pragma kgen for status(status)
    for (int i = 0; i < queue->length; i++)
        if (queue->cells[i] > 0)
            *length = 5;
    check_refusal(status, KGEN_ERROR_RACE, "'length' reaches the memory of 'queue->length'");
}

/* Each `l` adds to the same elements, although the share may be 0. */
static void check_update(double *x)
{
    kgen_status status = KGEN_OK;
#pragma kgen for collapse(2) status(status)
    for (int l = 0; l < 2; l++)
        for (int i = 0; i < N / 2; i++)
            x[i] += x[N / 2 + i] < 1 ? 1 : 0;
    check_refusal(status, KGEN_ERROR_RACE, "leave that loop out of the pragma");
}

static void check_reach(double *x)
{
    kgen_status status = KGEN_OK;
    double on_stack[N] = {1};
    const struct view view = {calloc(N, sizeof(double))};
#pragma kgen for status(status)
    for (int i = 0; i < N; i++)
        x[i] = on_stack[i];
    /* Some GPUs reach the host's memory. */
    if (status == KGEN_OK)
        CHECK_EQUAL(x[0], 1);
    else
        check_refusal(status, KGEN_ERROR_ARGUMENT, "'on_stack' is ordinary host memory");
    const kgen_status expected = status;
#pragma kgen for status(status)
    for (int i = 0; i < N; i++)
        view.cells[i] = x[i];
    CHECK_EQUAL(status, expected);
    if (status != KGEN_OK)
        CHECK_CONTAINS(kgen_last_error(), "'view.cells' is ordinary host memory");
    double *from_one = x - 1;
#pragma kgen for status(status)
    for (int i = 1; i <= N; i++)
        from_one[i] = i;
    CHECK_EQUAL(status, KGEN_OK);
    CHECK_EQUAL(x[N - 1], N);
    free(view.cells);
}

static void copy_shifted(double *to, const double *from)
{
#pragma kgen for
    for (int i = 1; i < N; i++)
        to[i] = from[i - 1];
}

int main(int argc, char **argv)
{
    (void)argv;
    void *x = NULL;
    REQUIRE_OK(kgen_malloc_managed(&x, N * sizeof(double)));
    if (argc > 1)
        copy_shifted(x, x);
    check_bounds(x, 0, 300);
    check_variables(x);
    int counts[4] = {0, 0, 4, 0};
    check_changed_bound(counts, &counts[2]);
    check_changed_member(x);
    check_update(x);
    check_reach(x);
    CHECK_OK(kgen_free(x));
    return check_finish();
}
