// Compiles and links programs, in the dialect of GLSL that the context speaks.
#include "base/assert.h"
#include "gpu/gl/backend.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define FROM_BUFFER_TEXTURES          \
    "#define BUFFER usamplerBuffer\n" \
    "#define FETCH(words, index) texelFetch(words, index)\n"
#define FROM_ROWS                 \
    "#define BUFFER usampler2D\n" \
    "#define FETCH(words, index) texelFetch(words, ivec2((index) & 2047, (index) >> 11), 0)\n"

_Static_assert(BUFFER_ROW_TEXELS == 1 << 11, "FROM_ROWS finds a texel's row and column");

const char *tecs_gpu_shader_prologue(tecs_shader_dialect dialect, tecs_shader_stage stage)
{
    // GLSL ES has no `noperspective`. No picture changes without it, since w is always 1.
    if (dialect == DIALECT_ES)
        return "#version 300 es\n"
               "precision highp float;\n"
               "precision highp int;\n"
               "precision highp sampler2D;\n"
               "precision highp usampler2D;\n"
               "#define noperspective\n" FROM_ROWS;
    if (dialect == DIALECT_DESKTOP)
        return "#version 330 core\n" FROM_ROWS;
    return stage == STAGE_COMPUTE ? "#version 430 core\n" FROM_BUFFER_TEXTURES
                                  : "#version 330 core\n" FROM_BUFFER_TEXTURES;
}

// What a compute shader begins with before OpenGL 4.3. NVIDIA gives LÖVE exactly the 3.3 that it asks for.
static const char extended_prologue[] = "#version 330 core\n"
                                        "#extension GL_ARB_compute_shader : require\n"
                                        "#extension GL_ARB_shader_storage_buffer_object : require\n"
                                        "#extension GL_ARB_shader_image_load_store : require\n"  // writeonly
                                        "#extension GL_ARB_shading_language_420pack : require\n" // binding
                                        "#extension GL_ARB_gpu_shader5 : require\n"              // bitCount
    FROM_BUFFER_TEXTURES;

static bool has_compute_extensions(void)
{
    static const char *const names[] = {
        "GL_ARB_compute_shader",
        "GL_ARB_shader_storage_buffer_object",
        "GL_ARB_shader_image_load_store",
        "GL_ARB_shading_language_420pack",
        "GL_ARB_gpu_shader5",
        "GL_ARB_draw_indirect",
        "GL_ARB_multi_draw_indirect",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!tecs_gl_has_extension(names[i]))
            return false;
    return true;
}

// ARB_compute_shader is specified for GLSL 4.20, so a driver may list it and still refuse it in GLSL 3.30.
static bool compiles_extended_shaders(void)
{
    const char *texts[] = {extended_prologue, "layout(local_size_x = 32) in;\n"
                                              "layout(std430, binding = 0) writeonly buffer Words { uint words[]; };\n"
                                              "shared uint bits;\n"
                                              "void main() {\n"
                                              "    atomicOr(bits, 1u); memoryBarrierShared(); barrier();\n"
                                              "    words[gl_LocalInvocationIndex] = uint(bitCount(bits));\n"
                                              "}\n"};
    GLint ok = false;
    GLuint shader = tecs_gl.CreateShader(GL_COMPUTE_SHADER);
    tecs_gl.ShaderSource(shader, COUNT_OF(texts), texts, NULL);
    tecs_gl.CompileShader(shader);
    tecs_gl.GetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    tecs_gl.DeleteShader(shader);
    return ok;
}

bool tecs_gl_has_compute(void)
{
    return tecs_gl_has_core_compute() || (!tecs_gl_is_es() && has_compute_extensions() && compiles_extended_shaders());
}

static tecs_shader_dialect current_dialect(void)
{
    return tecs_gl_has_compute() ? DIALECT_COMPUTE : tecs_gl_is_es() ? DIALECT_ES : DIALECT_DESKTOP;
}

// Reports the first error of a log. Drivers begin one with "0:12(3): ", "ERROR: 0:12: " or "0(12) : " for line 12.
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

static bool compile(GLuint shader, tecs_shader_dialect dialect, tecs_shader_stage stage,
                    const tecs_gpu_program_desc *desc)
{
    bool extended = stage == STAGE_COMPUTE && !tecs_gl_has_core_compute();
    const char *texts[] = {extended ? extended_prologue : tecs_gpu_shader_prologue(dialect, stage),
                           desc->sources[stage]};
    GLint ok;
    char log[4096] = "";
    tecs_gl.ShaderSource(shader, COUNT_OF(texts), texts, NULL);
    tecs_gl.CompileShader(shader);
    tecs_gl.GetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    tecs_gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
    return ok || fail_with_log(desc->name, log);
}

static bool link_stages(GLuint program, const char *name)
{
    GLint ok;
    char log[4096] = "";
    tecs_gl.LinkProgram(program);
    tecs_gl.GetProgramiv(program, GL_LINK_STATUS, &ok);
    tecs_gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    return ok || fail_with_log(name, log);
}

static bool build(GLuint program, const tecs_gpu_program_desc *desc)
{
    static const GLenum types[STAGE_COUNT] = {GL_COMPUTE_SHADER, GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    tecs_shader_dialect dialect = current_dialect();
    GLuint shaders[STAGE_COUNT];
    int count = 0;
    bool ok = true;
    for (tecs_shader_stage stage = 0; ok && stage < STAGE_COUNT; stage++) {
        if (!desc->sources[stage])
            continue;
        GLuint shader = shaders[count++] = tecs_gl.CreateShader(types[stage]);
        tecs_gl.AttachShader(program, shader);
        ok = compile(shader, dialect, stage, desc);
    }
    ok = ok && link_stages(program, desc->name);
    for (int i = 0; i < count; i++) {
        tecs_gl.DetachShader(program, shaders[i]);
        tecs_gl.DeleteShader(shaders[i]);
    }
    return ok;
}

// A sampler's slot can be set only while its program is in use, and the host's may be.
static void assign_slots(GLuint program, const char *const *samplers)
{
    GLint before, deleted = false;
    tecs_gl.GetIntegerv(GL_CURRENT_PROGRAM, &before);
    if (before)
        tecs_gl.GetProgramiv((GLuint)before, GL_DELETE_STATUS, &deleted); // such a one is gone once it is out of use
    tecs_gl.UseProgram(program);
    for (int slot = 0; samplers[slot]; slot++)
        tecs_gl.Uniform1i(tecs_gl.GetUniformLocation(program, samplers[slot]), slot);
    tecs_gl.UseProgram(deleted ? 0 : (GLuint)before);
}

bool tecs_gpu_program_create(tecs_gpu_program *program, const tecs_gpu_program_desc *desc)
{
    if (!tecs_gl_is_usable())
        return false;
    *program = (tecs_gpu_program){.id = tecs_gl.CreateProgram()};
    if (!build(program->id, desc)) {
        tecs_gpu_program_destroy(program);
        return false;
    }
    assign_slots(program->id, desc->samplers);
    for (int i = 0; desc->uniforms[i]; i++) {
        ASSERT(i < GPU_MOST_UNIFORMS);
        program->uniforms[i] = tecs_gl.GetUniformLocation(program->id, desc->uniforms[i]);
    }
    return true;
}

bool tecs_gpu_check_as_es(const char *name, const char *fragment_source)
{
    if (!tecs_gl_is_usable() || !tecs_gl_has_extension("GL_ARB_ES3_compatibility"))
        return true;
    tecs_gpu_program_desc desc = {.name = name, .sources[STAGE_FRAGMENT] = fragment_source};
    GLuint shader = tecs_gl.CreateShader(GL_FRAGMENT_SHADER);
    bool compiled = compile(shader, DIALECT_ES, STAGE_FRAGMENT, &desc);
    tecs_gl.DeleteShader(shader);
    return compiled;
}

void tecs_gpu_program_destroy(tecs_gpu_program *program)
{
    tecs_gl.DeleteProgram(program->id);
    program->id = 0;
}
