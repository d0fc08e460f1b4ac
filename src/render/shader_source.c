#include "render/shader_source.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

// clang-format off
static const char common[] = {
#include "common.glsl.inc"
}, quad[] = {
#include "quad.glsl.inc"
}, surface[] = {
#include "surface.glsl.inc"
}, blend[] = {
#include "blend.glsl.inc"
}, screen[] = {
#include "screen.glsl.inc"
}, cull[] = {
#include "cull.glsl.inc"
}, drawable_vertex[] = {
#include "drawable_vertex.glsl.inc"
}, drawable[] = {
#include "drawable.glsl.inc"
}, enlarge[] = {
#include "enlarge.glsl.inc"
}, effect[] = {
#include "effect.glsl.inc"
}, canvas[] = {
#include "canvas.glsl.inc"
}, light_vertex[] = {
#include "light_vertex.glsl.inc"
}, light[] = {
#include "light.glsl.inc"
}, shadow[] = {
#include "shadow.glsl.inc"
}, bloom[] = {
#include "bloom.glsl.inc"
};
// clang-format on

// The files that make up each stage.
static const char *const files[SHADER_COUNT][STAGE_COUNT][MOST_PARTS] = {
    [SHADER_CULL] = {[STAGE_COMPUTE] = {common, quad, cull}},
    [SHADER_DRAWABLE] = {[STAGE_VERTEX] = {common, quad, drawable_vertex}, {common, surface, blend, drawable}},
    [SHADER_ENLARGE] = {[STAGE_VERTEX] = {screen}, {enlarge}},
    [SHADER_EFFECT] = {[STAGE_VERTEX] = {screen}, {common, surface, effect}},
    [SHADER_CANVAS] = {[STAGE_VERTEX] = {screen}, {canvas}},
    [SHADER_LIGHT] = {[STAGE_VERTEX] = {common, light_vertex}, {common, light}},
    [SHADER_SHADOW] = {[STAGE_VERTEX] = {screen}, {common, shadow}},
    [SHADER_BLOOM] = {[STAGE_VERTEX] = {screen}, {common, bloom}},
};

// The engine's functions and globals that a material might well have too. They get a prefix, since both are linked.
static const char *const plain_names[] = {
    "TAU",        "ADD",        "MULTIPLY",   "SCREEN",        "OVERLAY",   "DARKEN",     "LIGHTEN",    "COLOR_DODGE",
    "COLOR_BURN", "HARD_LIGHT", "SOFT_LIGHT", "DIFFERENCE",    "EXCLUSION", "SUBTRACT",   "FLIP_X",     "FLIP_Y",
    "has",        "to_linear",  "to_srgb",    "decode_normal", "straight",  "hard_light", "soft_light", "mixed",
    "blended",    "top_down",   "spot",       "region",        "measures",  "tint",       "directions", "occluder"};

tecs_shader_source tecs_shader_source_of(tecs_shader shader, tecs_shader_stage stage, uint32_t features)
{
#define NAME_OF(feature) #feature,
    static const char *const feature_names[] = {FEATURES(NAME_OF)};
    tecs_shader_source source = {0};
    memcpy(source.parts, files[shader][stage], sizeof files[shader][stage]);
    char *at = source.head, *end = at + sizeof source.head;
    at += snprintf(at, end - at, "#version %d core\n", stage == STAGE_COMPUTE ? 430 : 330);
    for (int bit = 0; bit < FEATURE_COUNT; bit++)
        at += snprintf(at, end - at, "#define %s %u\n", feature_names[bit], features >> bit & 1);
    for (size_t i = 0; features & FEATURE_MATERIAL && i < COUNT_OF(plain_names); i++)
        at += snprintf(at, end - at, "#define %s tecs_%s\n", plain_names[i], plain_names[i]);
    return source;
}

tecs_shader_source tecs_material_source(const char *glsl)
{
    return (tecs_shader_source){"#version 330 core\n", {surface, "#line 1\n", glsl}};
}
