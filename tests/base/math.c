// The engine's elementary functions agree with the C library's, and give the same bits everywhere.
#include <setjmp.h>
#include <stdarg.h>

#include "base/array.h"
#include "base/hash.h"

#include <cmocka.h>
#include <math.h>
#include <tecs/math.h>

enum {
    SAMPLES = 20000
};

static uint64_t seed;

static double between(double low, double high)
{
    return low + (high - low) * (double)(tecs_hash_word(tecs_hash_word(++seed)) >> 11) * 0x1p-53;
}

static void assert_near(double found, double expected, double tolerance)
{
    if (!(found == expected || (isnan(found) && isnan(expected)) ||
          (isfinite(expected) && fabs(found - expected) <= tolerance * fabs(expected))))
        fail_msg("%.17g is not %.17g", found, expected);
}

static void results_are_near_those_of_the_c_library(void **state)
{
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        double angle = i % 2 ? between(-7, 7) : between(-1e4, 1e4), unit = between(-1, 1);
        double x = between(-600, 600), y = between(-50, 50), positive = exp(x);
        assert_near(tecs_sin(angle), sin(angle), 1e-15);
        assert_near(tecs_cos(angle), cos(angle), 1e-15);
        assert_near(tecs_tan(angle), tan(angle), 1e-15);
        assert_near(tecs_asin(unit), asin(unit), 1e-15);
        assert_near(tecs_acos(unit), acos(unit), 1e-15);
        assert_near(tecs_atan2(y, x), atan2(y, x), 1e-15);
        assert_near(tecs_hypot(x, y), hypot(x, y), 1e-15);
        assert_near(tecs_exp(x), positive, 1e-15);
        assert_near(tecs_log2(positive), log2(positive), 1e-15);
        assert_near(tecs_log2(1 + unit), log2(1 + unit), 1e-15);
        assert_near(tecs_pow(fabs(x), y), pow(fabs(x), y), 1e-12);
        assert_near(tecs_pow(unit * 2, round(x / 6)), pow(unit * 2, round(x / 6)), 1e-12);
    }
    assert_near(tecs_sin(1e9), sin(1e9), 1e-6);
}

static void special_values_are_those_of_the_c_library(void **state)
{
    (void)state;
    static const double values[] = {0, 1, -1, 2, -2, 0.5, -0.5, 101, -101, 2000, -2000, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        double x = values[i];
        assert_near(tecs_sin(x), sin(x), 1e-15);
        assert_near(tecs_acos(x), acos(x), 1e-15);
        assert_near(tecs_exp(x), exp(x), 1e-15);
        assert_near(tecs_log2(x), log2(x), 1e-15);
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            assert_near(tecs_atan2(x, values[j]), atan2(x, values[j]), 1e-15);
            assert_near(tecs_pow(x, values[j]), pow(x, values[j]), 1e-12);
        }
    }
    assert_true(tecs_pow(10, 3) == 1000 && tecs_log2(1024) == 10 && tecs_cos(0) == 1 && tecs_exp(0) == 1);
}

// Players' recordings depend on these bits.
static void results_never_change(void **state)
{
    (void)state;
    uint64_t hash = seed = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double x = between(-40, 40), y = between(-1, 1);
        double results[] = {tecs_sin(x),      tecs_cos(x),      tecs_tan(x), tecs_asin(y),       tecs_acos(y),
                            tecs_atan2(y, x), tecs_hypot(x, y), tecs_exp(x), tecs_log2(fabs(x)), tecs_pow(fabs(y), x)};
        hash = tecs_hash_word(hash) + tecs_hash(results, sizeof results);
    }
    assert_int_equal(hash, 0xb2cd13f470241952U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_are_near_those_of_the_c_library),
                                       cmocka_unit_test(special_values_are_those_of_the_c_library),
                                       cmocka_unit_test(results_never_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
