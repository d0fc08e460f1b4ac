// Compiles the variants of the shaders, and keeps them up with their materials.
#include "render/programs.h"

#include "base/memory.h"
#include "render/gfx.h"
#include "render/material.h"

#include <stdio.h>

#define GLSL_NAME(name, glsl) SHADER_PREFIX glsl,

// `glsl` is the material's code, or NULL.
static bool build(tecs_gpu_program *program, tecs_shader shader, uint32_t features, const char *name, const char *glsl)
{
    static const char *const samplers[] = {SAMPLERS(GLSL_NAME) NULL}, *const uniforms[] = {UNIFORMS(GLSL_NAME) NULL};
    tecs_gpu_program_desc desc = {.name = name, .samplers = samplers, .uniforms = uniforms};
    tecs_buffer sources[STAGE_COUNT] = {0};
    bool ok = true;
    for (tecs_shader_stage stage = 0; ok && stage < STAGE_COUNT; stage++) {
        ok = tecs_shader_source(&sources[stage], shader, stage, features, glsl);
        desc.sources[stage] = (const char *)sources[stage].data;
    }
    ok = ok && tecs_gpu_program_create(program, &desc);
    for (tecs_shader_stage stage = 0; stage < STAGE_COUNT; stage++)
        tecs_buffer_free(&sources[stage]);
    return ok;
}

bool tecs_material_compiles(const char *name, const char *glsl)
{
    tecs_gpu_program program;
    if (!build(&program, SHADER_EFFECT, 0, name, glsl))
        return false;
    tecs_gpu_program_destroy(&program);
    return true;
}

bool tecs_material_suits_the_web(const char *name, const char *glsl)
{
    tecs_buffer source = {0};
    bool suits = tecs_shader_source(&source, SHADER_EFFECT, STAGE_FRAGMENT, 0, glsl) &&
                 tecs_gpu_check_as_es(name, (const char *)source.data);
    tecs_buffer_free(&source);
    char cause[1024];
    snprintf(cause, sizeof cause, "%s", suits ? "" : tecs_error());
    return suits ||
           tecs_fail("%s (the web takes only GLSL ES 3.00, which needs 2.0 where a float is meant, and not 2)", cause);
}

static tecs_program_variant *find_variant(tecs_programs *programs, tecs_shader shader, uint32_t features,
                                          uint32_t material)
{
    _Static_assert(SHADER_COUNT <= 16 && FEATURE_COUNT <= 32, "a variant fits in the key");
    uint64_t key = (uint64_t)material << 36 | (uint64_t)shader << 32 | features;
    uint32_t found = tecs_index_find(&programs->by_variant, key);
    if (found)
        return &programs->all.at[found - 1];
    if (!ARRAY_PUSH(programs->all, (tecs_program_variant){.material = material, .revision = UINT32_MAX}) ||
        !tecs_index_add(&programs->by_variant, key, programs->all.count))
        return NULL;
    return &programs->all.at[programs->all.count - 1];
}

const tecs_gpu_program *tecs_program_find(tecs_programs *programs, tecs_shader shader, uint32_t features,
                                          uint32_t material)
{
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, material);
    if (material && (!code || !code->glsl))
        return NULL;
    tecs_program_variant *variant = find_variant(programs, shader, features, material);
    if (!variant)
        return NULL;
    uint32_t revision = code ? code->asset.revision : 0;
    if (variant->revision != revision) {
        tecs_gpu_program built;
        if (build(&built, shader, features, code ? code->asset.name : "the engine's shader",
                  code ? code->glsl : NULL)) {
            tecs_gpu_program_destroy(&variant->program);
            *variant = (tecs_program_variant){built, material, revision};
        } else {
            if (tecs_error_code() != TECS_ERROR_OUT_OF_MEMORY) // otherwise the next frame tries again
                variant->revision = revision;
            tecs_gfx_report_once(programs->gfx);
        }
    }
    return variant->program.id ? &variant->program : NULL;
}

void tecs_programs_drop_unloaded(tecs_programs *programs)
{
    if (programs->materials_revision == tecs_materials.revision)
        return;
    programs->materials_revision = tecs_materials.revision;
    ARRAY_EACH (variant, programs->all) {
        const tecs_material_record *code = tecs_asset_at(&tecs_materials, variant->material);
        if (code && !code->glsl)
            tecs_gpu_program_destroy(&variant->program);
    }
}

void tecs_programs_free(tecs_programs *programs, bool lost)
{
    for (uint32_t i = 0; !lost && i < programs->all.count; i++)
        tecs_gpu_program_destroy(&programs->all.at[i].program);
    tecs_free(programs->all.at);
    tecs_index_free(&programs->by_variant);
}
