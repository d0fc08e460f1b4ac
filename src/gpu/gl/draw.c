// Pipelines, uniforms, draws and dispatches.
#include "base/assert.h"
#include "gpu/gl/backend.h"

enum {
    QUAD_INDICES = 6,
    COMMANDS_IN_FLUSH = 16, // llvmpipe places the quads on this thread, and its others stay idle until a flush
};

// ---- Pipelines ----

static void set_blend(tecs_gpu_blend blend)
{
    static const struct {
        GLenum equation, source, destination, source_alpha;
    } modes[] = {
        [GPU_BLEND_OVER] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE},
        [GPU_BLEND_ADD] = {GL_FUNC_ADD, GL_ONE, GL_ONE, GL_ONE},
        [GPU_BLEND_SUBTRACT] = {GL_FUNC_REVERSE_SUBTRACT, GL_ONE, GL_ONE, GL_ZERO},
        [GPU_BLEND_MULTIPLY] = {GL_FUNC_ADD, GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR},
        [GPU_BLEND_SCREEN] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE},
        [GPU_BLEND_MAX] = {GL_MAX, GL_ONE, GL_ONE, GL_ONE},
    };
    if (blend == GPU_BLEND_NONE) {
        tecs_gl.Disable(GL_BLEND);
        return;
    }
    tecs_gl.Enable(GL_BLEND);
    tecs_gl.BlendEquationSeparate(modes[blend].equation, modes[blend].equation);
    tecs_gl.BlendFuncSeparate(modes[blend].source, modes[blend].destination, modes[blend].source_alpha,
                              modes[blend].destination);
}

// A scissor that cuts nothing is left off, since it would still cost llvmpipe time.
static void set_scissor(const tecs_gl_device *backend, const tecs_rect *rect)
{
    if (rect && (rect->width != backend->width || rect->height != backend->height)) {
        tecs_gl.Enable(GL_SCISSOR_TEST);
        tecs_gl.Scissor(backend->x + rect->x, backend->y + rect->y, rect->width, rect->height);
    } else {
        tecs_gl.Disable(GL_SCISSOR_TEST);
    }
}

void tecs_gpu_apply_pipeline(tecs_device *device, const tecs_gpu_pipeline *pipeline)
{
    tecs_gl_device *backend = tecs_gl_backend(device);
    ASSERT(pipeline->program->id);
    backend->program = *pipeline->program;
    tecs_gl.UseProgram(pipeline->program->id);
    set_blend(pipeline->blend);
    set_scissor(backend, pipeline->scissor);
}

void tecs_gpu_set_uniforms(const tecs_device *device, int uniform, const float *vectors, int count)
{
    ASSERT(uniform < GPU_MOST_UNIFORMS);
    tecs_gl.Uniform4fv(tecs_gl_backend(device)->program.uniforms[uniform], count, vectors);
}

void tecs_gpu_set_uniform(const tecs_device *device, int uniform, float x, float y, float z, float w)
{
    tecs_gpu_set_uniforms(device, uniform, (float[]){x, y, z, w}, 1);
}

// ---- Draws ----

// WebGL2 has no base vertex, so a draw starts at its first quad's indices, and the buffer needs those of every quad.
bool tecs_gl_index_quads(tecs_gl_device *backend, uint32_t count)
{
    static const uint32_t corners[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    if (count <= backend->indexed_quads)
        return true;
    uint32_t indices[SEGMENT_QUADS * QUAD_INDICES], blocks = (count + count / 2) / SEGMENT_QUADS + 1;
    backend->indexed_quads = 0;
    tecs_gl_had_memory(); // clears the errors that others left
    tecs_gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(blocks * sizeof indices), NULL, GL_STATIC_DRAW);
    if (!tecs_gl_had_memory())
        return false;
    for (uint32_t block = 0; block < blocks; block++) {
        for (uint32_t i = 0; i < COUNT_OF(indices); i++)
            indices[i] = (block * SEGMENT_QUADS + i / QUAD_INDICES) * 4 + corners[i % QUAD_INDICES];
        tecs_gl.BufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(block * sizeof indices), sizeof indices, indices);
    }
    backend->indexed_quads = blocks * SEGMENT_QUADS;
    return true;
}

static const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

bool tecs_gpu_draw_quads(tecs_device *device, uint32_t first, uint32_t end)
{
    tecs_gl_device *backend = tecs_gl_backend(device);
    if (!tecs_gl_index_quads(backend, end))
        return false;
    uint32_t step = device->software ? SEGMENT_QUADS : end - first;
    for (uint32_t made = 1; first < end; first += step, made++) {
        uint32_t count = end - first < step ? end - first : step;
        tecs_gl.DrawElements(GL_TRIANGLES, (GLsizei)count * QUAD_INDICES, GL_UNSIGNED_INT,
                             buffer_offset((size_t)first * QUAD_INDICES * sizeof(uint32_t)));
        if (made % COMMANDS_IN_FLUSH == 0)
            tecs_gl.Flush();
    }
    return true;
}

// ---- The compute path ----

void tecs_gpu_dispatch(const tecs_gpu_buffer *const *outputs, int output_count, uint32_t columns, uint32_t rows)
{
    for (int i = 0; i < output_count; i++)
        tecs_gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)i, outputs[i]->id);
    // Earlier dispatches must have written these buffers, and earlier draws must have read them.
    tecs_gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    tecs_gl.DispatchCompute(columns, rows, 1);
    tecs_gl.MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void tecs_gpu_draw_indirect(const tecs_device *device, const tecs_gpu_buffer *commands, uint32_t first, uint32_t end)
{
    ASSERT(device->compute && end * sizeof(tecs_gpu_draw_command) <= commands->capacity);
    uint32_t step = device->software ? COMMANDS_IN_FLUSH : end - first;
    tecs_gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands->id);
    for (; first < end; first += step) {
        uint32_t count = end - first < step ? end - first : step;
        tecs_gl.MultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                          buffer_offset(first * sizeof(tecs_gpu_draw_command)), (GLsizei)count, 0);
        if (first + count < end)
            tecs_gl.Flush();
    }
}
