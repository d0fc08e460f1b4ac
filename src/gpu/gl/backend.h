// The device in OpenGL: what the files of this folder share.
#pragma once

#include "base/array.h"
#include "gpu/device.h"
#include "gpu/gl/state.h"

#include <tecs/base.h>

enum {
    UPLOAD_SLOT = GPU_TEXTURE_SLOTS, // no shader reads it, so a texture can be bound here in the middle of a pass
    BUFFER_ROW_TEXELS = 2048, // of a buffer in a 2D texture: the width that every driver allows. FETCH knows it too
};

typedef struct tecs_gl_device {
    tecs_device limits; // first, so that a pointer to either is a pointer to both
    bool es;

    GLuint vertex_array, samplers[2];
    GLuint pass_framebuffer, copy_framebuffer; // textures are attached to these for a pass, and for a copy
    GLuint index_buffer;
    uint32_t indexed_quads;
    ARRAY(GLuint) textures, buffers;

    bool shared;
    tecs_gl_state saved; // the host's, if the context is shared

    // The current pass and pipeline.
    GLuint framebuffer;
    int width, height;
    bool multisampled; // so only a blit can read it
    bool on_a_copy;    // of the window, in `window_copy`
    int x, y;          // of the pass's area
    tecs_gpu_program program;

    tecs_gpu_texture window_copy, resolved;
} tecs_gl_device;

static inline tecs_gl_device *tecs_gl_backend(const tecs_device *device)
{
    return (tecs_gl_device *)device;
}

// Returns whether the driver had the memory for all calls since this one was last made.
bool tecs_gl_had_memory(void);

// If the environment has TECS_GL_DEBUG=1, a wrong use of the current context, by anyone, is from now on printed and
// aborts the process inside the offending call, where a debugger shows it.
void tecs_gl_debug(void);

bool tecs_gl_create_texture(tecs_gl_device *backend, GLuint *id);
void tecs_gl_bind_for_upload(GLenum target, GLuint texture);
void tecs_gl_allocate_texture(GLuint texture, tecs_gpu_format format, int width, int height);

bool tecs_gl_index_quads(tecs_gl_device *backend, uint32_t count); // makes the index buffer cover so many
void tecs_gl_end_pass(tecs_gl_device *backend);
