// The easing curves that are too long to inline. Their constants are those that game makers know from Robert Penner's.
#include "tween/easing.h"

#include <math.h>
#include <tecs/math.h>

// A ball that falls, and bounces three times, each a quarter as high as before. It first lands at 1 in these units.
static double bounce_out(double t)
{
    double time = t * 2.75;
    double peak_time = time < 1 ? 0 : time < 2 ? 1.5 : time < 2.5 ? 2.25 : 2.625;
    double half_flight = time < 1 ? 1 : time < 2 ? 0.5 : time < 2.5 ? 0.25 : 0.125;
    return 1 - half_flight * half_flight + (time - peak_time) * (time - peak_time);
}

static double exponential(double t)
{
    return t > 0 ? tecs_exp((t - 1) * 6.931471805599453) : 0; // doubles ten times
}

double tecs_ease_in_slow_family(ease_family family, double t)
{
    static const double overshoot = 1.70158; // by a tenth
    switch (family) {
    case QUART:
        return t * t * t * t;
    case QUINT:
        return t * t * t * t * t;
    case SINE:
        return 1 - tecs_cos(t * TECS_PI / 2);
    case EXPO:
        return exponential(t);
    case CIRC:
        return 1 - sqrt(1 - t * t);
    case BACK:
        return t * t * (t + overshoot * (t - 1));
    case ELASTIC:
        return exponential(t) * tecs_cos((1 - t) * 2 * TECS_PI / 0.3);
    case BOUNCE:
        return 1 - bounce_out(1 - t);
    default:
        return t;
    }
}

double tecs_ease_at(tecs_ease ease, double share)
{
    return share >= 1 ? 1 : share > 0 ? eased(ease, share) : 0;
}
