// Saves, resets and restores the OpenGL state that the device depends on, for the sake of the context's other users.
#pragma once

#include "gpu/device.h"
#include "gpu/gl/functions.h"

enum {
    SAVED_SLOTS = GPU_TEXTURE_SLOTS + 1 // with the one for uploads
};

typedef struct tecs_gl_state {
    GLboolean switches[11], color_mask[4];
    GLint pixel_store[8], blend[6], viewport[4], scissor[4], polygon_mode[2];
    GLint program, vertex_array, draw_framebuffer, read_framebuffer, pack_buffer, unpack_buffer, active_unit;
    GLint textures[SAVED_SLOTS], samplers[SAVED_SLOTS];
} tecs_gl_state;

// `es` leaves out what OpenGL ES lacks.
void tecs_gl_state_save(tecs_gl_state *state, bool es);
void tecs_gl_state_reset(bool es);
void tecs_gl_state_restore(const tecs_gl_state *state, bool es);
