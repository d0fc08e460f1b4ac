#include "gpu/gl/state.h"

static const GLenum switches[] = {
    GL_BLEND,         GL_CULL_FACE,    GL_DEPTH_TEST,        GL_DITHER,       GL_FRAMEBUFFER_SRGB,
    GL_MULTISAMPLE,   GL_SCISSOR_TEST, GL_PRIMITIVE_RESTART, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP};
static const GLenum pixel_store[] = {GL_PACK_ALIGNMENT,     GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
                                     GL_UNPACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
                                     GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
static const GLenum blend[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_SRC_RGB,
                               GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,      GL_BLEND_DST_ALPHA};

void tecs_gl_state_save(tecs_gl_state *state)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        state->switches[i] = glIsEnabled(switches[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_store); i++)
        glGetIntegerv(pixel_store[i], &state->pixel_store[i]);
    for (size_t i = 0; i < COUNT_OF(blend); i++)
        glGetIntegerv(blend[i], &state->blend[i]);
    glGetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    glGetIntegerv(GL_VIEWPORT, state->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, state->scissor);
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    glGetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer);
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    glGetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &state->active_unit);
    for (GLuint unit = 0; unit < SAMPLER_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        glGetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
}

void tecs_gl_state_reset(void)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        glDisable(switches[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_store); i++)
        glPixelStorei(pixel_store[i], pixel_store[i] == GL_PACK_ALIGNMENT || pixel_store[i] == GL_UNPACK_ALIGNMENT);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0); // or pointers to pixels would count as offsets into these
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void tecs_gl_state_restore(const tecs_gl_state *state)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        (state->switches[i] ? glEnable : glDisable)(switches[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_store); i++)
        glPixelStorei(pixel_store[i], state->pixel_store[i]);
    glBlendEquationSeparate(state->blend[0], state->blend[1]);
    glBlendFuncSeparate(state->blend[2], state->blend[3], state->blend[4], state->blend[5]);
    glColorMask(state->color_mask[0], state->color_mask[1], state->color_mask[2], state->color_mask[3]);
    glDepthMask(state->depth_mask);
    glViewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    glScissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    glPolygonMode(GL_FRONT_AND_BACK, state->polygon_mode[0]);
    glUseProgram(state->program);
    glBindVertexArray(state->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, state->pack_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    glDepthFunc(state->depth_function);
    for (GLuint unit = 0; unit < SAMPLER_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, state->textures[unit]);
        glBindSampler(unit, state->samplers[unit]);
    }
    glActiveTexture(state->active_unit);
}
