#include "gfx/programs.h"

#include "gfx/gfx.h"
#include "gfx/material.h"

#include <ctype.h>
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

enum {
    MOST_PARTS = 4
};

// The files that make up each stage.
static const struct {
    const char *compute[MOST_PARTS], *vertex[MOST_PARTS], *fragment[MOST_PARTS];
} sources[] = {
    [SHADER_CULL] = {.compute = {common, quad, cull}},
    [SHADER_DRAWABLE] = {.vertex = {common, quad, drawable_vertex}, .fragment = {common, surface, blend, drawable}},
    [SHADER_ENLARGE] = {.vertex = {screen}, .fragment = {enlarge}},
    [SHADER_EFFECT] = {.vertex = {screen}, .fragment = {common, surface, effect}},
    [SHADER_CANVAS] = {.vertex = {screen}, .fragment = {canvas}},
    [SHADER_LIGHT] = {.vertex = {common, light_vertex}, .fragment = {common, light}},
    [SHADER_SHADOW] = {.vertex = {screen}, .fragment = {common, shadow}},
    [SHADER_BLOOM] = {.vertex = {screen}, .fragment = {common, bloom}},
};

// Drivers begin an error with "0:12(3): ", "ERROR: 0:12: " or "0(12) : ", where 12 is the line.
static bool fail_with_log(const char *name, const char *log)
{
    const char *line = log;
    for (const char *at = log; *at && strncasecmp(at, "error", strlen("error")) != 0; at++)
        line = *at == '\n' ? at + 1 : line;
    int length = (int)strcspn(line, "\n");
    const char *number = line + strcspn(line, "0123456789\n");
    if (!isdigit((uint8_t)number[0]) || (number[1] != ':' && number[1] != '(') || !isdigit((uint8_t)number[2]))
        return tecs_fail("%s: %.*s", name, length, line);
    char *rest;
    long line_number = strtol(number + 2, &rest, 10);
    rest += strcspn(rest, ":\n");
    rest += strspn(rest, ": ");
    return tecs_fail("%s:%ld: %.*s", name, line_number, (int)strcspn(rest, "\n"), rest);
}

// The engine's functions and globals that a material might well have too. They get a prefix, since both are linked.
static const char *const plain_names[] = {
    "TAU",        "ADD",        "MULTIPLY",   "SCREEN",        "OVERLAY",   "DARKEN",     "LIGHTEN",    "COLOR_DODGE",
    "COLOR_BURN", "HARD_LIGHT", "SOFT_LIGHT", "DIFFERENCE",    "EXCLUSION", "SUBTRACT",   "FLIP_X",     "FLIP_Y",
    "has",        "to_linear",  "to_srgb",    "decode_normal", "straight",  "hard_light", "soft_light", "mixed",
    "blended",    "top_down",   "spot",       "region",        "measures",  "tint",       "directions", "occluder"};

static bool add_stage(GLuint program, GLenum stage, const char *name, uint32_t traits, const char *const *parts)
{
#define NAME_OF(trait) #trait,
    static const char *const trait_names[] = {TRAITS(NAME_OF)};
    if (!parts[0])
        return true;
    char head[4096];
    int length = snprintf(head, sizeof head, "#version %d core\n", stage == GL_COMPUTE_SHADER ? 430 : 330);
    for (int bit = 0; parts[0] != surface && bit < TRAIT_COUNT; bit++)
        length += snprintf(head + length, sizeof head - length, "#define %s %u\n", trait_names[bit], traits >> bit & 1);
    for (size_t i = 0; traits & TRAIT_MATERIAL && i < COUNT_OF(plain_names); i++)
        length += snprintf(head + length, sizeof head - length, "#define %s tecs_%s\n", plain_names[i], plain_names[i]);
    const char *texts[MOST_PARTS + 1] = {head};
    GLsizei count = 1;
    for (; count <= MOST_PARTS && parts[count - 1]; count++)
        texts[count] = parts[count - 1];

    GLuint shader = glCreateShader(stage);
    GLint ok;
    char log[4096];
    glShaderSource(shader, count, texts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return ok || fail_with_log(name, log);
}

static bool link_stages(GLuint program, const char *name)
{
    GLint ok;
    char log[4096];
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return ok || fail_with_log(name, log);
}

// A material is compiled by itself, so that it sees none of the engine's names or traits, and its lines are its own.
static GLuint build(tecs_shader shader, uint32_t traits, const char *material_name, const char *glsl)
{
    const char *own = "the engine's shader", *material[MOST_PARTS] = {glsl ? surface : NULL, "#line 1\n", glsl};
    GLuint program = glCreateProgram();
    if (add_stage(program, GL_COMPUTE_SHADER, own, traits, sources[shader].compute) &&
        add_stage(program, GL_VERTEX_SHADER, own, traits, sources[shader].vertex) &&
        add_stage(program, GL_FRAGMENT_SHADER, own, traits, sources[shader].fragment) &&
        add_stage(program, GL_FRAGMENT_SHADER, material_name, 0, material) &&
        link_stages(program, glsl ? material_name : own))
        return program;
    glDeleteProgram(program);
    return 0;
}

bool tecs_material_compiles(const char *name, const char *glsl)
{
    GLuint program = build(SHADER_EFFECT, TRAIT_MATERIAL, name, glsl);
    glDeleteProgram(program);
    return program;
}

static void adopt(tecs_program *program, GLuint name)
{
    static const char *const samplers[] = {UNITS(TEXT_OF)}, *const uniforms[] = {UNIFORMS(TEXT_OF)};
    glDeleteProgram(program->name);
    program->name = name;
    glUseProgram(name);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(name, samplers[unit]), unit);
    for (int i = 0; i < UNIFORM_COUNT; i++)
        program->uniforms[i] = glGetUniformLocation(name, uniforms[i]);
}

static tecs_program *entry_for(tecs_programs *programs, uint64_t variant)
{
    uint32_t found = tecs_index_find(&programs->by_variant, variant);
    if (found)
        return &programs->all.at[found - 1];
    if (!ARRAY_PUSH(programs->all, (tecs_program){.revision = UINT32_MAX}) ||
        !tecs_index_add(&programs->by_variant, variant, programs->all.count))
        return NULL;
    return &programs->all.at[programs->all.count - 1];
}

const tecs_program *tecs_program_use(tecs_programs *programs, tecs_shader shader, uint32_t traits, uint32_t material)
{
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, material);
    if (material && (!code || !code->glsl))
        return NULL;
    tecs_program *program = entry_for(programs, (uint64_t)material << 32 | (uint64_t)shader << TRAIT_COUNT | traits);
    uint32_t revision = code ? code->asset.revision : 0;
    if (program && program->revision != revision) {
        program->revision = revision;
        GLuint name = code ? build(shader, traits | TRAIT_MATERIAL, code->asset.name, code->glsl)
                           : build(shader, traits, NULL, NULL);
        if (name)
            adopt(program, name);
        else
            tecs_gfx_complain(programs->gfx);
    }
    if (!program || !program->name)
        return NULL;
    glUseProgram(program->name);
    return program;
}

void tecs_programs_free(tecs_programs *programs, bool lost)
{
    for (uint32_t i = 0; !lost && i < programs->all.count; i++)
        glDeleteProgram(programs->all.at[i].name);
    free(programs->all.at);
    tecs_index_free(&programs->by_variant);
}
