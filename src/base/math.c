// Elementary functions made of the operations that IEEE 754 defines exactly. Each brings its argument into a small
// range, and sums a Taylor series there. Recordings depend on every bit of the results, so do not reorder the sums.
#include "base/array.h"

#include <math.h>
#include <stdlib.h>
#include <tecs/math.h>

#define LN2 0.69314718055994530942

// terms[0] + terms[1] * x + terms[2] * x * x ...
#define POLYNOMIAL(x, terms) polynomial(x, terms, COUNT_OF(terms))

static inline double polynomial(double x, const double *terms, size_t count)
{
    double sum = terms[count - 1];
#pragma GCC unroll 16
    for (size_t i = count - 1; i > 0; i--)
        sum = sum * x + terms[i - 1];
    return sum;
}

// For numbers below 2^31.
static int nearest_int(double x)
{
    return (int)(x + copysign(0.5, x));
}

// ---- Angles ----

tecs_point tecs_unit_vector(double angle)
{
    static const double sine_terms[] = {-1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
                                        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    static const double cosine_terms[] = {-1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
                                          -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    // A quarter turn in three parts. The first two have 33 bits, so their products with fewer than 2^20 turns are
    // exact.
    static const double quarter_turn[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};

    if (!isfinite(angle))
        return (tecs_point){NAN, NAN};
    if (fabs(angle) > 1e6) // the error of this is less than the rounding of such an angle
        angle = fmod(angle, 2 * TECS_PI);
    int quarters = nearest_int(angle * (2 / TECS_PI));
    double rest = angle - quarters * quarter_turn[0] - quarters * quarter_turn[1] - quarters * quarter_turn[2];
    double square = rest * rest;
    double sine = rest + rest * square * POLYNOMIAL(square, sine_terms);
    double cosine = 1 + square * POLYNOMIAL(square, cosine_terms);
    const double cycle[] = {sine, cosine, -sine, -cosine};
    return (tecs_point){cycle[(quarters + 1) & 3], cycle[quarters & 3]};
}

double tecs_sin(double angle)
{
    return tecs_unit_vector(angle).y;
}

double tecs_cos(double angle)
{
    return tecs_unit_vector(angle).x;
}

double tecs_tan(double angle)
{
    tecs_point direction = tecs_unit_vector(angle);
    return direction.y / direction.x;
}

// For a slope from 0 to 1: the angle of the nearest quarter, plus the small angle between the two.
static double angle_of_slope(double slope)
{
    static const double angles[] = {0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680,
                                    TECS_PI / 4};
    static const double terms[] = {-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    int quarters = nearest_int(slope * 4);
    double nearest = quarters / 4.0, rest = (slope - nearest) / (1 + slope * nearest), square = rest * rest;
    return angles[quarters] + (rest + rest * square * POLYNOMIAL(square, terms));
}

double tecs_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabs(y), run = fabs(x);
    double angle = rise == 0     ? 0
                   : rise == run ? TECS_PI / 4
                   : rise < run  ? angle_of_slope(rise / run)
                                 : TECS_PI / 2 - angle_of_slope(run / rise);
    return copysign(signbit(x) ? TECS_PI - angle : angle, y);
}

double tecs_asin(double x)
{
    return tecs_atan2(x, sqrt((1 - x) * (1 + x)));
}

double tecs_acos(double x)
{
    return tecs_atan2(sqrt((1 - x) * (1 + x)), x);
}

// ---- Lengths and powers ----

double tecs_hypot(double x, double y)
{
    return sqrt(x * x + y * y);
}

// e^rest * 2^doublings, for a rest within half of ln 2.
static double scaled_exp(double rest, int doublings)
{
    static const double terms[] = {1.0 / 2,       1.0 / 6,        1.0 / 24,        1.0 / 120,
                                   1.0 / 720,     1.0 / 5040,     1.0 / 40320,     1.0 / 362880,
                                   1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
    return ldexp(1 + (rest + rest * rest * POLYNOMIAL(rest, terms)), doublings);
}

// Beyond this, a power of e or of 2 is zero or infinite.
static const double largest_exponent = 1100;

double tecs_exp(double x)
{
    static const double ln2[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33}; // in two parts, like the quarter turn
    if (!(fabs(x) < largest_exponent))
        return x < 0 ? 0 : x * INFINITY;
    int doublings = nearest_int(x / LN2);
    return scaled_exp(x - doublings * ln2[0] - doublings * ln2[1], doublings);
}

double tecs_log2(double x)
{
    static const double terms[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                   1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest * rest < 0.5) {
        rest *= 2;
        doublings--;
    }
    double ratio = (rest - 1) / (rest + 1); // ln(rest) is twice the inverse hyperbolic tangent of this
    return doublings + 2 / LN2 * ratio * POLYNOMIAL(ratio * ratio, terms);
}

static double whole_power(double base, int exponent)
{
    double power = 1;
    for (int bits = abs(exponent); bits; bits /= 2) {
        if (bits % 2)
            power *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / power : power;
}

double tecs_pow(double base, double exponent)
{
    bool is_whole = exponent == floor(exponent);
    if (is_whole && fabs(exponent) <= 64) // so that 10 to the 3 is exactly 1000
        return whole_power(base, (int)exponent);
    if (base < 0 && isfinite(base) && !is_whole)
        return NAN;
    double sign = base < 0 && fabs(fmod(exponent, 2)) == 1 ? -1 : 1;
    double doublings = fabs(base) == 1 ? 0 : exponent * tecs_log2(fabs(base));
    if (!(fabs(doublings) < largest_exponent))
        return sign * (doublings < 0 ? 0 : doublings * INFINITY);
    int whole = nearest_int(doublings);
    return sign * scaled_exp((doublings - whole) * LN2, whole);
}
