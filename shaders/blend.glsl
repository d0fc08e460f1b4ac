// The blend modes, as in the W3C's "Compositing and Blending", which Tiled follows too.

#if BACKDROP
vec3 hard_light(vec3 below, vec3 above)
{
    return mix(2.0 * below * above, 1.0 - 2.0 * (1.0 - below) * (1.0 - above), greaterThan(above, vec3(0.5)));
}

vec3 soft_light(vec3 below, vec3 above)
{
    vec3 lighter = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below), greaterThan(below, vec3(0.25)));
    return below + (2.0 * above - 1.0) * mix(below * (1.0 - below), lighter - below, greaterThan(above, vec3(0.5)));
}

vec3 mixed(int mode, vec3 below, vec3 above)
{
    return mode == TECS_BLEND_OVERLAY       ? hard_light(above, below)
           : mode == TECS_BLEND_DARKEN      ? min(below, above)
           : mode == TECS_BLEND_LIGHTEN     ? max(below, above)
           : mode == TECS_BLEND_COLOR_DODGE ? min(below / max(1.0 - above, 1e-6), 1.0)
           : mode == TECS_BLEND_COLOR_BURN  ? 1.0 - min((1.0 - below) / max(above, 1e-6), 1.0)
           : mode == TECS_BLEND_HARD_LIGHT  ? hard_light(below, above)
           : mode == TECS_BLEND_SOFT_LIGHT  ? soft_light(below, above)
           : mode == TECS_BLEND_DIFFERENCE  ? abs(below - above)
           : mode == TECS_BLEND_EXCLUSION   ? below + above - 2.0 * below * above
                                 : below * above;
}

// What gives the mode's result when it is drawn normally. All three are premultiplied.
vec4 blended(int mode, vec4 below, vec4 above)
{
    vec3 own = min(straight(above).rgb, 1.0);
    return vec4(mix(own, mixed(mode, min(straight(below).rgb, 1.0), own), below.a), 1) * above.a;
}
#endif
