// Allocates, fills and binds textures.
#include "base/assert.h"
#include "gpu/gl/backend.h"

// OpenGL ES wants the layout and the type that suit a format even when no texels are given.
static const struct {
    GLint internal;
    GLenum layout, type;
} formats[] = {
    [GPU_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_R16F] = {GL_R16F, GL_RED, GL_FLOAT},
    [GPU_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    [GPU_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [GPU_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    [GPU_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    [GPU_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
};

bool tecs_gl_create_texture(tecs_gl_device *backend, GLuint *id)
{
    if (!ARRAY_RESERVE(backend->textures, backend->textures.count + 1))
        return false;
    tecs_gl.GenTextures(1, id);
    backend->textures.at[backend->textures.count++] = *id;
    return true;
}

void tecs_gl_bind_for_upload(GLenum target, GLuint texture)
{
    tecs_gl.ActiveTexture(GL_TEXTURE0 + UPLOAD_SLOT);
    tecs_gl.BindTexture(target, texture);
}

void tecs_gl_allocate_texture(GLuint texture, tecs_gpu_format format, int width, int height)
{
    tecs_gl_bind_for_upload(GL_TEXTURE_2D, texture);
    tecs_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    tecs_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST); // integer textures allow no other
    tecs_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    // A format without a size leaves the order of the bytes to the driver. llvmpipe then takes that of its windows, for
    // which it has a path that is five times as quick.
    bool unsized = format == GPU_RGBA8 && !tecs_gl_is_es() && tecs_gl_is_software();
    tecs_gl.TexImage2D(GL_TEXTURE_2D, 0, unsized ? GL_RGBA : formats[format].internal, width, height, 0,
                       unsized ? GL_BGRA : formats[format].layout, formats[format].type, NULL);
}

bool tecs_gpu_texture_fit(tecs_device *device, tecs_gpu_texture *texture, tecs_gpu_format format, int width, int height)
{
    if (texture->format == format && texture->width == width && texture->height == height)
        return true;
    if (width > device->largest_texture || height > device->largest_texture)
        return tecs_fail("a texture of %dx%d is needed, and the GPU's largest is %dx%d", width, height,
                         device->largest_texture, device->largest_texture);
    if (!texture->id && !tecs_gl_create_texture(tecs_gl_backend(device), &texture->id))
        return false;
    tecs_gl_had_memory(); // clears the errors that others left
    tecs_gl_allocate_texture(texture->id, format, width, height);
    bool ok = tecs_gl_had_memory();
    *texture = (tecs_gpu_texture){texture->id, ok ? format : GPU_NO_FORMAT, width, height};
    return ok;
}

void tecs_gpu_texture_write(const tecs_gpu_texture *texture, tecs_rect rect, const void *texels)
{
    ASSERT(texture->format && rect.x + rect.width <= texture->width && rect.y + rect.height <= texture->height);
    tecs_gl_bind_for_upload(GL_TEXTURE_2D, texture->id);
    tecs_gl.TexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.width, rect.height, formats[texture->format].layout,
                          formats[texture->format].type, texels);
}

void tecs_gpu_texture_copy(const tecs_device *device, const tecs_gpu_texture *from, tecs_rect rect,
                           const tecs_gpu_texture *to, int x, int y)
{
    GLint read_before;
    tecs_gl.GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read_before);
    tecs_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, tecs_gl_backend(device)->copy_framebuffer);
    tecs_gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, from->id, 0);
    tecs_gl_bind_for_upload(GL_TEXTURE_2D, to->id);
    tecs_gl.CopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, rect.x, rect.y, rect.width, rect.height);
    tecs_gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    tecs_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)read_before);
}

void tecs_gpu_texture_bind(const tecs_device *device, int slot, const tecs_gpu_texture *texture, bool smooth)
{
    ASSERT(slot < GPU_TEXTURE_SLOTS);
    tecs_gl.ActiveTexture(GL_TEXTURE0 + slot);
    tecs_gl.BindTexture(GL_TEXTURE_2D, texture->id);
    tecs_gl.BindSampler(slot, tecs_gl_backend(device)->samplers[smooth]);
}
