// The variants of the engine's shaders, each compiled when it is first used.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "render/shader_bindings.h"
#include "render/shader_source.h"

typedef struct tecs_program_variant {
    tecs_gpu_program program;    // there is none if it does not compile
    uint32_t material, revision; // the revision is the material's
} tecs_program_variant;

typedef struct tecs_programs {
    struct tecs_gfx *gfx;
    ARRAY(tecs_program_variant) all;
    tecs_index by_variant;
    uint32_t materials_revision;
    bool compiles_ahead; // only after the first frame, so that a game starts as soon as it can
} tecs_programs;

// The pointer is good until the next call. A variant that does not compile is reported once. The result is then the
// program of the material's previous code, or NULL if there is none.
const tecs_gpu_program *tecs_program_find(tecs_programs *programs, tecs_shader shader, uint32_t features,
                                          uint32_t material);
void tecs_programs_drop_unloaded(tecs_programs *programs); // deletes those of materials that were unloaded
void tecs_programs_free(tecs_programs *programs, bool lost);

bool tecs_material_compiles(const char *name, const char *glsl);
bool tecs_material_suits_the_web(const char *name, const char *glsl); // as far as this driver can tell
