/* Every form of `#pragma omp atomic`. atomics_main.cpp includes this for the serial results.
 * NOLINTFILE: clang-tidy knows only the older forms. */
#include "atomics.h"
#include "atomics_simd.h"

#define ATOMIC _Pragma("omp atomic")
#define PRAGMA(words) _Pragma(#words)
#define OMP(words) PRAGMA(omp words)
#define BIN(k) s->bins[(k) % 4]
#define EACH_OF(k, n) _Pragma("omp simd") for (int k = 0; k < (n); k++)

#ifdef _OPENMP
#define MAYBE_ATOMIC _Pragma("omp atomic")
#define MAYBE(words) PRAGMA(omp words)
#else
#define MAYBE_ATOMIC
#define MAYBE(words)
#endif

static void add_to(int *sum, int value)
{
#pragma omp atomic
    *sum += value;
}

#pragma kgen kernel
void update(int i, struct State *s)
{
    int own = 0;
    add_to(&own, 2);
    add_to(&s->through_helper, own);
#pragma omp atomic
    s->steps++;
#pragma omp atomic update
    --s->down;
#pragma omp atomic seq_cst
    s->wide -= i;
#pragma omp atomic
    s->real += 0.25;
#pragma omp atomic
    s->single = (s->single - 0.5);
#pragma omp atomic
    s->truncated -= 0.5;
#pragma omp atomic
    s->product *= 2U * (unsigned)i + 1;
#pragma omp atomic
    s->mirrored = 7 - s->mirrored;
#pragma omp atomic
    s->chained = s->chained + i - 1;
#pragma omp atomic
    s->bits |= 1ULL << i % 64;
#pragma omp atomic
    s->mask = ~(1U << i % 20) & s->mask;
#pragma omp atomic
    s->parity ^= i * 31;
#pragma omp atomic
    s->bytes[i % 3] += 3;
#pragma omp atomic
    s->shorts[i % 2]--;
    if (i < 10)
#pragma omp atomic
        s->shifted <<= 1;
    else if (i < 15)
#pragma omp atomic
        s->divided /= 3;
    else
        ATOMIC BIN(i) += 1;
    _Pragma("omp atomic") BIN(i) = BIN(i) + 2;
    OMP(atomic update)
    s->by_macro += 2;
#ifdef _OPENMP
#pragma omp atomic
#endif
    s->guarded += 1;
#if defined(USE_OPENMP)
#pragma omp atomic
#elif defined(_OPENACC)
#pragma acc atomic
#endif
    s->guarded += 2;
    MAYBE_ATOMIC
    s->guarded += 4;
    MAYBE(atomic update)
    s->guarded += 8;
#pragma omp atomic write
    s->flag = true;
#pragma omp atomic compare
    if (s->greatest < i % 1000) {
        s->greatest = i % 1000;
    }
#pragma omp atomic compare
    s->least = s->least > -i ? -i : s->least;
}

/* Each capture hands out tickets, and every ticket must be given once. */
#pragma kgen kernel
void capture(int i, struct State *s, int *given)
{
    long ticket[FORMS];
    int calls = 0;
#pragma omp atomic capture
    ticket[0] = s->next[0]++;
#pragma omp atomic capture acq_rel
    ticket[1] = ++s->next[1];
#pragma omp atomic capture
    ticket[2] = s->next[2] += ++calls;
#pragma omp atomic capture
    ticket[3] = s->next[3] = ++calls - 1 + s->next[3];
#pragma omp atomic capture
    {
        ticket[4] = s->next[4];
        s->next[4] += 1;
    }
#pragma omp atomic capture
    {
        s->next[5]++;
        ticket[5] = s->next[5];
    }
#pragma omp atomic capture
    {
        ticket[6] = s->next[6];
        s->next[6] = i + 1;
    }
    for (bool has_won = false; !has_won;) {
#pragma omp atomic read
        ticket[7] = s->next[7];
        const long next = ticket[7] + 1;
#pragma omp atomic compare capture
        {
            has_won = s->next[7] == ticket[7];
            if (has_won) {
                s->next[7] = next;
            }
        }
    }
    for (int form = 0; form < FORMS; form++)
#pragma omp atomic
        given[form * (TICKETS + 1) + ticket[form]] += calls - 1;
}

/* Each round needs the one before, so a compiler that believed these directives would go wrong. */
#pragma kgen kernel
void carry(int i, int distance, int *rows)
{
    int *row = rows + i * ROWS * ROW;
#pragma omp simd
    for (int k = 0; k < ROW - 1; k++)
        row[k + distance] = row[k] + 1;
    row += ROW;
    EACH_OF(k, ROW - 1) row[k + distance] = row[k] + 1;
    row += ROW;
    ALONG_ROW(k) row[k + distance] = row[k] + 1;
    carry_in_header(row + ROW, distance);
}

/* No kernel reaches this. */
void clear(int n, int *x)
{
#pragma omp parallel for
    for (int k = 0; k < n; k++)
        x[k] = 0;
}
