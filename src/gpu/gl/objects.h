// OpenGL objects and state. Every object that is made here lasts until tecs_gpu_close.
#pragma once

#include "base/array.h"

#include <epoxy/gl.h>
#include <tecs/base.h>

// The texture units, and the name of the sampler that reads each.
#define UNITS(X)                       \
    X(UNIT_COLOR, "color_map")         \
    X(UNIT_NORMAL, "normal_map")       \
    X(UNIT_EMISSION, "emission_map")   \
    X(UNIT_ORM, "orm_map")             \
    X(UNIT_HEIGHT, "height_map")       \
    X(UNIT_UNLIT, "unlit_map")         \
    X(UNIT_BACKDROP, "backdrop_map")   \
    X(UNIT_SHADOW, "shadow_map")       \
    X(UNIT_BLOOM, "bloom_map")         \
    X(UNIT_ITEMS, "item_buffer")       \
    X(UNIT_SEGMENTS, "segment_buffer") \
    X(UNIT_PLACES, "place_buffer")     \
    X(UNIT_FORMS, "form_buffer")       \
    X(UNIT_GRIDS, "grid_buffer")       \
    X(UNIT_LIGHTS, "light_buffer")

#define ENUMERATOR(name, text) name,
#define TEXT_OF(name, text) text,

typedef enum tecs_unit {
    UNITS(ENUMERATOR) UNIT_COUNT
} tecs_unit;

enum {
    SEGMENT_QUADS = 128, // the most that one draw command covers; Mesa cuts a longer one in the middle of a quad
    MOST_ATTACHMENTS = 5,
};

static const float CLEAR[4] = {0, 0, 0, 0};

typedef struct tecs_texture {
    GLuint name;
    GLenum format;
    int width, height;
} tecs_texture;

// A buffer that shaders read as a texture.
typedef struct tecs_list {
    GLuint buffer, texture;
    size_t capacity;
} tecs_list;

typedef struct tecs_gpu {
    bool compute, software;
    int largest_texture;
    size_t most_texels;      // in a list
    GLint64 largest_storage; // the bytes of a list that a compute shader can write
    GLuint vertex_array, framebuffer, samplers[2];
    ARRAY(GLuint) textures, buffers;
} tecs_gpu;

bool tecs_gl_had_memory(void);   // for all calls since this one was last made
bool tecs_gl_multisampled(void); // the framebuffer that is bound
void tecs_gl_blit(GLuint from, GLuint to, int x, int y, int width, int height); // leaves `to` bound, and no scissor

bool tecs_gpu_open(tecs_gpu *gpu);
void tecs_gpu_close(tecs_gpu *gpu, bool lost);

void tecs_texture_allocate(GLenum format, int width, int height); // for the texture that is bound

// Unless the texture has this format and size already, it gets them and loses its pixels.
bool tecs_texture_fit(tecs_gpu *gpu, tecs_texture *texture, GLenum format, int width, int height);
void tecs_texture_bind(const tecs_gpu *gpu, tecs_unit unit, GLuint texture, bool smooth);

// Draws into these textures from now on. One that is NULL is left out.
void tecs_gpu_attach(const tecs_gpu *gpu, const tecs_texture *const *textures, int count, GLuint depth);
void tecs_gpu_draw_into(const tecs_gpu *gpu, const tecs_texture *texture);
void tecs_gpu_clear(int attachment, const float color[4]);
void tecs_gpu_blend(GLenum equation, GLenum source, GLenum destination);
void tecs_gpu_draw_quads(uint32_t first, uint32_t end);

bool tecs_list_reserve(tecs_gpu *gpu, tecs_list *list, GLenum format, size_t size); // keeps the contents
void tecs_list_write(const tecs_list *list, size_t offset, const void *data, size_t size);
void tecs_list_read(const tecs_list *list, void *data, size_t size);
bool tecs_list_fill(tecs_gpu *gpu, tecs_list *list, GLenum format, const void *data, size_t size);
void tecs_list_bind(tecs_unit unit, const tecs_list *list);
