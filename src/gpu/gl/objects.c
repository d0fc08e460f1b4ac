#include "gpu/gl/objects.h"

#include "base/memory.h"

#include <string.h>

#include "gpu/gl/debug.h"

static bool make_buffer(tecs_gpu *gpu, GLuint *name)
{
    glGenBuffers(1, name);
    return ARRAY_PUSH(gpu->buffers, *name);
}

static bool make_texture(tecs_gpu *gpu, GLuint *name)
{
    glGenTextures(1, name);
    return ARRAY_PUSH(gpu->textures, *name);
}

// Vertices have no attributes: vertex 4 * q + c is corner c of quad q.
static bool make_vertex_array(tecs_gpu *gpu)
{
    static const uint16_t corners[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[6 * SEGMENT_QUADS];
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    GLuint buffer;
    if (!make_buffer(gpu, &buffer))
        return false;
    glGenVertexArrays(1, &gpu->vertex_array);
    glBindVertexArray(gpu->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    return true;
}

static bool is_software(void)
{
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
}

bool tecs_gpu_open(tecs_gpu *gpu)
{
    tecs_gl_debug();
    GLint most_texels;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->largest_texture);
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    gpu->most_texels = (size_t)most_texels;
    gpu->software = is_software();
    gpu->compute = epoxy_gl_version() >= 43;
    if (gpu->compute)
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &gpu->largest_storage);
    glGenFramebuffers(1, &gpu->framebuffer);
    glGenSamplers(2, gpu->samplers);
    for (int smooth = 0; smooth < 2; smooth++) {
        glSamplerParameteri(gpu->samplers[smooth], GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glSamplerParameteri(gpu->samplers[smooth], GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glSamplerParameteri(gpu->samplers[smooth], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(gpu->samplers[smooth], GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    return make_vertex_array(gpu);
}

void tecs_gpu_close(tecs_gpu *gpu, bool lost)
{
    if (!lost) {
        glDeleteTextures((GLsizei)gpu->textures.count, gpu->textures.at);
        glDeleteBuffers((GLsizei)gpu->buffers.count, gpu->buffers.at);
        glDeleteVertexArrays(1, &gpu->vertex_array);
        glDeleteFramebuffers(1, &gpu->framebuffer);
        glDeleteSamplers(2, gpu->samplers);
    }
    tecs_free(gpu->textures.at);
    tecs_free(gpu->buffers.at);
}

// A driver may have a flag for each kind of error, which it gives in any order, or one that holds only the first.
bool tecs_gl_had_memory(void)
{
    bool had = true;
    for (GLenum error; (error = glGetError()) != GL_NO_ERROR && error != GL_CONTEXT_LOST;)
        had &= error != GL_OUT_OF_MEMORY;
    return had || tecs_fail("the GPU is out of memory");
}

// A format without a size leaves the bits to the driver. Mesa then stores them in the order that windows have, for
// which its software rasterizer has a path that is five times as quick.
void tecs_texture_allocate(GLenum format, int width, int height)
{
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RGBA8 && is_software() ? GL_RGBA : (GLint)format, width, height, 0,
                 GL_BGRA, GL_UNSIGNED_BYTE, NULL);
}

bool tecs_texture_fit(tecs_gpu *gpu, tecs_texture *texture, GLenum format, int width, int height)
{
    if (texture->format == format && texture->width == width && texture->height == height)
        return true;
    if (width > gpu->largest_texture || height > gpu->largest_texture)
        return tecs_fail("a texture of %dx%d is needed, and the GPU's largest is %dx%d", width, height,
                         gpu->largest_texture, gpu->largest_texture);
    if (!texture->name && !make_texture(gpu, &texture->name))
        return false;
    tecs_texture_bind(gpu, UNIT_BACKDROP, texture->name, false);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    tecs_gl_had_memory(); // clears what others left
    tecs_texture_allocate(format, width, height);
    bool ok = tecs_gl_had_memory();
    *texture = (tecs_texture){texture->name, ok ? format : GL_NONE, width, height};
    return ok;
}

void tecs_texture_bind(const tecs_gpu *gpu, tecs_unit unit, GLuint texture, bool smooth)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(unit, gpu->samplers[smooth]);
}

void tecs_gpu_attach(const tecs_gpu *gpu, const tecs_texture *const *textures, int count, GLuint depth)
{
    GLenum buffers[MOST_ATTACHMENTS];
    int used = 1;
    glBindFramebuffer(GL_FRAMEBUFFER, gpu->framebuffer);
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

void tecs_gpu_draw_into(const tecs_gpu *gpu, const tecs_texture *texture)
{
    tecs_gpu_attach(gpu, &texture, 1, 0);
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

static void grow(tecs_list *list, size_t capacity)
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

bool tecs_list_reserve(tecs_gpu *gpu, tecs_list *list, GLenum format, size_t size)
{
    if (list->capacity && size <= list->capacity)
        return true;
    size_t limit = gpu->most_texels * (format == GL_R32UI ? 4 : 16), capacity = (size + size / 4 + 4096) / 16 * 16;
    if (size > limit)
        return tecs_fail("there is more to draw than the GPU's largest buffer holds (%zu bytes)", limit);
    if (!list->texture && !(make_buffer(gpu, &list->buffer) && make_texture(gpu, &list->texture)))
        return false;
    capacity = capacity < limit ? capacity : limit;
    tecs_gl_had_memory();
    grow(list, capacity);
    if (!tecs_gl_had_memory())
        return false;
    list->capacity = capacity;
    tecs_list_bind(UNIT_ITEMS, list);
    glTexBuffer(GL_TEXTURE_BUFFER, format, list->buffer);
    return true;
}

void tecs_list_write(const tecs_list *list, size_t offset, const void *data, size_t size)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, list->buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
}

void tecs_list_read(const tecs_list *list, void *data, size_t size)
{
    glBindBuffer(GL_COPY_READ_BUFFER, list->buffer);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, data);
}

bool tecs_list_fill(tecs_gpu *gpu, tecs_list *list, GLenum format, const void *data, size_t size)
{
    if (!tecs_list_reserve(gpu, list, format, size))
        return false;
    tecs_list_write(list, 0, data, size);
    return true;
}

void tecs_list_bind(tecs_unit unit, const tecs_list *list)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, list->texture);
}
