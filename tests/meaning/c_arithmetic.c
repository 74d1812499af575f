/* Expressions that C++ would read otherwise. The driver compares them with C's own. NOLINTFILE */
// clang-format off
#include "c_arithmetic.h"

#include <stdbool.h>

#define PUT(...) (lines[n] = __LINE__, y[n++] = (double)(__VA_ARGS__))
#define LAST_COLOUR (k - 1)
#define HALF(a) (exp(a) / 2)
#define CALL(function, a) function(a)
#define ADD(a, b) a + b
#define WIDE_SUM (s.wide + s.wide)

enum { FIRST = 1U, SECOND = FIRST - 2 < 0 };
_Static_assert(sizeof 'a' == sizeof(int), "C's characters");
static const enum colour order[] = {2, 1, 0};

static double cbrt_of(double cbrt) { return cbrt; }
static enum colour next(enum colour from) { return (from + 1) % 3; }
static enum colour same(enum colour k) { return k; }

static int maths(struct inputs in, double *y, int *lines, int n)
{
    const float x = in.x;
    double whole;
    int exponent;
    PUT(abs(in.minus)); PUT(abs(-2.5f)); PUT(abs(in.minus * 1.0)); PUT(abs(in.big));
    PUT(abs((unsigned)in.minus_one)); PUT(sizeof abs(in.big));
    PUT(cos(x)); PUT((cos)(x)); PUT(pow(x, x)); PUT(pow(x, 3)); PUT(pow(2, x)); PUT(pow(x, 1.5));
    PUT(sqrt(x)); PUT(fabs(x) / 3); PUT(floor(x) / 3); PUT(fmax(x, x) / 3); PUT(fma(x, x, x));
    PUT(modf(x, &whole) / 3); PUT(frexp(x, &exponent) / 3); PUT(ldexp(x, 200));
    PUT(nextafter(x, 2 * x) == x + 0x1p-52); PUT(atan2(x, in.minus)); PUT(exp(x * 100));
    PUT(sizeof cos(x)); PUT(sizeof cosf(1.0)); PUT(fabsf(0.1)); PUT(cbrt_of(cbrt(x)));
    PUT(HALF(x)); PUT(HALF(in.zero)); PUT(CALL(log, x)); PUT(WAVE(x)); PUT(in_header(x));
    PUT(isinf(in.minus / in.zero)); PUT(sizeof isnan(x));
    const float root = sqrt(x);
    PUT(root);
    return n;
}

static int enums(struct inputs in, double *y, int *lines, int n)
{
    static const int table[] = {1, 2, 3};
    enum colour k = 0;
    enum colour beyond = in.minus_one, colours[2] = {in.zero, GREEN};
    Side side = in.minus_one;
    k = in.zero;
    PUT(k - 1 < 0); PUT(k - 1); PUT(-1 < k); PUT((k - 1) / 2); PUT((k - 2) >> 1); PUT(~k);
    PUT(k + in.minus_one); PUT((k + 1) * 0.5); PUT(-(k + 1)); PUT(colours[0] - 1 > 0);
    PUT(RED - 1 < 0); PUT(SECOND); PUT(side - 1 < 0);
    PUT((in.zero ? RED : GREEN) - 2 < 0); PUT((in.zero ? RED : k) - 2 < 0); PUT(in.zero ? k : -1);
    PUT(beyond); PUT((long)beyond); PUT(beyond < BLUE); PUT(beyond / 2); PUT(beyond + 1L);
    PUT(k ?: -1); PUT(same(k) - 1 < 0); PUT((enum colour)in.zero - 1 < 0); PUT(same(7)); PUT(next(BLUE));
    PUT(LARGER(k, in.minus_one)); PUT(BEFORE(k)); PUT(BEFORE(in.x)); PUT(LAST_COLOUR);
    PUT(ldexp(in.x, k - 1) / 3); PUT(abs(k - 1)); PUT(sqrt(k - 1)); PUT(order[in.zero]); PUT(harmless(GREEN, table));
    PUT(ONCE_LARGER(RED, in.minus_one) - 1 < 0); PUT(ONCE_LARGER('a', in.zero));
    int share = -6;
    share /= next(GREEN + in.zero - 1) + 1;
    PUT(share);
    const double listed[] = {k - 1};
    PUT(listed[0]);
    k++; PUT(k);
    k += 5; PUT(k);
    k |= 8; PUT(--k - 20 < 0);
    k = BOTH_COLOURS; PUT(k);
    for (k = RED; k <= BLUE; k++)
        PUT(k == GREEN);
    return n;
}

static int bit_fields(struct inputs in, double *y, int *lines, int n)
{
    struct fields s = {0};
    s.wide = 0xffffffffffUL + in.zero;
    s.signed_wide = in.minus_one;
    s.colour = BLUE + in.zero;
    PUT(s.narrow - 1); PUT(s.word - 1); PUT(s.three - 1); PUT(s.colour - 3); PUT(s.colour);
    PUT(s.whole - 1); PUT(s.flag - 1); PUT(s.three++ - 1); PUT(s.narrow++ - 1);
    PUT((s.three = 0) - 1); PUT((in.zero ? s.three : 0) - 1); PUT((in.zero ? s.narrow : s.three) - 1);
    PUT(s.wide + 1); PUT(s.wide << 8); PUT(~s.wide); PUT(-s.wide); PUT(s.wide * 3 / 2);
    PUT((ADD(s.wide, 2))); PUT(WIDE_SUM); PUT(s.wide == in.minus_one); PUT(s.wide / in.minus_one); PUT(s.wide + 1UL);
    PUT(s.wide > s.signed_wide); PUT(s.wide - 0x10000000000); PUT(s.wide + 1 > -1L);
    PUT(s.wide | in.minus_one); PUT(in.zero ? s.wide : -1); PUT(s.wide >> 4);
    return n;
}

static int sizes(struct inputs in, double *y, int *lines, int n)
{
    char a = 1, b = 2, text[20] = "";
    PUT(sizeof 'a'); PUT(sizeof(a < b)); PUT(sizeof(!a)); PUT(sizeof(a && b)); PUT(sizeof !a * 2);
    PUT(sizeof(a ? a : b)); PUT(sizeof((void)0, text)); PUT(sizeof(a ? text : text));
    PUT(sizeof((void)0, a)); PUT(sizeof(RED)); PUT(sizeof(true)); PUT(SIZE_OF('a'));
    PUT(SIZE_OF(a == b)); PUT(SIZE_OF(a)); PUT(__alignof__('a')); PUT(sizeof(a = b));
    __typeof__(a < b) five = 5;
    __typeof__('a') large = 300 + in.zero;
    __typeof__(RED) signed_one = GREEN;
    PUT(five); PUT(large); PUT(signed_one - 2 < 0); PUT((__typeof__(!a))7); PUT(text[0]);
    return n;
}

static int headers(struct inputs in, double *y, int *lines, int n)
{
    enum colour k = in.zero, beyond = in.minus_one;
    struct fields s = {0};
    double stored = 0;
    s.wide = 0xffffffffffUL + in.zero;
    PUT(differs(k, s)); PUT(differs(beyond, s)); PUT(repeated_float(in.x, k)); PUT(repeated_double(in.x, k));
    store_double(&stored, in.x); PUT(stored);
    PUT(LARGER(s.three, 0x80000000)); PUT(LARGER(beyond, k)); PUT(LARGER(LARGER(k, beyond), 3) - 1);
    PUT(ONCE_LARGER(beyond, k)); PUT(ONCE_LARGER(beyond, 1)); PUT(div(in.big, 2L).quot);
    k = LARGER(k, BLUE); PUT(k);
    switch (beyond) {
    case -1: PUT(1); break;
    default: PUT(2);
    }
    return n;
}

#define HAS_C99 (__STDC_VERSION__ >= 199901L)
static int branches(double *y, int *lines, int n)
{
    PUT(STANDARD);
#ifdef __cplusplus
    PUT(1);
#else
    PUT(2);
#endif
#if HAS_C99
    PUT(3);
#endif
    return n;
}

/* C lets it end without a value, as long as none is used. */
static int finish(int *count, int n)
{
    if (n < 0)
        return -1;
    *count = n;
}

#pragma kgen kernel
void evaluate(int i, struct inputs in, double *y, int *lines, int *count)
{
    const int n = sizes(in, y, lines, bit_fields(in, y, lines, enums(in, y, lines, maths(in, y, lines, i))));
    finish(count, branches(y, lines, headers(in, y, lines, n)));
}

double on_host(float x)
{
    const enum colour k = x < 0;
    return cos(x) + (k - 1) + sizeof 'a';
}
