/* Solves a linear equation in bounded integers: the sum of coefficient * x over its terms must
 * equal a given number. The race checks use it to find two calls with the same address.
 *
 * The terms are taken from the largest coefficient down. Each x is limited to the values that leave
 * a remainder which the later terms can add up to, and which their greatest common divisor divides.
 * For 100*j + i = 205 with i in [0, 99], that leaves only j = 2. Where many values are left, only a
 * few samples are tried, so a solution can be missed. */
#include "equation.h"

#include <stdlib.h>

__extension__ typedef __int128 int128;

/* Sums and their differences stay far from overflow. */
static const int64_t largest_sum = INT64_C(1) << 60;

int64_t kgen_sample(int n, int64_t last)
{
    if (last < KGEN_SAMPLES)
        return n <= last ? n : -1;
    return n < 2 ? n : n < 4 ? last / 2 + n - 2 : last;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* The x for which a * x is 1, modulo a number that shares no factor with a. */
static int64_t inverse(int64_t a, int64_t modulus)
{
    int64_t rests[2] = {a, modulus};
    int64_t factors[2] = {1, 0};
    while (rests[1]) {
        const int64_t quotient = rests[0] / rests[1];
        const int64_t rest = rests[0] - quotient * rests[1];
        const int64_t factor = factors[0] - quotient * factors[1];
        rests[0] = rests[1], rests[1] = rest;
        factors[0] = factors[1], factors[1] = factor;
    }
    return factors[0] * rests[0];
}

static bool is_modest(int64_t sum)
{
    return sum > -largest_sum && sum < largest_sum;
}

bool kgen_prepare_equation(kgen_equation *equation)
{
    kgen_term *terms = equation->terms;
    for (int n = 1; n < equation->count; n++) {
        for (int at = n; at && llabs(terms[at].coefficient) > llabs(terms[at - 1].coefficient);
             at--) {
            const kgen_term larger = terms[at];
            terms[at] = terms[at - 1];
            terms[at - 1] = larger;
        }
    }
    terms[equation->count] = (kgen_term){0};
    for (int n = equation->count; n-- > 0;) {
        kgen_term *term = &terms[n];
        const bool rises = term->coefficient > 0;
        term->least = kgen_sum(term[1].least,
                               kgen_product(term->coefficient, rises ? term->low : term->high));
        term->greatest = kgen_sum(term[1].greatest,
                                  kgen_product(term->coefficient, rises ? term->high : term->low));
        term->divisor = common_divisor(llabs(term->coefficient), term[1].divisor);
        if (!is_modest(term->least) || !is_modest(term->greatest))
            return false;
    }
    return true;
}

/* `sum` must lie between term->least and term->greatest, and be a multiple of term->divisor. */
static bool solve_from(kgen_equation *equation, const kgen_term *term, int64_t sum)
{
    if (term == equation->terms + equation->count)
        return equation->accepts(equation->context);
    const int64_t coefficient = term->coefficient;
    const int64_t ends[] = {sum - term[1].greatest, sum - term[1].least};
    int64_t low = -kgen_floor_quotient(-ends[coefficient < 0], coefficient);
    int64_t high = kgen_floor_quotient(ends[coefficient > 0], coefficient);
    low = low > term->low ? low : term->low;
    high = high < term->high ? high : term->high;
    const int64_t period = term[1].divisor > term->divisor ? term[1].divisor / term->divisor : 1;
    if (period > 1) {
        const int128 one =
            (int128)(sum / term->divisor) * inverse(coefficient / term->divisor, period);
        low += (int64_t)(((one - low) % period + period) % period);
    }
    for (int n = 0; n < KGEN_SAMPLES && low <= high; n++) {
        const int64_t sample = kgen_sample(n, (high - low) / period);
        if (sample < 0 || equation->budget-- <= 0)
            return false;
        *term->solution = low + sample * period;
        if (solve_from(equation, term + 1, sum - coefficient * *term->solution))
            return true;
    }
    return false;
}

bool kgen_solve(kgen_equation *equation, int64_t sum)
{
    const kgen_term *all = equation->terms;
    return sum >= all->least && sum <= all->greatest &&
           (!all->divisor || sum % all->divisor == 0) && solve_from(equation, all, sum);
}
