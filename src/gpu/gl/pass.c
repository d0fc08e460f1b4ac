// Passes: choosing where draws go, and clearing, copying and reading that.
#include "base/assert.h"
#include "gpu/gl/backend.h"

static void attach(tecs_gl_device *backend, const tecs_gpu_pass *pass)
{
    GLenum buffers[GPU_MOST_ATTACHMENTS];
    int used = 0;
    backend->framebuffer = backend->pass_framebuffer;
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, backend->framebuffer);
    for (int i = 0; i < GPU_MOST_ATTACHMENTS; i++) {
        GLuint id = pass->colors[i] ? pass->colors[i]->id : 0;
        ASSERT(!id || i < backend->limits.most_attachments);
        if (i < backend->limits.most_attachments)
            tecs_gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D, id, 0);
        buffers[i] = id ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
        used = id ? i + 1 : used;
    }
    tecs_gl.DrawBuffers(used, buffers);
}

static void blit(GLuint from, GLuint to, tecs_rect rect, bool flipped)
{
    int right = rect.x + rect.width, end = rect.y + rect.height;
    tecs_gl.Disable(GL_SCISSOR_TEST);
    tecs_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    tecs_gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    tecs_gl.BlitFramebuffer(rect.x, rect.y, right, end, rect.x, flipped ? end : rect.y, right, flipped ? rect.y : end,
                            GL_COLOR_BUFFER_BIT, GL_NEAREST);
    tecs_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, to);
}

// Another library's window has a stencil buffer, which keeps llvmpipe off its quick path. A copy has none. It lies
// upside down, as the window's memory does, so that both blits are plain copies.
static void draw_on_a_copy(tecs_gl_device *backend)
{
    tecs_gpu_texture *copy = &backend->window_copy;
    backend->on_a_copy = tecs_gpu_texture_fit(&backend->limits, copy, GPU_RGBA8, backend->width, backend->height);
    if (backend->on_a_copy) {
        attach(backend, &(tecs_gpu_pass){.colors = {copy}});
        blit(0, backend->framebuffer, (tecs_rect){0, 0, backend->width, backend->height}, true);
    }
}

void tecs_gl_end_pass(tecs_gl_device *backend)
{
    if (backend->on_a_copy)
        blit(backend->framebuffer, 0, (tecs_rect){0, 0, backend->width, backend->height}, true);
    backend->on_a_copy = false;
    tecs_gl.Disable(GL_SCISSOR_TEST);
}

bool tecs_gpu_begin_pass(tecs_device *device, const tecs_gpu_pass *pass)
{
    tecs_gl_device *backend = tecs_gl_backend(device);
    const tecs_gpu_texture *first = pass->colors[0];
    tecs_gl_end_pass(backend);
    backend->width = first && !pass->width ? first->width : pass->width;
    backend->height = first && !pass->height ? first->height : pass->height;
    backend->x = pass->x;
    backend->y = pass->y;
    tecs_gl.Viewport(pass->x, pass->y, backend->width, backend->height);
    if (pass->viewport) { // clearing ignores the viewport
        tecs_gl.Enable(GL_SCISSOR_TEST);
        tecs_gl.Scissor(pass->x, pass->y, backend->width, backend->height);
    }
    backend->multisampled = false;
    if (first) {
        attach(backend, pass);
        return false;
    }
    GLint sample_buffers;
    backend->framebuffer = pass->framebuffer;
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    tecs_gl.GetIntegerv(GL_SAMPLE_BUFFERS, &sample_buffers);
    backend->multisampled = sample_buffers && pass->framebuffer; // a window resolves its samples when it is read
    if (device->software && pass->crowded && !pass->framebuffer && !sample_buffers)
        draw_on_a_copy(backend);
    return backend->on_a_copy;
}

void tecs_gpu_clear(int attachment, const float color[4])
{
    tecs_gl.ClearBufferfv(GL_COLOR, attachment, color);
}

// Leaves `to` attached to the framebuffer that is bound.
static void resolve(const tecs_gl_device *backend, tecs_rect rect, const tecs_gpu_texture *to)
{
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, backend->copy_framebuffer);
    tecs_gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, to->id, 0);
    blit(backend->framebuffer, backend->copy_framebuffer, rect, false);
}

void tecs_gpu_copy(tecs_device *device, int attachment, tecs_rect rect, const tecs_gpu_texture *to)
{
    const tecs_gl_device *backend = tecs_gl_backend(device);
    ASSERT((!attachment || backend->framebuffer) && !backend->x && !backend->y);
    if (backend->multisampled) {
        resolve(backend, rect, to);
        tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, backend->framebuffer);
        return;
    }
    if (attachment)
        tecs_gl.ReadBuffer(GL_COLOR_ATTACHMENT0 + attachment);
    tecs_gl_bind_for_upload(GL_TEXTURE_2D, to->id);
    tecs_gl.CopyTexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.x, rect.y, rect.width, rect.height);
    if (attachment)
        tecs_gl.ReadBuffer(GL_COLOR_ATTACHMENT0);
}

bool tecs_gpu_read_pixels(tecs_device *device, int width, int height, int stride, void *pixels)
{
    tecs_gl_device *backend = tecs_gl_backend(device);
    if (backend->multisampled) {
        if (!tecs_gpu_texture_fit(device, &backend->resolved, GPU_RGBA8, width, height))
            return false;
        resolve(backend, (tecs_rect){0, 0, width, height}, &backend->resolved);
    }
    tecs_gl.PixelStorei(GL_PACK_ROW_LENGTH, stride);
    tecs_gl.ReadPixels(0, 0, width, height, device->reads_bgra ? GL_BGRA : GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    tecs_gl.PixelStorei(GL_PACK_ROW_LENGTH, 0);
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, backend->framebuffer);
    return true;
}
