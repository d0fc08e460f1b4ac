// The GPU as the renderer sees it: textures, buffers, programs, passes, pipelines and draws. It asks no more of a
// driver than WebGL2 has, except where `compute` is set. Calls that return bool set tecs_error() when they fail.
// A rectangle is counted from a texture's first row, or from a window's bottom one.
#pragma once

#include <tecs/base.h>

enum {
    GPU_TEXTURE_SLOTS = 23, // one stage of a program may use 16 of them
    GPU_MOST_UNIFORMS = 10,
    GPU_MOST_ATTACHMENTS = 5,
    SEGMENT_QUADS = 128, // the most that one draw command covers; Mesa cuts a longer one in the middle of a quad
};

// ---- The device ----

// What the driver offers. The device owns all textures and buffers, which last until it is destroyed.
typedef struct tecs_device {
    bool compute;           // it has compute shaders and indirect draws
    bool software;          // it is llvmpipe, where a longer shader costs more than another draw
    bool quick_rectangles;  // and has its quick path, for plain textured rectangles in GPU_RGBA8 without a stencil
    bool float_blending;    // it can blend into GPU_RGBA32F
    bool reads_bgra;        // tecs_gpu_read_pixels gives BGRA, which its driver copies quickest, and not RGBA
    int most_attachments;   // of a pass; at least 4
    int largest_texture;    // texels a side
    size_t most_texels;     // in a buffer
    size_t largest_storage; // the bytes of a buffer that a compute shader can write
} tecs_device;

tecs_device *tecs_device_create(void);                    // for the current context, whose state it leaves as it is
void tecs_device_destroy(tecs_device *device, bool lost); // calls no driver if the context is `lost`

// All drawing and uploading lies between these two. If the context is `shared` with other code, leaving puts its state
// back. Otherwise the host's `framebuffer` is left ready to be drawn into.
void tecs_device_enter(tecs_device *device, bool shared);
void tecs_device_leave(tecs_device *device, uint32_t framebuffer, int width, int height);

void tecs_gpu_wait(void); // until the GPU has done all that it was given

// ---- Textures ----

typedef enum tecs_gpu_format {
    GPU_NO_FORMAT,
    GPU_RGBA8,
    GPU_R16F, // the texels of these three are uploaded as floats
    GPU_RGBA16F,
    GPU_RGBA32F,
    GPU_R32UI, // these three are the formats of buffers, and cannot be blended into
    GPU_RG32UI,
    GPU_RGBA32UI,
} tecs_gpu_format;

// All zero until it is first fitted.
typedef struct tecs_gpu_texture {
    uint32_t id;
    tecs_gpu_format format;
    int width, height;
} tecs_gpu_texture;

// Unless the texture has this format and size already, it gets them and loses its texels.
bool tecs_gpu_texture_fit(tecs_device *device, tecs_gpu_texture *texture, tecs_gpu_format format, int width,
                          int height);
void tecs_gpu_texture_write(const tecs_gpu_texture *texture, tecs_rect rect, const void *texels);
// Copies a rectangle to (x, y) in another texture. The pass and its pipeline stay as they are.
void tecs_gpu_texture_copy(const tecs_device *device, const tecs_gpu_texture *from, tecs_rect rect,
                           const tecs_gpu_texture *to, int x, int y);
void tecs_gpu_texture_bind(const tecs_device *device, int slot, const tecs_gpu_texture *texture, bool smooth);

// ---- Buffers ----

// An array of words, or of groups of two or four. A shader declares it as `uniform BUFFER name` and reads a uvec4 from
// it with FETCH(name, index). It is a buffer texture on a device with `compute`, and the rows of a 2D texture on any
// other.
typedef struct tecs_gpu_buffer {
    uint32_t id; // 0 if it lies in a 2D texture
    tecs_gpu_texture texture;
    size_t capacity; // bytes
} tecs_gpu_buffer;

// Sizes and offsets are in bytes, and cover whole texels. Growing keeps the contents.
bool tecs_gpu_buffer_reserve(tecs_device *device, tecs_gpu_buffer *buffer, tecs_gpu_format format, size_t size);
void tecs_gpu_buffer_write(const tecs_gpu_buffer *buffer, size_t offset, const void *data, size_t size);
bool tecs_gpu_buffer_fill(tecs_device *device, tecs_gpu_buffer *buffer, tecs_gpu_format format, const void *data,
                          size_t size); // reserves, discards, and writes from the start
// Lets go of the contents, so that the next write need not wait for the draws that still read them.
void tecs_gpu_buffer_discard(const tecs_device *device, const tecs_gpu_buffer *buffer);
void tecs_gpu_buffer_bind(const tecs_device *device, int slot, const tecs_gpu_buffer *buffer);

// ---- Programs ----

typedef enum tecs_shader_stage {
    STAGE_COMPUTE,
    STAGE_VERTEX,
    STAGE_FRAGMENT,
    STAGE_COUNT,
} tecs_shader_stage;

typedef enum tecs_shader_dialect {
    DIALECT_COMPUTE, // of a device with `compute`
    DIALECT_DESKTOP,
    DIALECT_ES,
    DIALECT_COUNT,
} tecs_shader_dialect;

// The lines that the device puts before a shader: its #version, its precisions, BUFFER and FETCH.
const char *tecs_gpu_shader_prologue(tecs_shader_dialect dialect, tecs_shader_stage stage);

typedef struct tecs_gpu_program_desc {
    const char *name;                 // for errors
    const char *sources[STAGE_COUNT]; // NULL leaves the stage out
    const char *const *samplers;      // by texture slot, up to a NULL
    const char *const *uniforms;      // likewise; each is a vec4, or an array of them
} tecs_gpu_program_desc;

typedef struct tecs_gpu_program {
    uint32_t id; // 0 if there is none
    int uniforms[GPU_MOST_UNIFORMS];
} tecs_gpu_program;

// These need a current context but no device, so that a material can be checked before anything is drawn.
bool tecs_gpu_program_create(tecs_gpu_program *program, const tecs_gpu_program_desc *desc);
void tecs_gpu_program_destroy(tecs_gpu_program *program);

// Fails if a desktop's driver refuses this fragment shader as GLSL ES 3.00. One that does not know that language
// refuses nothing.
bool tecs_gpu_check_as_es(const char *name, const char *fragment_source);

// ---- Passes ----

// Where the draws up to the next pass go: into textures, or, if there is no first one, into a host's framebuffer.
typedef struct tecs_gpu_pass {
    const tecs_gpu_texture *colors[GPU_MOST_ATTACHMENTS]; // by the location of a shader's output; NULL drops that
    uint32_t framebuffer;                                 // 0 is the window's
    int width, height;                                    // of the area drawn; by default all of the first texture
    bool viewport; // the area is a part of the framebuffer, which begins at (x, y) and cannot be copied or read
    int x, y;
    bool crowded; // a hint: the framebuffer is another library's, and gets many small quads
} tecs_gpu_pass;

static const float CLEAR[4] = {0, 0, 0, 0};

// Returns whether the pass is upside down, compared with its framebuffer. Only a crowded one can be.
bool tecs_gpu_begin_pass(tecs_device *device, const tecs_gpu_pass *pass);
void tecs_gpu_clear(int attachment, const float color[4]); // before the pass's first pipeline

// Copies what the pass holds to the same place in `to`. Apply a pipeline after it, before the next draw.
void tecs_gpu_copy(tecs_device *device, int attachment, tecs_rect rect, const tecs_gpu_texture *to);

// Reads the start of the pass's first attachment, 4 bytes a pixel, into rows that are `stride` pixels apart.
bool tecs_gpu_read_pixels(tecs_device *device, int width, int height, int stride, void *pixels);

// ---- Pipelines and draws ----

// Colours are premultiplied.
typedef enum tecs_gpu_blend {
    GPU_BLEND_NONE,
    GPU_BLEND_OVER,
    GPU_BLEND_ADD,
    GPU_BLEND_SUBTRACT, // leaves the alpha
    GPU_BLEND_MULTIPLY,
    GPU_BLEND_SCREEN,
    GPU_BLEND_MAX,
} tecs_gpu_blend;

typedef struct tecs_gpu_pipeline {
    const tecs_gpu_program *program;
    tecs_gpu_blend blend;
    const tecs_rect *scissor; // NULL draws everywhere
} tecs_gpu_pipeline;

void tecs_gpu_apply_pipeline(tecs_device *device, const tecs_gpu_pipeline *pipeline);

// For the pipeline's program. `uniform` is a position in the list of names that the program was created with.
void tecs_gpu_set_uniform(const tecs_device *device, int uniform, float x, float y, float z, float w);
void tecs_gpu_set_uniforms(const tecs_device *device, int uniform, const float *vectors, int count);

// Vertices have no attributes: vertex 4 * q + c is corner c of quad q.
bool tecs_gpu_draw_quads(tecs_device *device, uint32_t first, uint32_t end);

// ---- Only on a device with `compute` ----

// Draws `count` / 6 quads, at most SEGMENT_QUADS, from quad `base_vertex` / 4.
typedef struct tecs_gpu_draw_command {
    uint32_t count, instances, first_index, base_vertex, base_instance;
} tecs_gpu_draw_command;

// Runs the pipeline's compute shader, with `outputs` as its storage blocks. Later calls see what it has written.
void tecs_gpu_dispatch(const tecs_gpu_buffer *const *outputs, int output_count, uint32_t columns, uint32_t rows);
void tecs_gpu_draw_indirect(const tecs_device *device, const tecs_gpu_buffer *commands, uint32_t first, uint32_t end);
void tecs_gpu_buffer_read(const tecs_gpu_buffer *buffer, void *data, size_t size);

// ---- A host's own drawing ----

uint32_t tecs_gpu_host_framebuffer(void); // the one that the host has bound

// Finds the textures of that framebuffer, and returns whether it has them all. Only their ids are filled in.
bool tecs_gpu_host_attachments(tecs_gpu_texture *colors, int color_count);
