// OpenGL objects and state. Every object that is made here lasts until tecs_gpu_close.
#pragma once

#include "base/array.h"

#include <epoxy/gl.h>
#include <tecs/base.h>

// The texture units, and the name of the sampler that reads each.
#define SAMPLERS(X)                           \
    X(SAMPLER_COLOR, "color_map")             \
    X(SAMPLER_NORMAL, "normal_map")           \
    X(SAMPLER_EMISSION, "emission_map")       \
    X(SAMPLER_ORM, "orm_map")                 \
    X(SAMPLER_HEIGHT, "height_map")           \
    X(SAMPLER_UNLIT, "unlit_map")             \
    X(SAMPLER_BACKDROP, "backdrop_map")       \
    X(SAMPLER_SHADOW, "shadow_map")           \
    X(SAMPLER_BLOOM, "bloom_map")             \
    X(SAMPLER_ITEMS, "item_buffer")           \
    X(SAMPLER_SEGMENTS, "segment_buffer")     \
    X(SAMPLER_TRANSFORMS, "transform_buffer") \
    X(SAMPLER_STYLES, "style_buffer")         \
    X(SAMPLER_GRIDS, "grid_buffer")           \
    X(SAMPLER_LIGHTS, "light_buffer")

#define ENUMERATOR(name, text) name,
#define TEXT_OF(name, text) text,

typedef enum tecs_sampler {
    SAMPLERS(ENUMERATOR) SAMPLER_COUNT
} tecs_sampler;

enum {
    SEGMENT_QUADS = 128, // the most that one draw command covers; Mesa cuts a longer one in the middle of a quad
    MOST_ATTACHMENTS = 5,
};

static const float CLEAR[4] = {0, 0, 0, 0};

typedef struct tecs_gpu_texture {
    GLuint name;
    GLenum format;
    int width, height;
} tecs_gpu_texture;

// A buffer that shaders read as a texture.
typedef struct tecs_gpu_buffer {
    GLuint buffer, texture;
    size_t capacity;
} tecs_gpu_buffer;

typedef struct tecs_device {
    bool compute, software;
    int largest_texture;
    size_t most_texels;      // in a list
    GLint64 largest_storage; // the bytes of a list that a compute shader can write
    GLuint vertex_array, framebuffer, samplers[2];
    ARRAY(GLuint) textures, buffers;
} tecs_device;

bool tecs_gl_had_memory(void);   // for all calls since this one was last made
bool tecs_gl_multisampled(void); // the framebuffer that is bound
void tecs_gl_blit(GLuint from, GLuint to, int x, int y, int width, int height); // leaves `to` bound, and no scissor

bool tecs_gpu_open(tecs_device *device);
void tecs_gpu_close(tecs_device *device, bool lost);

void tecs_texture_allocate(GLenum format, int width, int height); // for the texture that is bound

// Unless the texture has this format and size already, it gets them and loses its pixels.
bool tecs_gpu_texture_fit(tecs_device *device, tecs_gpu_texture *texture, GLenum format, int width, int height);
void tecs_gpu_texture_bind(const tecs_device *device, tecs_sampler unit, GLuint texture, bool smooth);

// Draws into these textures from now on. One that is NULL is left out.
void tecs_gpu_attach(const tecs_device *device, const tecs_gpu_texture *const *textures, int count, GLuint depth);
void tecs_gpu_draw_into(const tecs_device *device, const tecs_gpu_texture *texture);
void tecs_gpu_clear(int attachment, const float color[4]);
void tecs_gpu_blend(GLenum equation, GLenum source, GLenum destination);
void tecs_gpu_draw_quads(uint32_t first, uint32_t end);

bool tecs_gpu_buffer_reserve(tecs_device *device, tecs_gpu_buffer *list, GLenum format,
                             size_t size); // keeps the contents
void tecs_gpu_buffer_write(const tecs_gpu_buffer *list, size_t offset, const void *data, size_t size);
void tecs_gpu_buffer_read(const tecs_gpu_buffer *list, void *data, size_t size);
bool tecs_gpu_buffer_fill(tecs_device *device, tecs_gpu_buffer *list, GLenum format, const void *data, size_t size);
void tecs_gpu_buffer_bind(tecs_sampler unit, const tecs_gpu_buffer *list);
