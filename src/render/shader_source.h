// The text of the engine's shaders, put together from the files in shaders/.
#pragma once

#include "gpu/device.h"
#include "render/shader_features.h"

#include <tecs/base.h>

// The driver sees the samplers and uniforms with this before their names, which leaves those names free for materials.
#define SHADER_PREFIX "tecs_"

typedef enum tecs_shader {
    SHADER_CULL,
    SHADER_DRAWABLE,
    SHADER_BOXED,
    SHADER_TILE_STACK,
    SHADER_DENSE_STACK,
    SHADER_DENSE_COPY,
    SHADER_ENLARGE,
    SHADER_EFFECT,
    SHADER_LIGHT,
    SHADER_SHADOW,
    SHADER_BLOOM,
    SHADER_COUNT,
} tecs_shader;

// Appends the text of one stage to `source`, with a final zero, or nothing if the shader has no such stage. `material`
// is a material's code, or NULL. The device puts its prologue before the text.
bool tecs_shader_source(tecs_buffer *source, tecs_shader shader, tecs_shader_stage stage, uint32_t features,
                        const char *material);
