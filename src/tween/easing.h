// The easing curves. Each family is one curve that starts slowly, which is mirrored for "out" and for "in-out".
#pragma once

#include <tecs/tween.h>

typedef enum ease_family {
    QUAD,
    CUBIC,
    QUART,
    QUINT,
    SINE,
    EXPO,
    CIRC,
    BACK,
    ELASTIC,
    BOUNCE,
} ease_family;

double tecs_ease_in_slow_family(ease_family family, double t);

static inline double ease_in(ease_family family, double t)
{
    return family == QUAD ? t * t : family == CUBIC ? t * t * t : tecs_ease_in_slow_family(family, t);
}

// `t` is from 0 to 1.
static inline double eased(tecs_ease ease, double t)
{
    if (ease == TECS_EASE_LINEAR)
        return t;
    unsigned number = (unsigned)ease - TECS_EASE_IN_QUAD;
    ease_family family = number / 3;
    switch (TECS_EASE_IN_QUAD + number % 3) {
    case TECS_EASE_IN_QUAD:
        return ease_in(family, t);
    case TECS_EASE_OUT_QUAD:
        return 1 - ease_in(family, 1 - t);
    default:
        return t < 0.5 ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
    }
}
