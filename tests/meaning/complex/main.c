/* Compares each kernel of waves.c with the same function as the C compiler reads it. */
#include "check.h"
#include "waves.kgen.h"

#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#include "waves.c" // NOLINT(bugprone-suspicious-include)

#include <float.h>

enum { QUOTIENT = 1, POWER = 2 };
enum { EDGES = 18, COUNT = EDGES * EDGES * EDGES, FEW = 300, ROOM = COUNT * FUNCTIONS };

static scalar input[2 * COUNT], expected[ROOM], actual[ROOM];
static scalar *device_input, *device_output;

static void upload(scalar *to, const scalar *from, size_t count)
{
    REQUIRE_OK(kgen_copy(NULL, to, from, count * sizeof *to));
    REQUIRE_OK(kgen_sync(NULL));
}

static bool is_infinite(scalar z)
{
    return isinf(creal(z)) || isinf(cimag(z));
}

static bool is_same_part(double a, double b, double margin)
{
    return isnan(b) ? isnan(a) : a == b || fabs(a - b) <= margin;
}

/* The error is relative to the whole number. C says only that an infinite one stays infinite. */
static bool is_near(scalar a, scalar b, double tolerance, double least)
{
    if (is_infinite(b))
        return is_infinite(a);
    const double margin = tolerance * fmax(least, fmax(fabs(creal(b)), fabs(cimag(b))));
    return is_same_part(creal(a), creal(b), margin) && is_same_part(cimag(a), cimag(b), margin);
}

static void compare(const char *name, int count, double tolerance)
{
    upload(actual, device_output, (size_t)count);
    for (int n = 0; n < count; n++)
        CHECK_THAT(is_near(actual[n], expected[n], tolerance, 1), "%s[%d] is %g%+gi, not %g%+gi",
                   name, n, creal(actual[n]), cimag(actual[n]), creal(expected[n]),
                   cimag(expected[n]));
}

static void test_places(void)
{
    uint64_t seed = 1;
    for (int i = 0; i < FEW; i++) {
        const double real = 4 * random_unit(&seed) - 2;
        expected[i] = input[i] = CMPLX(real, 4 * random_unit(&seed) - 2);
    }
    upload(device_input, input, FEW);
    upload(device_output, input, FEW);
    CHECK_OK(square_launch(NULL, kgen_upto(FEW), (double *)device_output));
    CHECK_OK(axpy_launch(NULL, kgen_upto(FEW), 2 - 3 * I, 4 + 5 * I, device_input, device_output));
    for (int i = 0; i < FEW; i++) {
        square(i, (double *)expected);
        axpy(i, 2 - 3 * I, 4 + 5 * I, input, expected);
    }
    compare("square, then axpy", FEW, 1e-14);

    float complex narrow[FEW];
    float complex *device_narrow = (float complex *)device_output;
    for (int i = 0; i < FEW; i++)
        narrow[i] = (float complex)input[i];
    REQUIRE_OK(kgen_copy(NULL, device_narrow, narrow, sizeof narrow));
    REQUIRE_OK(kgen_copy(NULL, device_narrow + FEW, narrow, sizeof narrow));
    CHECK_OK(staged_launch(NULL, kgen_upto(FEW), device_narrow + FEW, device_narrow));
    REQUIRE_OK(kgen_copy(NULL, narrow, device_narrow, sizeof narrow));
    REQUIRE_OK(kgen_sync(NULL));
    for (int i = 0; i < FEW; i++) {
        const float complex x = (float complex)input[i];
        float complex y = x;
        staged(0, &x, &y);
        CHECK(is_near(narrow[i], y, 1e-5, 1));
    }

    double complex sum = 0;
    float complex product = 1;
    for (int i = 0; i < FEW; i++)
        totals(i, input, &sum, &product);
    double complex launched_sum = 7;
    float complex launched_product = 7;
    CHECK_OK(totals_launch(NULL, kgen_upto(FEW), device_input, &launched_sum, &launched_product));
    REQUIRE_OK(kgen_sync(NULL));
    CHECK(is_near(launched_sum, sum, 1e-12, 1));
    CHECK(is_near(launched_product, product, 1e-4, 1));

    Wave wave = {3, 1 + I, {2 * I, 5 - I}, device_input};
    CHECK_OK(mixed_launch(NULL, kgen_upto(FEW), wave, device_output));
    wave.samples = input;
    for (int i = 0; i < FEW; i++)
        mixed(i, wave, expected);
    compare("mixed", FEW * MIXED_RESULTS, 2e-5);
}

/* Zeros too: they choose the side of a branch cut. */
static bool has_same_signs(scalar a, scalar b)
{
    return !signbit(creal(a)) == !signbit(creal(b)) && !signbit(cimag(a)) == !signbit(cimag(b));
}

/* cpow magnifies every rounding of its exponent. */
static bool is_tame(scalar z)
{
    return cabs(z) > 0.1 && cabs(z) < 10;
}

static void test_functions(bool is_float)
{
    const double most = is_float ? 0x1.ep127 : 0x1.ep1023;
    const double least = is_float ? FLT_MIN : DBL_MIN;
    const double overflows_exp = is_float ? 89 : 710;
    const double edges[EDGES] = {0,    -0.0,      1,     -1,         0.375,         -0.625,
                                 2.5,  -3,        25,    0x1p-20,    overflows_exp, -0x1p40,
                                 most, -most / 3, least, -least / 8, INFINITY,      NAN};
    for (size_t i = 0; i < COUNT; i++) {
        input[2 * i] = CMPLX(edges[i % EDGES], edges[i / EDGES % EDGES]);
        input[2 * i + 1] = CMPLX(edges[i / EDGES / EDGES], edges[i * i / 7 % EDGES]);
        (is_float ? functionsf : functions)((int)i, input, expected);
    }
    upload(device_input, input, COUNT * (size_t)2);
    CHECK_OK((is_float ? functionsf_launch : functions_launch)(NULL, kgen_upto(COUNT), device_input,
                                                               device_output));
    upload(actual, device_output, ROOM);
    for (size_t n = 0; n < ROOM; n++) {
        const size_t function = n % FUNCTIONS;
        const scalar z = input[n / FUNCTIONS * 2];
        const scalar w = input[n / FUNCTIONS * 2 + 1];
        /* The C library's own quotient overflows too early. */
        if (function == QUOTIENT) {
            const long double complex exact = (long double complex)z / w;
            expected[n] = is_float ? (float complex)exact : (double complex)exact;
        }
        if ((function == POWER && !(is_tame(z) && is_tame(w))) ||
            (function > POWER && n / FUNCTIONS >= (size_t)EDGES * EDGES))
            continue;
        CHECK_THAT(
            is_near(actual[n], expected[n], is_float ? 1e-5 : 2e-14, least) &&
                (function <= POWER || !isfinite(cabs(z)) || has_same_signs(actual[n], expected[n])),
            "function %zu of %g%+gi and %g%+gi is %g%+gi, not %g%+gi", function, creal(z), cimag(z),
            creal(w), cimag(w), creal(actual[n]), cimag(actual[n]), creal(expected[n]),
            cimag(expected[n]));
    }
}

int main(void)
{
    REQUIRE_OK(kgen_malloc((void **)&device_input, sizeof input));
    REQUIRE_OK(kgen_malloc((void **)&device_output, sizeof actual));
    test_places();
    test_functions(false);
    test_functions(true);
    CHECK_OK(kgen_free(device_input));
    CHECK_OK(kgen_free(device_output));
    return check_finish();
}
