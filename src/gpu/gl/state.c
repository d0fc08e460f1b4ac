#include "gpu/gl/state.h"

#include "base/array.h"

enum {
    DESKTOP_SWITCHES = 4
};

// Only desktop OpenGL has the last DESKTOP_SWITCHES of these.
static const GLenum switches[] = {GL_BLEND,        GL_CULL_FACE,         GL_DEPTH_TEST,         GL_DITHER,
                                  GL_SCISSOR_TEST, GL_STENCIL_TEST,      GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB,
                                  GL_MULTISAMPLE,  GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP};
static const GLenum pixel_store[] = {GL_PACK_ALIGNMENT,     GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
                                     GL_UNPACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
                                     GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
static const GLenum blend[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_SRC_RGB,
                               GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,      GL_BLEND_DST_ALPHA};

static size_t switch_count(bool es)
{
    return COUNT_OF(switches) - (es ? DESKTOP_SWITCHES : 0);
}

void tecs_gl_state_save(tecs_gl_state *state, bool es)
{
    for (size_t i = 0; i < switch_count(es); i++)
        state->switches[i] = tecs_gl.IsEnabled(switches[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_store); i++)
        tecs_gl.GetIntegerv(pixel_store[i], &state->pixel_store[i]);
    for (size_t i = 0; i < COUNT_OF(blend); i++)
        tecs_gl.GetIntegerv(blend[i], &state->blend[i]);
    tecs_gl.GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    tecs_gl.GetIntegerv(GL_VIEWPORT, state->viewport);
    tecs_gl.GetIntegerv(GL_SCISSOR_BOX, state->scissor);
    if (!es)
        tecs_gl.GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    tecs_gl.GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    tecs_gl.GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    tecs_gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    tecs_gl.GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    tecs_gl.GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer);
    tecs_gl.GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    tecs_gl.GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_unit);
    for (GLuint unit = 0; unit < SAVED_SLOTS; unit++) {
        tecs_gl.ActiveTexture(GL_TEXTURE0 + unit);
        tecs_gl.GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        tecs_gl.GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
}

void tecs_gl_state_reset(bool es)
{
    for (size_t i = 0; i < switch_count(es); i++)
        tecs_gl.Disable(switches[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_store); i++)
        tecs_gl.PixelStorei(pixel_store[i],
                            pixel_store[i] == GL_PACK_ALIGNMENT || pixel_store[i] == GL_UNPACK_ALIGNMENT);
    tecs_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0); // or pointers to pixels would count as offsets into these
    tecs_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    tecs_gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (!es)
        tecs_gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void tecs_gl_state_restore(const tecs_gl_state *state, bool es)
{
    for (size_t i = 0; i < switch_count(es); i++)
        (state->switches[i] ? tecs_gl.Enable : tecs_gl.Disable)(switches[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_store); i++)
        tecs_gl.PixelStorei(pixel_store[i], state->pixel_store[i]);
    tecs_gl.BlendEquationSeparate(state->blend[0], state->blend[1]);
    tecs_gl.BlendFuncSeparate(state->blend[2], state->blend[3], state->blend[4], state->blend[5]);
    tecs_gl.ColorMask(state->color_mask[0], state->color_mask[1], state->color_mask[2], state->color_mask[3]);
    tecs_gl.Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    tecs_gl.Scissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    if (!es)
        tecs_gl.PolygonMode(GL_FRONT_AND_BACK, state->polygon_mode[0]);
    tecs_gl.UseProgram(state->program);
    tecs_gl.BindVertexArray(state->vertex_array);
    tecs_gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    tecs_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    tecs_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, state->pack_buffer);
    tecs_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    for (GLuint unit = 0; unit < SAVED_SLOTS; unit++) {
        tecs_gl.ActiveTexture(GL_TEXTURE0 + unit);
        tecs_gl.BindTexture(GL_TEXTURE_2D, state->textures[unit]);
        tecs_gl.BindSampler(unit, state->samplers[unit]);
    }
    tecs_gl.ActiveTexture(state->active_unit);
}
