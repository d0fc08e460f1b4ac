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

static void bind_instances(const tecs_scene *scene)
{
    tecs_gpu_buffer_bind(SAMPLER_TRANSFORMS, &scene->transform_list);
    tecs_gpu_buffer_bind(SAMPLER_STYLES, &scene->style_list);
    tecs_gpu_buffer_bind(SAMPLER_GRIDS, &scene->grid_list);
}

static bool reserve_storage(tecs_device *device, tecs_gpu_buffer *list, size_t size)
{
    if (size > (size_t)device->largest_storage)
        return tecs_fail("there is more to draw than the GPU's largest storage block holds (%zu bytes)",
                         (size_t)device->largest_storage);
    return tecs_gpu_buffer_reserve(device, list, GL_R32UI, size);
}

static bool cull_on_gpu(tecs_view *view, tecs_programs *programs, const tecs_cull_bounds *cull_bounds)
{
    const tecs_draw_list *draw_list = &view->draw_list;
    tecs_device *device = view->scene->atlas->device;
    uint32_t count = draw_list->segments.count, rows = count / GROUPS_IN_ROW, rest = count % GROUPS_IN_ROW;
    if (!reserve_storage(device, &view->quad_list, draw_list->quad_count * sizeof(uint32_t)) ||
        !reserve_storage(device, &view->command_list, count * sizeof(command)))
        return false;
    const tecs_program *program = tecs_program_use(programs, SHADER_CULL, draw_list->features & FEATURES_OF_PLACING, 0);
    if (!program)
        return false;
    tecs_program_set(program, UNIFORM_EYE, cull_bounds->eye.x, cull_bounds->eye.y, 0, 0);
    tecs_program_set(program, UNIFORM_OPTIONS, (float)rows, (float)rest, 0, 0);
    glUniform4fv(program->uniforms[UNIFORM_SEEN], SPACE_COUNT, &cull_bounds->seen[0].left);
    bind_instances(view->scene);
    tecs_gpu_buffer_bind(SAMPLER_ITEMS, &draw_list->item_list);
    tecs_gpu_buffer_bind(SAMPLER_SEGMENTS, &draw_list->segment_list);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, view->quad_list.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, view->command_list.buffer);
    // Not before earlier dispatches have written these buffers, and earlier draws have read them.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    glDispatchCompute(rows ? GROUPS_IN_ROW : rest, rows + 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return true;
}

static uint32_t cull_segment(const tecs_view *view, const tecs_segment *segment, const tecs_cull_bounds *cull_bounds,
                             uint32_t *out)
{
    const tecs_scene *scene = view->scene;
    const uint32_t *items = &view->draw_list.items.at[segment->first_item];
    tecs_bounds seen = cull_bounds->seen[segment->space];
    bool whole = segment->kind == SEGMENT_CHUNK;
    if (whole && !bounds_overlap(tecs_quad_bounds(scene, items[0], false, cull_bounds->eye), seen))
        return 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < segment->count; i++) {
        uint32_t quad = whole ? items[0] | i : items[i], chunk = scene->instances.at[quad >> CELL_BITS].chunk;
        if (whole && !(scene->chunks.at[chunk].filled[quad % CELLS / 64] >> quad % 64 & 1))
            continue;
        out[count] = quad;
        count += bounds_overlap(
            tecs_quad_bounds(scene, quad, chunk && segment->kind != SEGMENT_DISTANT, cull_bounds->eye), seen);
    }
    return count;
}

static bool cull_on_cpu(tecs_view *view, const tecs_cull_bounds *cull_bounds, tecs_render_stats *stats)
{
    const tecs_draw_list *draw_list = &view->draw_list;
    uint32_t last = draw_list->segments.count - 1;
    if (!ARRAY_RESERVE(view->quads, draw_list->quad_count) || !ARRAY_COVER(view->counts, last) ||
        !ARRAY_COVER(view->base_vertices, last) || !ARRAY_COVER(view->offsets, last))
        return false;
    view->quads.count = 0;
    for (uint32_t i = 0; i <= last; i++) {
        uint32_t count =
            cull_segment(view, &draw_list->segments.at[i], cull_bounds, view->quads.at + view->quads.count);
        view->counts.at[i] = (GLsizei)count * 6;
        view->base_vertices.at[i] = (GLint)view->quads.count * 4;
        view->quads.count += count;
    }
    size_t size = view->quads.count * sizeof(uint32_t);
    uint64_t hash = tecs_hash(view->quads.at, size);
    if (hash == view->hash && view->quad_list.capacity)
        return true;
    view->hash = hash;
    stats->order_bytes += size;
    return tecs_gpu_buffer_fill(view->scene->atlas->device, &view->quad_list, GL_R32UI, view->quads.at, size);
}

bool tecs_view_cull(tecs_view *view, tecs_programs *programs, const tecs_cull_bounds *cull_bounds,
                    tecs_render_stats *stats)
{
    if (!view->draw_list.segments.count)
        return true;
    return view->scene->atlas->device->compute ? cull_on_gpu(view, programs, cull_bounds)
                                               : cull_on_cpu(view, cull_bounds, stats);
}

void tecs_view_bind(const tecs_view *view)
{
    bind_instances(view->scene);
    tecs_gpu_buffer_bind(SAMPLER_ITEMS, &view->quad_list);
    if (view->scene->atlas->device->compute)
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, view->command_list.buffer);
}

static void draw_segments(const tecs_view *view, uint32_t first, uint32_t end)
{
    if (view->scene->atlas->device->compute) {
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, buffer_offset(first * sizeof(command)),
                                    (GLsizei)(end - first), 0);
        return;
    }
    while (first < end && !view->counts.at[first]) // Mesa drops all of a call that begins with an empty draw
        first++;
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, view->counts.at + first, GL_UNSIGNED_SHORT, view->offsets.at + first,
                                  (GLsizei)(end - first), view->base_vertices.at + first);
}

// A software rasterizer places the quads on this thread, and its others stay idle until a flush.
void tecs_view_draw(const tecs_view *view, const tecs_batch *batch)
{
    uint32_t first = batch->first_segment, end = first + batch->segment_count;
    for (; view->scene->atlas->device->software && end - first > SEGMENTS_IN_FLUSH; first += SEGMENTS_IN_FLUSH) {
        draw_segments(view, first, first + SEGMENTS_IN_FLUSH);
        glFlush();
    }
    draw_segments(view, first, end);
}

// Brings the GPU's results into the arrays that the processor's culling fills.
static bool read_back(tecs_view *view)
{
    const tecs_draw_list *draw_list = &view->draw_list;
    ARRAY(command) commands = {0};
    if (!ARRAY_RESERVE(view->quads, draw_list->quad_count) || !ARRAY_RESERVE(commands, draw_list->segments.count))
        return false;
    commands.count = draw_list->segments.count;
    tecs_gpu_buffer_read(&view->command_list, commands.at, commands.count * sizeof(command));
    tecs_gpu_buffer_read(&view->quad_list, view->quads.at, draw_list->quad_count * sizeof(uint32_t));
    view->quads.count = 0;
    for (uint32_t i = 0; i < commands.count; i++) {
        uint32_t count = commands.at[i].count / 6;
        memmove(view->quads.at + view->quads.count, view->quads.at + draw_list->segments.at[i].first_quad,
                count * sizeof(uint32_t));
        view->quads.count += count;
    }
    tecs_free(commands.at);
    return true;
}

bool tecs_view_count_drawn(tecs_view *view, tecs_render_stats *stats)
{
    const tecs_scene *scene = view->scene;
    if (!view->draw_list.segments.count)
        return true;
    if (scene->atlas->device->compute && !read_back(view))
        return false;
    stats->quads_drawn = view->quads.count;
    if (!scene->chunks.count)
        return true;
    bool *counted = tecs_calloc(scene->chunks.count, sizeof *counted);
    if (!counted)
        return tecs_out_of_memory(NULL);
    ARRAY_EACH (quad, view->quads) {
        uint32_t chunk = scene->instances.at[*quad >> CELL_BITS].chunk;
        stats->chunks_drawn += chunk && !counted[chunk];
        counted[chunk] = true;
    }
    tecs_free(counted);
    return true;
}

void tecs_view_free(tecs_view *view)
{
    tecs_draw_list_free(&view->draw_list);
    tecs_free(view->quads.at);
    tecs_free(view->counts.at);
    tecs_free(view->base_vertices.at);
    tecs_free(view->offsets.at);
}
