// The modes are those of the W3C's "Compositing and Blending", and three more. They round as Aseprite does, so that the
// game shows what the artist saw.
#include "assets/aseprite_blend.h"

#include "base/geometry.h"

#include <math.h>
#include <stdlib.h>

enum {
    ALPHA = 3,
    FULL = 255,
};

// ---- Modes that treat each channel by itself ----

static int screen(int a, int b)
{
    return a + b - tecs_scale_byte(a, b);
}

static int hard_light(int below, int above)
{
    return above < 128 ? tecs_scale_byte(below, 2 * above) : screen(below, 2 * above - FULL);
}

static int soft_light(int below, int above)
{
    double base = below / 255.0, light = 2 * (above / 255.0) - 1;
    double lightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    return (int)lround((base + light * (light <= 0 ? base * (1 - base) : lightest - base)) * FULL);
}

static int divide(int a, int b)
{
    return !a ? 0 : a >= b ? FULL : (a * FULL + b / 2) / b;
}

static int mix_channel(int below, int above, tecs_layer_blend mode)
{
    switch (mode) {
    case LAYER_BLEND_MULTIPLY:
        return tecs_scale_byte(below, above);
    case LAYER_BLEND_SCREEN:
        return screen(below, above);
    case LAYER_BLEND_OVERLAY:
        return hard_light(above, below); // NOLINT(readability-suspicious-call-argument): that is what overlay is
    case LAYER_BLEND_DARKEN:
        return smaller_int(below, above);
    case LAYER_BLEND_LIGHTEN:
        return larger_int(below, above);
    case LAYER_BLEND_COLOR_DODGE:
        return divide(below, FULL - above);
    case LAYER_BLEND_COLOR_BURN:
        return FULL - divide(FULL - below, above);
    case LAYER_BLEND_HARD_LIGHT:
        return hard_light(below, above);
    case LAYER_BLEND_SOFT_LIGHT:
        return soft_light(below, above);
    case LAYER_BLEND_DIFFERENCE:
        return abs(below - above);
    case LAYER_BLEND_EXCLUSION:
        return below + above - 2 * tecs_scale_byte(below, above);
    case LAYER_BLEND_ADDITION:
        return smaller_int(below + above, FULL);
    case LAYER_BLEND_SUBTRACT:
        return larger_int(below - above, 0);
    case LAYER_BLEND_DIVIDE:
        return divide(below, above);
    default:
        return above;
    }
}

// ---- Modes that take hue, saturation and luminosity from one colour or the other ----

typedef struct shade {
    double rgb[3], least, most, luminosity;
} shade;

static shade measure(double r, double g, double b)
{
    return (shade){{r, g, b}, fmin(r, fmin(g, b)), fmax(r, fmax(g, b)), 0.3 * r + 0.59 * g + 0.11 * b};
}

static shade shade_of(tecs_rgba color)
{
    return measure(color.channels[0] / 255.0, color.channels[1] / 255.0, color.channels[2] / 255.0);
}

// Stretches the channels away from the value `from`, which moves to `to`.
static shade stretch(shade s, double from, double to, double factor)
{
    return measure(to + (s.rgb[0] - from) * factor, to + (s.rgb[1] - from) * factor, to + (s.rgb[2] - from) * factor);
}

static tecs_rgba combine(tecs_rgba hue, tecs_rgba saturation, tecs_rgba luminosity)
{
    shade s = shade_of(hue), vivid = shade_of(saturation);
    double light = shade_of(luminosity).luminosity;
    s = stretch(s, s.least, 0, s.most > s.least ? (vivid.most - vivid.least) / (s.most - s.least) : 0);
    s = stretch(s, s.luminosity, light, 1);
    if (s.least < 0)
        s = stretch(s, light, light, light / (light - s.least));
    if (s.most > 1 && s.most > light)
        s = stretch(s, light, light, (1 - light) / (s.most - light));
    tecs_rgba color = {0};
    for (int i = 0; i < ALPHA; i++)
        color.channels[i] = (uint8_t)clamped((float)(s.rgb[i] * FULL), 0, FULL);
    return color;
}

// ---- Compositing ----

static tecs_rgba mix(tecs_rgba below, tecs_rgba above, tecs_layer_blend mode)
{
    if (mode >= LAYER_BLEND_HUE && mode <= LAYER_BLEND_LUMINOSITY)
        return combine(mode == LAYER_BLEND_HUE || mode == LAYER_BLEND_COLOR ? above : below,
                       mode == LAYER_BLEND_SATURATION || mode == LAYER_BLEND_COLOR ? above : below,
                       mode == LAYER_BLEND_LUMINOSITY ? above : below);
    for (int i = 0; i < ALPHA; i++)
        above.channels[i] = (uint8_t)mix_channel(below.channels[i], above.channels[i], mode);
    return above;
}

static tecs_rgba cover(tecs_rgba below, tecs_rgba above, int alpha)
{
    int total = screen(below.channels[ALPHA], alpha);
    for (int i = 0; i < ALPHA; i++)
        below.channels[i] = (uint8_t)(below.channels[i] + (above.channels[i] - below.channels[i]) * alpha / total);
    below.channels[ALPHA] = (uint8_t)total;
    return below;
}

static tecs_rgba fade(tecs_rgba from, tecs_rgba to, int share)
{
    for (int i = 0; i < ALPHA; i++)
        from.channels[i] = (uint8_t)(from.channels[i] + tecs_scale_byte(to.channels[i] - from.channels[i], share));
    return from;
}

void tecs_blend_row(tecs_rgba *below, const tecs_rgba *above, int count, tecs_layer_blend mode, int opacity)
{
    for (int i = 0; i < count; i++) {
        int alpha = tecs_scale_byte(above[i].channels[ALPHA], opacity), backing = below[i].channels[ALPHA];
        if (!alpha)
            continue;
        if (!backing || (alpha == FULL && mode == LAYER_BLEND_NORMAL)) {
            below[i] = above[i];
            below[i].channels[ALPHA] = (uint8_t)alpha;
        } else if (mode == LAYER_BLEND_NORMAL) {
            below[i] = cover(below[i], above[i], alpha);
        } else { // the mode counts only as far as there is something below
            tecs_rgba plain = cover(below[i], above[i], alpha);
            tecs_rgba mixed = cover(below[i], mix(below[i], above[i], mode), alpha);
            below[i] = fade(fade(plain, mixed, backing), mixed, tecs_scale_byte(backing, alpha));
        }
    }
}
