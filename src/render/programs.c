#include "render/programs.h"

#include "base/memory.h"
#include "render/gfx.h"
#include "render/material.h"

#include <ctype.h>
#include <string.h>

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

static bool add_stage(GLuint program, GLenum stage, const char *name, tecs_shader_source source)
{
    const char *texts[MOST_PARTS + 1] = {source.head};
    GLsizei count = 1;
    for (; source.parts[count - 1]; count++)
        texts[count] = source.parts[count - 1];
    if (count == 1)
        return true;

    GLuint shader = glCreateShader(stage);
    GLint ok;
    char log[4096] = "";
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
    char log[4096] = "";
    glLinkProgram(program);
    GLuint stages[STAGE_COUNT + 1];
    GLsizei count = 0;
    glGetAttachedShaders(program, COUNT_OF(stages), &count, stages);
    while (count)
        glDetachShader(program, stages[--count]); // which frees them
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return ok || fail_with_log(name, log);
}

static GLuint build(tecs_shader shader, uint32_t features, const char *material_name, const char *glsl)
{
    const char *own = "the engine's shader";
    GLuint program = glCreateProgram();
    if (add_stage(program, GL_COMPUTE_SHADER, own, tecs_shader_source_of(shader, STAGE_COMPUTE, features)) &&
        add_stage(program, GL_VERTEX_SHADER, own, tecs_shader_source_of(shader, STAGE_VERTEX, features)) &&
        add_stage(program, GL_FRAGMENT_SHADER, own, tecs_shader_source_of(shader, STAGE_FRAGMENT, features)) &&
        (!glsl || add_stage(program, GL_FRAGMENT_SHADER, material_name, tecs_material_source(glsl))) &&
        link_stages(program, glsl ? material_name : own))
        return program;
    glDeleteProgram(program);
    return 0;
}

bool tecs_material_compiles(const char *name, const char *glsl)
{
    GLuint program = build(SHADER_EFFECT, FEATURE_MATERIAL, name, glsl);
    glDeleteProgram(program);
    return program;
}

static void adopt(tecs_program *program, GLuint name)
{
    static const char *const samplers[] = {SAMPLERS(TEXT_OF)}, *const uniforms[] = {UNIFORMS(TEXT_OF)};
    glDeleteProgram(program->name);
    program->name = name;
    glUseProgram(name);
    for (int unit = 0; unit < SAMPLER_COUNT; unit++)
        glUniform1i(glGetUniformLocation(name, samplers[unit]), unit);
    for (int i = 0; i < UNIFORM_COUNT; i++)
        program->uniforms[i] = glGetUniformLocation(name, uniforms[i]);
}

static tecs_program *entry_for(tecs_programs *programs, uint64_t variant)
{
    uint32_t found = tecs_index_find(&programs->by_variant, variant);
    if (found)
        return &programs->all.at[found - 1];
    if (!ARRAY_PUSH(programs->all, (tecs_program){.material = variant >> 32, .revision = UINT32_MAX}) ||
        !tecs_index_add(&programs->by_variant, variant, programs->all.count))
        return NULL;
    return &programs->all.at[programs->all.count - 1];
}

const tecs_program *tecs_program_use(tecs_programs *programs, tecs_shader shader, uint32_t features, uint32_t material)
{
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, material);
    if (material && (!code || !code->glsl))
        return NULL;
    tecs_program *program =
        entry_for(programs, (uint64_t)material << 32 | (uint64_t)shader << FEATURE_COUNT | features);
    uint32_t revision = code ? code->asset.revision : 0;
    if (program && program->revision != revision) {
        program->revision = revision;
        GLuint name = code ? build(shader, features | FEATURE_MATERIAL, code->asset.name, code->glsl)
                           : build(shader, features, NULL, NULL);
        if (name)
            adopt(program, name);
        else
            tecs_gfx_report_once(programs->gfx);
    }
    if (!program || !program->name)
        return NULL;
    glUseProgram(program->name);
    return program;
}

void tecs_programs_drop_unloaded(tecs_programs *programs)
{
    if (programs->materials_revision == tecs_materials.revision)
        return;
    programs->materials_revision = tecs_materials.revision;
    ARRAY_EACH (program, programs->all) {
        const tecs_material_record *code = tecs_asset_at(&tecs_materials, program->material);
        if (code && !code->glsl) {
            glDeleteProgram(program->name);
            program->name = 0;
        }
    }
}

void tecs_programs_free(tecs_programs *programs, bool lost)
{
    for (uint32_t i = 0; !lost && i < programs->all.count; i++)
        glDeleteProgram(programs->all.at[i].name);
    tecs_free(programs->all.at);
    tecs_index_free(&programs->by_variant);
}
