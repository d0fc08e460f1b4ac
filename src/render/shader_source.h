// The text of the engine's shaders, put together from the files in shaders/.
#pragma once

#include "render/shader_features.h"

#include <stdint.h>

typedef enum tecs_shader {
    SHADER_CULL,
    SHADER_DRAWABLE,
    SHADER_ENLARGE,
    SHADER_EFFECT,
    SHADER_CANVAS,
    SHADER_LIGHT,
    SHADER_SHADOW,
    SHADER_BLOOM,
    SHADER_COUNT,
} tecs_shader;

typedef enum tecs_shader_stage {
    STAGE_COMPUTE,
    STAGE_VERTEX,
    STAGE_FRAGMENT,
    STAGE_COUNT,
} tecs_shader_stage;

enum {
    MOST_PARTS = 4
};

// The head comes first, and then the parts. Without parts there is no such stage.
typedef struct tecs_shader_source {
    char head[4096];
    const char *parts[MOST_PARTS + 1]; // up to a NULL
} tecs_shader_source;

tecs_shader_source tecs_shader_source_of(tecs_shader shader, tecs_shader_stage stage, uint32_t features);

// A material is compiled by itself, so that it sees none of the engine's names or features, and its lines are its own.
tecs_shader_source tecs_material_source(const char *glsl);
