// The OpenGL state that the renderer depends on, and putting it back for other users of the context.
#pragma once

#include "gpu/gl/objects.h"

typedef struct tecs_gl_state {
    GLboolean switches[11], color_mask[4], depth_mask;
    GLint pixel_store[8], blend[6], viewport[4], scissor[4], polygon_mode[2];
    GLint program, vertex_array, draw_framebuffer, read_framebuffer, pack_buffer, unpack_buffer, depth_function,
        active_unit;
    GLint textures[SAMPLER_COUNT], samplers[SAMPLER_COUNT];
} tecs_gl_state;

void tecs_gl_state_save(tecs_gl_state *state);
void tecs_gl_state_reset(void);
void tecs_gl_state_restore(const tecs_gl_state *state);
