// Buffers that shaders read. A compute shader can write only to real buffers, and WebGL2 can read only from textures.
#include "base/assert.h"
#include "gpu/gl/backend.h"

enum {
    LARGE_BUFFER = 1 << 18 // bytes
};

static size_t texel_size(tecs_gpu_format format)
{
    ASSERT(format == GPU_R32UI || format == GPU_RG32UI || format == GPU_RGBA32UI);
    return format == GPU_R32UI ? 4 : format == GPU_RG32UI ? 8 : 16;
}

// ---- In a buffer texture ----

static bool create_buffer(tecs_gl_device *backend, GLuint *id)
{
    if (!ARRAY_RESERVE(backend->buffers, backend->buffers.count + 1))
        return false;
    tecs_gl.GenBuffers(1, id);
    backend->buffers.at[backend->buffers.count++] = *id;
    return true;
}

// The contents wait in a spare buffer, so that the id stays the same.
static bool grow_buffer(tecs_gl_device *backend, tecs_gpu_buffer *buffer, size_t capacity)
{
    if (!buffer->id && !create_buffer(backend, &buffer->id))
        return false;
    GLuint spare;
    tecs_gl.GenBuffers(1, &spare);
    tecs_gl.BindBuffer(GL_COPY_READ_BUFFER, spare);
    tecs_gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
    tecs_gl.BufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)buffer->capacity, NULL, GL_STREAM_COPY);
    tecs_gl.CopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_READ_BUFFER, 0, 0, (GLsizeiptr)buffer->capacity);
    tecs_gl.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)capacity, NULL, GL_DYNAMIC_DRAW);
    tecs_gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)buffer->capacity);
    tecs_gl.DeleteBuffers(1, &spare);
    tecs_gl_bind_for_upload(GL_TEXTURE_BUFFER, buffer->texture.id);
    tecs_gpu_format format = buffer->texture.format;
    tecs_gl.TexBuffer(GL_TEXTURE_BUFFER,
                      format == GPU_R32UI    ? GL_R32UI
                      : format == GPU_RG32UI ? GL_RG32UI
                                             : GL_RGBA32UI,
                      buffer->id);
    return tecs_gl_had_memory();
}

// ---- In the rows of a 2D texture ----

// The contents wait in a spare texture, so that the id stays the same.
static bool grow_rows(const tecs_gl_device *backend, tecs_gpu_texture *texture, size_t capacity)
{
    int rows = (int)((capacity / texel_size(texture->format) + BUFFER_ROW_TEXELS - 1) / BUFFER_ROW_TEXELS);
    if (!texture->height) {
        tecs_gl_allocate_texture(texture->id, texture->format, BUFFER_ROW_TEXELS, rows);
    } else if (rows > texture->height) {
        tecs_gpu_texture spare = {0};
        tecs_rect all = {0, 0, BUFFER_ROW_TEXELS, texture->height};
        tecs_gl.GenTextures(1, &spare.id);
        tecs_gl_allocate_texture(spare.id, texture->format, BUFFER_ROW_TEXELS, texture->height);
        tecs_gpu_texture_copy(&backend->limits, texture, all, &spare, 0, 0);
        tecs_gl_allocate_texture(texture->id, texture->format, BUFFER_ROW_TEXELS, rows);
        tecs_gpu_texture_copy(&backend->limits, &spare, all, texture, 0, 0);
        tecs_gl.DeleteTextures(1, &spare.id);
    }
    if (!tecs_gl_had_memory())
        return false;
    texture->width = BUFFER_ROW_TEXELS;
    texture->height = rows;
    return true;
}

// A run of texels is at most three rectangles: the end of one row, whole rows, and the start of another.
static void write_rows(const tecs_gpu_texture *texture, size_t offset, const uint8_t *data, size_t size)
{
    size_t texel = texel_size(texture->format);
    for (size_t at = offset / texel, end = at + size / texel; at < end;) {
        size_t column = at % BUFFER_ROW_TEXELS, left = end - at;
        size_t width = left < BUFFER_ROW_TEXELS - column ? left : BUFFER_ROW_TEXELS - column;
        size_t height = width == BUFFER_ROW_TEXELS ? left / BUFFER_ROW_TEXELS : 1;
        tecs_gpu_texture_write(texture,
                               (tecs_rect){(int)column, (int)(at / BUFFER_ROW_TEXELS), (int)width, (int)height}, data);
        at += width * height;
        data += width * height * texel;
    }
}

// ---- In either ----

bool tecs_gpu_buffer_reserve(tecs_device *device, tecs_gpu_buffer *buffer, tecs_gpu_format format, size_t size)
{
    ASSERT(!buffer->capacity || buffer->texture.format == format);
    if (buffer->capacity && size <= buffer->capacity)
        return true;
    tecs_gl_device *backend = tecs_gl_backend(device);
    size_t limit = device->most_texels * texel_size(format), capacity = (size + size / 4 + 4096) / 16 * 16;
    if (size > limit)
        return tecs_fail("there is more to draw than the GPU's largest buffer holds (%zu bytes)", limit);
    if (!buffer->texture.id && !tecs_gl_create_texture(backend, &buffer->texture.id))
        return false;
    capacity = capacity < limit ? capacity : limit;
    buffer->texture.format = format;
    tecs_gl_had_memory(); // clears the errors that others left
    if (device->compute ? !grow_buffer(backend, buffer, capacity) : !grow_rows(backend, &buffer->texture, capacity))
        return false;
    buffer->capacity = capacity;
    return true;
}

void tecs_gpu_buffer_write(const tecs_gpu_buffer *buffer, size_t offset, const void *data, size_t size)
{
    ASSERT(offset + size <= buffer->capacity && (offset | size) % texel_size(buffer->texture.format) == 0);
    if (buffer->id) {
        tecs_gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
        tecs_gl.BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
    } else {
        write_rows(&buffer->texture, offset, data, size);
    }
}

// Drivers stage the writes to a texture themselves. llvmpipe would clear new memory, which takes longer for a large
// buffer than the wait does.
void tecs_gpu_buffer_discard(const tecs_device *device, const tecs_gpu_buffer *buffer)
{
    if (!buffer->id || (device->software && buffer->capacity > LARGE_BUFFER))
        return;
    tecs_gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
    tecs_gl.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->capacity, NULL, GL_DYNAMIC_DRAW);
}

bool tecs_gpu_buffer_fill(tecs_device *device, tecs_gpu_buffer *buffer, tecs_gpu_format format, const void *data,
                          size_t size)
{
    if (!tecs_gpu_buffer_reserve(device, buffer, format, size))
        return false;
    tecs_gpu_buffer_discard(device, buffer);
    tecs_gpu_buffer_write(buffer, 0, data, size);
    return true;
}

void tecs_gpu_buffer_bind(const tecs_device *device, int slot, const tecs_gpu_buffer *buffer)
{
    if (device->compute) {
        tecs_gl.ActiveTexture(GL_TEXTURE0 + slot);
        tecs_gl.BindTexture(GL_TEXTURE_BUFFER, buffer->texture.id);
    } else {
        tecs_gpu_texture_bind(device, slot, &buffer->texture, false);
    }
}

void tecs_gpu_buffer_read(const tecs_gpu_buffer *buffer, void *data, size_t size)
{
    ASSERT(buffer->id && size <= buffer->capacity);
    tecs_gl.BindBuffer(GL_COPY_READ_BUFFER, buffer->id);
    tecs_gl.GetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, data);
}
