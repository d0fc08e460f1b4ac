#include "render/view/cull.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    GROUPS_IN_ROW = 1 << 15,
    SEGMENTS_IN_FLUSH = 16,
};

typedef struct command {
    uint32_t count, instances, first_index, base_vertex, base_instance;
} command;

static const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

static void bind_pieces(const tecs_scene *scene)
{
    tecs_gpu_buffer_bind(SAMPLER_PLACES, &scene->place_list);
    tecs_gpu_buffer_bind(SAMPLER_FORMS, &scene->form_list);
    tecs_gpu_buffer_bind(SAMPLER_GRIDS, &scene->grid_list);
}

static bool reserve_storage(tecs_device *device, tecs_gpu_buffer *list, size_t size)
{
    if (size > (size_t)device->largest_storage)
        return tecs_fail("there is more to draw than the GPU's largest storage block holds (%zu bytes)",
                         (size_t)device->largest_storage);
    return tecs_gpu_buffer_reserve(device, list, GL_R32UI, size);
}

static bool cull_on_gpu(tecs_stage *stage, tecs_programs *programs, const tecs_sight *sight)
{
    const tecs_sequence *sequence = &stage->sequence;
    tecs_device *device = stage->scene.atlas->device;
    uint32_t count = sequence->segments.count, rows = count / GROUPS_IN_ROW, rest = count % GROUPS_IN_ROW;
    if (!reserve_storage(device, &stage->quad_list, sequence->quad_count * sizeof(uint32_t)) ||
        !reserve_storage(device, &stage->command_list, count * sizeof(command)))
        return false;
    const tecs_program *program = tecs_program_use(programs, SHADER_CULL, sequence->features & FEATURES_OF_PLACING, 0);
    if (!program)
        return false;
    tecs_program_set(program, UNIFORM_EYE, sight->eye.x, sight->eye.y, 0, 0);
    tecs_program_set(program, UNIFORM_OPTIONS, (float)rows, (float)rest, 0, 0);
    glUniform4fv(program->uniforms[UNIFORM_SEEN], SPACE_COUNT, &sight->seen[0].left);
    bind_pieces(&stage->scene);
    tecs_gpu_buffer_bind(SAMPLER_ITEMS, &sequence->item_list);
    tecs_gpu_buffer_bind(SAMPLER_SEGMENTS, &sequence->segment_list);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, stage->quad_list.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, stage->command_list.buffer);
    // Not before earlier dispatches have written these buffers, and earlier draws have read them.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    glDispatchCompute(rows ? GROUPS_IN_ROW : rest, rows + 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return true;
}

static uint32_t cull_segment(const tecs_stage *stage, const tecs_segment *segment, const tecs_sight *sight,
                             uint32_t *out)
{
    const tecs_scene *scene = &stage->scene;
    const uint32_t *items = &stage->sequence.items.at[segment->first_item];
    tecs_bounds seen = sight->seen[segment->space];
    bool whole = segment->kind == SEGMENT_CHUNK;
    if (whole && !bounds_overlap(tecs_quad_bounds(scene, items[0], false, sight->eye), seen))
        return 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < segment->count; i++) {
        uint32_t quad = whole ? items[0] | i : items[i], chunk = scene->pieces.at[quad >> CELL_BITS].chunk;
        if (whole && !(scene->chunks.at[chunk].filled[quad % CELLS / 64] >> quad % 64 & 1))
            continue;
        out[count] = quad;
        count +=
            bounds_overlap(tecs_quad_bounds(scene, quad, chunk && segment->kind != SEGMENT_DISTANT, sight->eye), seen);
    }
    return count;
}

static bool cull_on_cpu(tecs_stage *stage, const tecs_sight *sight, tecs_render_stats *stats)
{
    const tecs_sequence *sequence = &stage->sequence;
    uint32_t last = sequence->segments.count - 1;
    if (!ARRAY_RESERVE(stage->quads, sequence->quad_count) || !ARRAY_COVER(stage->counts, last) ||
        !ARRAY_COVER(stage->base_vertices, last) || !ARRAY_COVER(stage->offsets, last))
        return false;
    stage->quads.count = 0;
    for (uint32_t i = 0; i <= last; i++) {
        uint32_t count = cull_segment(stage, &sequence->segments.at[i], sight, stage->quads.at + stage->quads.count);
        stage->counts.at[i] = (GLsizei)count * 6;
        stage->base_vertices.at[i] = (GLint)stage->quads.count * 4;
        stage->quads.count += count;
    }
    size_t size = stage->quads.count * sizeof(uint32_t);
    uint64_t hash = tecs_hash(stage->quads.at, size);
    if (hash == stage->hash && stage->quad_list.capacity)
        return true;
    stage->hash = hash;
    stats->order_bytes += size;
    return tecs_gpu_buffer_fill(stage->scene.atlas->device, &stage->quad_list, GL_R32UI, stage->quads.at, size);
}

bool tecs_stage_cull(tecs_stage *stage, tecs_programs *programs, const tecs_sight *sight, tecs_render_stats *stats)
{
    if (!stage->sequence.segments.count)
        return true;
    return stage->scene.atlas->device->compute ? cull_on_gpu(stage, programs, sight) : cull_on_cpu(stage, sight, stats);
}

void tecs_stage_bind(const tecs_stage *stage)
{
    bind_pieces(&stage->scene);
    tecs_gpu_buffer_bind(SAMPLER_ITEMS, &stage->quad_list);
    if (stage->scene.atlas->device->compute)
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, stage->command_list.buffer);
}

static void draw_segments(const tecs_stage *stage, uint32_t first, uint32_t end)
{
    if (stage->scene.atlas->device->compute) {
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, buffer_offset(first * sizeof(command)),
                                    (GLsizei)(end - first), 0);
        return;
    }
    while (first < end && !stage->counts.at[first]) // Mesa drops all of a call that begins with an empty draw
        first++;
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, stage->counts.at + first, GL_UNSIGNED_SHORT, stage->offsets.at + first,
                                  (GLsizei)(end - first), stage->base_vertices.at + first);
}

// A software rasterizer places the quads on this thread, and its others stay idle until a flush.
void tecs_stage_draw(const tecs_stage *stage, const tecs_batch *batch)
{
    uint32_t first = batch->first_segment, end = first + batch->segment_count;
    for (; stage->scene.atlas->device->software && end - first > SEGMENTS_IN_FLUSH; first += SEGMENTS_IN_FLUSH) {
        draw_segments(stage, first, first + SEGMENTS_IN_FLUSH);
        glFlush();
    }
    draw_segments(stage, first, end);
}

// Brings the GPU's results into the arrays that the processor's culling fills.
static bool read_back(tecs_stage *stage)
{
    const tecs_sequence *sequence = &stage->sequence;
    ARRAY(command) commands = {0};
    if (!ARRAY_RESERVE(stage->quads, sequence->quad_count) || !ARRAY_RESERVE(commands, sequence->segments.count))
        return false;
    commands.count = sequence->segments.count;
    tecs_gpu_buffer_read(&stage->command_list, commands.at, commands.count * sizeof(command));
    tecs_gpu_buffer_read(&stage->quad_list, stage->quads.at, sequence->quad_count * sizeof(uint32_t));
    stage->quads.count = 0;
    for (uint32_t i = 0; i < commands.count; i++) {
        uint32_t count = commands.at[i].count / 6;
        memmove(stage->quads.at + stage->quads.count, stage->quads.at + sequence->segments.at[i].first_quad,
                count * sizeof(uint32_t));
        stage->quads.count += count;
    }
    tecs_free(commands.at);
    return true;
}

bool tecs_stage_count(tecs_stage *stage, tecs_render_stats *stats)
{
    const tecs_scene *scene = &stage->scene;
    if (!stage->sequence.segments.count)
        return true;
    if (scene->atlas->device->compute && !read_back(stage))
        return false;
    stats->quads_drawn = stage->quads.count;
    if (!scene->chunks.count)
        return true;
    bool *counted = tecs_calloc(scene->chunks.count, sizeof *counted);
    if (!counted)
        return tecs_fail("out of memory");
    ARRAY_EACH (quad, stage->quads) {
        uint32_t chunk = scene->pieces.at[*quad >> CELL_BITS].chunk;
        stats->chunks_drawn += chunk && !counted[chunk];
        counted[chunk] = true;
    }
    tecs_free(counted);
    return true;
}

void tecs_stage_free(tecs_stage *stage)
{
    tecs_scene_free(&stage->scene);
    tecs_sequence_free(&stage->sequence);
    tecs_free(stage->quads.at);
    tecs_free(stage->counts.at);
    tecs_free(stage->base_vertices.at);
    tecs_free(stage->offsets.at);
}
