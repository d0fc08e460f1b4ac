// Puts a shader together: constants from C, files from shaders/, and a material.
#include "render/shader_source.h"

#include "base/array.h"
#include "render/material.h"
#include "render/scene/shape_masks.h"
#include "render/shader_bindings.h"
#include "render/view/cull.h"
#include "render/view/draw_list.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_FILES = 5 // in one stage
};

// clang-format off
static const char common[] = {
#include "common.glsl.inc"
}, quad[] = {
#include "quad.glsl.inc"
}, surface[] = {
#include "surface.glsl.inc"
}, material_texture[] = {
#include "material_texture.glsl.inc"
}, cookie[] = {
#include "cookie.glsl.inc"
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
}, boxed_vertex[] = {
#include "boxed_vertex.glsl.inc"
}, boxed[] = {
#include "boxed.glsl.inc"
}, outputs[] = {
#include "outputs.glsl.inc"
}, stack_cells[] = {
#include "stack_cells.glsl.inc"
}, dense_cells[] = {
#include "dense_cells.glsl.inc"
}, dense_copy[] = {
#include "dense_copy.glsl.inc"
}, tile_stack_vertex[] = {
#include "tile_stack_vertex.glsl.inc"
}, tile_stack[] = {
#include "tile_stack.glsl.inc"
}, enlarge[] = {
#include "enlarge.glsl.inc"
}, effect[] = {
#include "effect.glsl.inc"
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
static const char *const files[SHADER_COUNT][STAGE_COUNT][MOST_FILES] = {
    [SHADER_CULL] = {[STAGE_COMPUTE] = {common, quad, cull}},
    [SHADER_DRAWABLE] = {[STAGE_VERTEX] = {common, quad, drawable_vertex}, {common, surface, blend, outputs, drawable}},
    [SHADER_BOXED] = {[STAGE_VERTEX] = {common, quad, drawable_vertex, boxed_vertex}, {outputs, boxed}},
    [SHADER_TILE_STACK] = {[STAGE_VERTEX] = {common, tile_stack_vertex}, {common, outputs, stack_cells, tile_stack}},
    [SHADER_DENSE_STACK] = {[STAGE_VERTEX] = {common, tile_stack_vertex}, {common, outputs, dense_cells, tile_stack}},
    [SHADER_DENSE_COPY] = {[STAGE_VERTEX] = {screen}, {common, stack_cells, dense_copy}},
    [SHADER_ENLARGE] = {[STAGE_VERTEX] = {screen}, {enlarge}},
    [SHADER_EFFECT] = {[STAGE_VERTEX] = {screen}, {common, surface, effect}},
    [SHADER_LIGHT] = {[STAGE_VERTEX] = {common, light_vertex}, {common, cookie, light}},
    [SHADER_SHADOW] = {[STAGE_VERTEX] = {screen}, {common, shadow}},
    [SHADER_BLOOM] = {[STAGE_VERTEX] = {screen}, {common, bloom}},
};

// The constants that C and GLSL share. `suffix` is "u" for a uint.
typedef struct shared_constant {
    const char *name, *suffix;
    uint32_t value;
} shared_constant;

#define SHARED_INT(name) {#name, "", name},
#define SHARED_UINT(name) {#name, "u", name},
#define SHARED_STYLE(name) SHARED_UINT(STYLE_##name)

// clang-format off
static const shared_constant constants[] = {
    STYLE_FLAG_NAMES(SHARED_STYLE)
    SHARED_UINT(TECS_TILE_FLIP_X) SHARED_UINT(TECS_TILE_FLIP_Y) SHARED_UINT(TECS_TILE_FLIP_DIAGONAL)
    SHARED_UINT(TECS_TILE_TURN_120) SHARED_UINT(TECS_TILE_ID)
    SHARED_INT(SEGMENT_QUADS) SHARED_INT(SEGMENTS_IN_GROUP) SHARED_UINT(SEGMENT_CHUNK) SHARED_UINT(SEGMENT_DISTANT)
    SHARED_INT(TECS_NEAREST) SHARED_INT(TECS_REPEAT) SHARED_INT(TECS_MIRROR) SHARED_INT(LIGHT_TEXELS)
    SHARED_INT(LIGHT_TILE_SIDE) SHARED_INT(FEW_LIGHTS) SHARED_INT(SOME_LIGHTS) SHARED_INT(MANY_LIGHTS)
    SHARED_INT(PROFILES) SHARED_INT(PROFILE_STEPS) SHARED_INT(DISCS_IN_OCTAVE) SHARED_INT(SMALLEST_DISC_SIDE)
    SHARED_INT(TECS_BLEND_MULTIPLY) SHARED_INT(TECS_BLEND_OVERLAY) SHARED_INT(TECS_BLEND_DARKEN)
    SHARED_INT(TECS_BLEND_LIGHTEN) SHARED_INT(TECS_BLEND_COLOR_DODGE) SHARED_INT(TECS_BLEND_COLOR_BURN)
    SHARED_INT(TECS_BLEND_HARD_LIGHT) SHARED_INT(TECS_BLEND_SOFT_LIGHT) SHARED_INT(TECS_BLEND_DIFFERENCE)
    SHARED_INT(TECS_BLEND_EXCLUSION) SHARED_INT(TECS_BLEND_SUBTRACT)
};
// clang-format on

#define BINDING_NAME(name, glsl) glsl,
#define NAME_OF(feature) #feature,
static const char *const feature_names[] = {FEATURES(NAME_OF)};

// A material follows the engine's code in one shader, and must be free to use any plain name. So the engine's functions
// and globals get a prefix, and its macros are undefined before the material begins.
// clang-format off
static const char *const prefixed_names[] = {
    SAMPLERS(BINDING_NAME) UNIFORMS(BINDING_NAME)
    "TAU", "BIAS", "has", "to_linear", "to_srgb", "decode_normal", "straight", "hard_light", "soft_light", "mixed", "blended",
    "top_down", "in_quad", "region", "measures", "tint", "whitening", "directions", "occluder", "first_texel",
    "flags_and_grid", "tile_position", "tile_flips", "uv_in_page", "shape_coverage", "surface_world", "surface_params",
    "clip_margins", "arc", "pixel_along", "box_coverage", "ellipse_coverage", "wedge_coverage", "arc_coverage",
    "texture_texel", "texture_sample", "out_color", "out_normal", "out_emission", "out_orm", "out_unlit",
};
// clang-format on
static const char *const other_macros[] = {"BUFFER", "FETCH",           "DETAILED",     "ONLY_SHAPES",
                                           "LISTED", "LIGHTS_PER_QUAD", "STACK_LAYERS", "EXACT"};

static bool add_text(tecs_buffer *source, const char *text)
{
    return tecs_buffer_append(source, text, strlen(text));
}

TECS_PRINTF(2) static bool add_line(tecs_buffer *source, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return add_text(source, line) && add_text(source, "\n");
}

static bool define_macros(tecs_buffer *source, uint32_t features)
{
    bool ok = true;
    for (int bit = 0; ok && bit < FEATURE_COUNT; bit++)
        ok = add_line(source, "#define %s %u", feature_names[bit], features >> bit & 1);
    for (size_t i = 0; ok && i < COUNT_OF(constants); i++)
        ok = add_line(source, "#define %s %u%s", constants[i].name, constants[i].value, constants[i].suffix);
    for (size_t i = 0; ok && i < COUNT_OF(prefixed_names); i++)
        ok = add_line(source, "#define %s " SHADER_PREFIX "%s", prefixed_names[i], prefixed_names[i]);
    return ok;
}

static bool undefine(tecs_buffer *source, const char *const *names, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_line(source, "#undef %s", names[i]);
    return ok;
}

// Lines are counted anew, so that an error names the material's own line.
static bool add_material(tecs_buffer *source, const char *material)
{
    bool ok = (!tecs_material_samples(material) || add_text(source, material_texture)) &&
              undefine(source, feature_names, COUNT_OF(feature_names)) &&
              undefine(source, prefixed_names, COUNT_OF(prefixed_names)) &&
              undefine(source, other_macros, COUNT_OF(other_macros));
    for (size_t i = 0; ok && i < COUNT_OF(constants); i++)
        ok = undefine(source, &constants[i].name, 1);
    return ok && add_line(source, "#line 1") && add_text(source, material);
}

bool tecs_shader_source(tecs_buffer *source, tecs_shader shader, tecs_shader_stage stage, uint32_t features,
                        const char *material)
{
    const char *const *texts = files[shader][stage];
    if (!texts[0])
        return true;
    bool ok = define_macros(source, features | (material ? FEATURE_MATERIAL : 0));
    for (int i = 0; ok && i < MOST_FILES && texts[i]; i++)
        ok = add_text(source, texts[i]);
    if (ok && material && stage == STAGE_FRAGMENT)
        ok = add_material(source, material);
    return ok && tecs_buffer_append(source, "", 1);
}
