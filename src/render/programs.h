// Shader programs, compiled when they are first used.
#pragma once

#include "base/index.h"
#include "gpu/gl/objects.h"
#include "render/shader_source.h"

#define UNIFORMS(X)                     \
    X(UNIFORM_AXES, "view_axes")        \
    X(UNIFORM_EYE, "view_eye")          \
    X(UNIFORM_TARGET, "view_target")    \
    X(UNIFORM_PAGE, "page_texel")       \
    X(UNIFORM_SEEN, "seen")             \
    X(UNIFORM_AMBIENT, "ambient_light") \
    X(UNIFORM_OPTIONS, "pass_options")

typedef enum tecs_uniform {
    UNIFORMS(ENUMERATOR) UNIFORM_COUNT
} tecs_uniform;

typedef struct tecs_program {
    GLuint name;                 // 0 if it does not compile
    uint32_t material, revision; // the revision is the material's
    GLint uniforms[UNIFORM_COUNT];
} tecs_program;

typedef struct tecs_programs {
    struct tecs_gfx *gfx;
    ARRAY(tecs_program) all;
    tecs_index by_variant;
    uint32_t materials_revision;
} tecs_programs;

// Makes the program current; the pointer is good until the next call. What does not compile is reported, once, and
// gives NULL, or the program of the material's previous code if there is one.
const tecs_program *tecs_program_use(tecs_programs *programs, tecs_shader shader, uint32_t features, uint32_t material);
void tecs_programs_drop_unloaded(tecs_programs *programs); // deletes those of materials that were unloaded
void tecs_programs_free(tecs_programs *programs, bool lost);

static inline void tecs_program_set(const tecs_program *program, tecs_uniform uniform, float x, float y, float z,
                                    float w)
{
    glUniform4f(program->uniforms[uniform], x, y, z, w);
}

bool tecs_material_compiles(const char *name, const char *glsl);
