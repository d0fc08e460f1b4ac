#include "gpu/gl/objects.h"

#include "base/memory.h"

#include <string.h>

#include "gpu/gl/debug.h"

static bool make_buffer(tecs_device *device, GLuint *name)
{
    glGenBuffers(1, name);
    return ARRAY_PUSH(device->buffers, *name);
}

static bool make_texture(tecs_device *device, GLuint *name)
{
    glGenTextures(1, name);
    return ARRAY_PUSH(device->textures, *name);
}

// Vertices have no attributes: vertex 4 * q + c is corner c of quad q.
static bool make_vertex_array(tecs_device *device)
{
    static const uint16_t corners[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[6 * SEGMENT_QUADS];
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    GLuint buffer;
    if (!make_buffer(device, &buffer))
        return false;
    glGenVertexArrays(1, &device->vertex_array);
    glBindVertexArray(device->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    return true;
}

static bool is_software(void)
{
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
}

bool tecs_gpu_open(tecs_device *device)
{
    tecs_gl_debug();
    GLint most_texels;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->largest_texture);
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    device->most_texels = (size_t)most_texels;
    device->software = is_software();
    device->compute = epoxy_gl_version() >= 43;
    if (device->compute)
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &device->largest_storage);
    glGenFramebuffers(1, &device->framebuffer);
    glGenSamplers(2, device->samplers);
    for (int smooth = 0; smooth < 2; smooth++) {
        glSamplerParameteri(device->samplers[smooth], GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glSamplerParameteri(device->samplers[smooth], GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glSamplerParameteri(device->samplers[smooth], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(device->samplers[smooth], GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    return make_vertex_array(device);
}

void tecs_gpu_close(tecs_device *device, bool lost)
{
    if (!lost) {
        glDeleteTextures((GLsizei)device->textures.count, device->textures.at);
        glDeleteBuffers((GLsizei)device->buffers.count, device->buffers.at);
        glDeleteVertexArrays(1, &device->vertex_array);
        glDeleteFramebuffers(1, &device->framebuffer);
        glDeleteSamplers(2, device->samplers);
    }
    tecs_free(device->textures.at);
    tecs_free(device->buffers.at);
}

// A driver may have a flag for each kind of error, which it gives in any order, or one that holds only the first.
bool tecs_gl_had_memory(void)
{
    bool had = true;
    for (GLenum error; (error = glGetError()) != GL_NO_ERROR && error != GL_CONTEXT_LOST;)
        had &= error != GL_OUT_OF_MEMORY;
    return had || tecs_fail_with(TECS_ERROR_OUT_OF_MEMORY, "the GPU is out of memory");
}

// A format without a size leaves the bits to the driver. Mesa then stores them in the order that windows have, for
// which its software rasterizer has a path that is five times as quick.
void tecs_texture_allocate(GLenum format, int width, int height)
{
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RGBA8 && is_software() ? GL_RGBA : (GLint)format, width, height, 0,
                 GL_BGRA, GL_UNSIGNED_BYTE, NULL);
}

bool tecs_gpu_texture_fit(tecs_device *device, tecs_gpu_texture *texture, GLenum format, int width, int height)
{
    if (texture->format == format && texture->width == width && texture->height == height)
        return true;
    if (width > device->largest_texture || height > device->largest_texture)
        return tecs_fail("a texture of %dx%d is needed, and the GPU's largest is %dx%d", width, height,
                         device->largest_texture, device->largest_texture);
    if (!texture->name && !make_texture(device, &texture->name))
        return false;
    tecs_gpu_texture_bind(device, SAMPLER_BACKDROP, texture->name, false);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    tecs_gl_had_memory(); // clears what others left
    tecs_texture_allocate(format, width, height);
    bool ok = tecs_gl_had_memory();
    *texture = (tecs_gpu_texture){texture->name, ok ? format : GL_NONE, width, height};
    return ok;
}

void tecs_gpu_texture_bind(const tecs_device *device, tecs_sampler unit, GLuint texture, bool smooth)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(unit, device->samplers[smooth]);
}

void tecs_gpu_attach(const tecs_device *device, const tecs_gpu_texture *const *textures, int count, GLuint depth)
{
    GLenum buffers[MOST_ATTACHMENTS];
    int used = 1;
    glBindFramebuffer(GL_FRAMEBUFFER, device->framebuffer);
    for (int i = 0; i < MOST_ATTACHMENTS; i++) {
        GLuint name = i < count && textures[i] ? textures[i]->name : 0;
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D, name, 0);
        buffers[i] = name ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
        used = name ? i + 1 : used;
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    glDrawBuffers(used, buffers);
    glViewport(0, 0, textures[0]->width, textures[0]->height);
}

void tecs_gpu_draw_into(const tecs_device *device, const tecs_gpu_texture *texture)
{
    tecs_gpu_attach(device, &texture, 1, 0);
}

bool tecs_gl_multisampled(void)
{
    GLint buffers;
    glGetIntegerv(GL_SAMPLE_BUFFERS, &buffers);
    return buffers;
}

void tecs_gl_blit(GLuint from, GLuint to, int x, int y, int width, int height)
{
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(x, y, x + width, y + height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, to);
}

void tecs_gpu_clear(int attachment, const float color[4])
{
    glClearBufferfv(GL_COLOR, attachment, color);
}

void tecs_gpu_blend(GLenum equation, GLenum source, GLenum destination)
{
    glEnable(GL_BLEND);
    glBlendEquation(equation);
    glBlendFunc(source, destination);
}

void tecs_gpu_draw_quads(uint32_t first, uint32_t end)
{
    for (; first < end; first += SEGMENT_QUADS) {
        uint32_t quads = end - first < SEGMENT_QUADS ? end - first : SEGMENT_QUADS;
        glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)quads * 6, GL_UNSIGNED_SHORT, NULL, (GLint)first * 4);
    }
}

static void grow(tecs_gpu_buffer *list, size_t capacity)
{
    GLuint spare;
    glGenBuffers(1, &spare);
    glBindBuffer(GL_COPY_READ_BUFFER, spare);
    glBindBuffer(GL_COPY_WRITE_BUFFER, list->buffer);
    glBufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)list->capacity, NULL, GL_STREAM_COPY);
    glCopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_READ_BUFFER, 0, 0, (GLsizeiptr)list->capacity);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)capacity, NULL, GL_DYNAMIC_DRAW);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)list->capacity);
    glDeleteBuffers(1, &spare);
}

bool tecs_gpu_buffer_reserve(tecs_device *device, tecs_gpu_buffer *list, GLenum format, size_t size)
{
    if (list->capacity && size <= list->capacity)
        return true;
    size_t limit = device->most_texels * (format == GL_R32UI ? 4 : 16), capacity = (size + size / 4 + 4096) / 16 * 16;
    if (size > limit)
        return tecs_fail("there is more to draw than the GPU's largest buffer holds (%zu bytes)", limit);
    if (!list->texture && !(make_buffer(device, &list->buffer) && make_texture(device, &list->texture)))
        return false;
    capacity = capacity < limit ? capacity : limit;
    tecs_gl_had_memory();
    grow(list, capacity);
    if (!tecs_gl_had_memory())
        return false;
    list->capacity = capacity;
    tecs_gpu_buffer_bind(SAMPLER_ITEMS, list);
    glTexBuffer(GL_TEXTURE_BUFFER, format, list->buffer);
    return true;
}

void tecs_gpu_buffer_write(const tecs_gpu_buffer *list, size_t offset, const void *data, size_t size)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, list->buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
}

void tecs_gpu_buffer_read(const tecs_gpu_buffer *list, void *data, size_t size)
{
    glBindBuffer(GL_COPY_READ_BUFFER, list->buffer);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, data);
}

bool tecs_gpu_buffer_fill(tecs_device *device, tecs_gpu_buffer *list, GLenum format, const void *data, size_t size)
{
    if (!tecs_gpu_buffer_reserve(device, list, format, size))
        return false;
    tecs_gpu_buffer_write(list, 0, data, size);
    return true;
}

void tecs_gpu_buffer_bind(tecs_sampler unit, const tecs_gpu_buffer *list)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, list->texture);
}
