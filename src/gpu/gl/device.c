// Creates the device, and takes turns with the host in using the context.
#include "base/assert.h"
#include "base/memory.h"
#include "gpu/gl/backend.h"

#include <stdlib.h>

enum {
    LARGE_BLOCK = 8 << 20 // bytes
};

// A driver may have a flag for each kind of error, which it gives in any order, or one that holds only the first.
bool tecs_gl_had_memory(void)
{
    bool had = true;
    for (GLenum error; (error = tecs_gl.GetError()) != GL_NO_ERROR && error != GL_CONTEXT_LOST;)
        had &= error != GL_OUT_OF_MEMORY;
    return had || tecs_fail_with(TECS_ERROR_OUT_OF_MEMORY, "the GPU is out of memory");
}

static tecs_device query_limits(bool es)
{
    tecs_device limits = {.compute = tecs_gl_has_compute(),
                          .software = tecs_gl_is_software(),
                          .float_blending = !es || tecs_gl_has_extension("GL_EXT_float_blend"),
                          .reads_bgra = !es};
#ifdef __SSE2__
    limits.quick_rectangles = limits.software && !es; // it needs BGRA, which OpenGL ES lacks
#endif
    tecs_gl.GetIntegerv(GL_MAX_DRAW_BUFFERS, &limits.most_attachments);
    tecs_gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &limits.largest_texture);
    limits.most_texels = (size_t)limits.largest_texture * BUFFER_ROW_TEXELS;
    if (limits.compute) {
        GLint64 texels, bytes;
        tecs_gl.GetInteger64v(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
        tecs_gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
        limits.most_texels = (size_t)texels;
        limits.largest_storage = (size_t)bytes;
    }
    return limits;
}

static GLuint create_sampler(GLint filter)
{
    GLuint sampler;
    tecs_gl.GenSamplers(1, &sampler);
    tecs_gl.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    tecs_gl.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    tecs_gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    tecs_gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

static bool create_vertex_array(tecs_gl_device *backend)
{
    GLint hosts;
    tecs_gl.GetIntegerv(GL_VERTEX_ARRAY_BINDING, &hosts);
    tecs_gl.GenVertexArrays(1, &backend->vertex_array);
    tecs_gl.GenBuffers(1, &backend->index_buffer);
    tecs_gl.BindVertexArray(backend->vertex_array);
    tecs_gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, backend->index_buffer);
    bool ok = tecs_gl_index_quads(backend, SEGMENT_QUADS);
    tecs_gl.BindVertexArray((GLuint)hosts);
    return ok;
}

// llvmpipe allocates megabytes for the draws of a frame, and frees them after it. glibc would give those pages back to
// the system each time, unless it has seen a larger block freed before; see M_MMAP_THRESHOLD in mallopt(3).
static void keep_freed_pages(void)
{
    void *volatile block = malloc(LARGE_BLOCK);
    free(block);
}

tecs_device *tecs_device_create(void)
{
    if (!tecs_gl_is_usable())
        return NULL;
    bool es = tecs_gl_is_es();
    if (es && !tecs_gl_has_extension("GL_EXT_color_buffer_float")) {
        tecs_fail("the renderer needs EXT_color_buffer_float, which the graphics driver lacks");
        return NULL;
    }
    tecs_gl_device *backend = tecs_calloc(1, sizeof *backend);
    if (!backend) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    tecs_gl_debug();
    *backend = (tecs_gl_device){
        .limits = query_limits(es), .es = es, .samplers = {create_sampler(GL_NEAREST), create_sampler(GL_LINEAR)}};
    if (backend->limits.software)
        keep_freed_pages();
    tecs_gl.GenFramebuffers(1, &backend->pass_framebuffer);
    tecs_gl.GenFramebuffers(1, &backend->copy_framebuffer);
    if (!create_vertex_array(backend)) {
        tecs_device_destroy(&backend->limits, false);
        return NULL;
    }
    return &backend->limits;
}

void tecs_device_destroy(tecs_device *device, bool lost)
{
    tecs_gl_device *backend = tecs_gl_backend(device);
    if (!backend)
        return;
    if (!lost) {
        tecs_gl.DeleteTextures((GLsizei)backend->textures.count, backend->textures.at);
        tecs_gl.DeleteBuffers((GLsizei)backend->buffers.count, backend->buffers.at);
        tecs_gl.DeleteVertexArrays(1, &backend->vertex_array);
        tecs_gl.DeleteBuffers(1, &backend->index_buffer);
        tecs_gl.DeleteFramebuffers(1, &backend->pass_framebuffer);
        tecs_gl.DeleteFramebuffers(1, &backend->copy_framebuffer);
        tecs_gl.DeleteSamplers(COUNT_OF(backend->samplers), backend->samplers);
    }
    tecs_free(backend->textures.at);
    tecs_free(backend->buffers.at);
    tecs_free(backend);
}

void tecs_device_enter(tecs_device *device, bool shared)
{
    tecs_gl_device *backend = tecs_gl_backend(device);
    ASSERT(!backend->on_a_copy);
    backend->shared = shared;
    if (shared)
        tecs_gl_state_save(&backend->saved, backend->es);
    tecs_gl_state_reset(backend->es);
    tecs_gl.BindVertexArray(backend->vertex_array);
}

void tecs_device_leave(tecs_device *device, uint32_t framebuffer, int width, int height)
{
    tecs_gl_device *backend = tecs_gl_backend(device);
    tecs_gl_end_pass(backend);
    if (backend->shared) {
        tecs_gl_state_restore(&backend->saved, backend->es);
        return;
    }
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    tecs_gl.Viewport(0, 0, width, height);
}

void tecs_gpu_wait(void)
{
    tecs_gl.Finish();
}

// ---- A host's own drawing ----

uint32_t tecs_gpu_host_framebuffer(void)
{
    GLint framebuffer = 0;
    if (tecs_gl.address_of)
        tecs_gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    return (uint32_t)framebuffer;
}

static bool find_attachment(GLenum attachment, tecs_gpu_texture *texture)
{
    GLint type, id = 0;
    tecs_gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                                &type);
    if (type == GL_TEXTURE)
        tecs_gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                                    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &id);
    *texture = (tecs_gpu_texture){.id = (uint32_t)id};
    return id != 0;
}

bool tecs_gpu_host_attachments(tecs_gpu_texture *colors, int color_count)
{
    bool found = tecs_gpu_host_framebuffer();
    for (int i = 0; found && i < color_count; i++)
        found = find_attachment(GL_COLOR_ATTACHMENT0 + i, &colors[i]);
    return found;
}
